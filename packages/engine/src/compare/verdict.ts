import { type ComparedCombiner, type Finding, UNVERIFIED } from "@cupel/schema"
import { decimal, listed, percent, plural } from "@cupel/schema/words"
import type { Contest } from "./prepare.ts"
import type { Target } from "./targets.ts"

const named = (combiners: ReadonlyArray<ComparedCombiner>) =>
  listed(combiners.map(({ combiner }) => combiner))

/** The answer in words. The combiners come best first. */
export const verdictOf = ([best, ...rest]: ReadonlyArray<ComparedCombiner>, equated: boolean): string => {
  const what = `the held-out ${equated ? "statuses" : "results"}`
  if (rest.length === 0)
    return `${best!.combiner} gives ${what} a log density of ${decimal(best!.logDensity.estimate, 1)}.`
  const beaten = rest.filter(({ behindBest }) => behindBest.upper < 0 || behindBest.estimate === -Infinity)
  const close = rest.filter((other) => !beaten.includes(other))
  if (close.length === 0) return `${best!.combiner} predicts ${what} best, clearly ahead of ${named(beaten)}.`
  const lead = `${best!.combiner} predicts ${what} best, but its lead over ${named(close)} could be chance.`
  return beaten.length > 0 ? `${lead} It is clearly ahead of ${named(beaten)}.` : lead
}

/** A gap of this share of the rarer class is worth telling of, though a rigid pool's interval may be far narrower. */
const MATERIAL = 0.1

/** Raised when one combiner's prevalence lies well outside the interval that another would report. */
const rivalPrevalences = (combiners: ReadonlyArray<ComparedCombiner>, spreads: ReadonlyArray<number>) => {
  const risks = combiners.map(({ meanRisk }) => meanRisk)
  const apart = risks.some((own, c) =>
    risks.some(
      (other) => Math.abs(own - other) > Math.max(2 * spreads[c]!, MATERIAL * Math.min(own, 1 - own)),
    ),
  )
  const each = listed(combiners.map(({ combiner, meanRisk }) => `${percent(meanRisk)} by ${combiner}`))
  const finding = {
    code: "combiners-disagree",
    message: `The combiners imply different prevalences: ${each}. A higher risk with a less sensitive test gives much the same results, so held-out results do little to settle which is right.`,
    nextStep:
      "Do not choose a prevalence by this ranking: report the range, or verify some subjects with cupel plan and compare again.",
  }
  return apart ? [finding] : []
}

const unusedVerification = ({ cohort: { verified } }: Contest) => {
  const known = verified?.status.filter((status) => status !== UNVERIFIED).length ?? 0
  const finding = {
    code: "verification-design-unknown",
    message: `${plural(known, "subject is", "subjects are")} verified, but with unknown chances. They count in the log density, but give no fair RMSE, bias or AUC against the true status.`,
    nextStep: "Name the column of their chances in the study: verified: { column: ..., probability: ... }.",
  }
  return known > 0 ? [finding] : []
}

const NO_TARGET: Finding = {
  code: "log-density-only",
  message:
    "The assay model cannot give the chance of a positive result, so there is only the log density to judge by.",
  nextStep: "Add withCalls to the assay model for RMSE, bias, AUC and the curves.",
}

/** `spreads` are the posterior standard deviations of the combiners' prevalences. */
export const findingsOf = (
  contest: Contest,
  combiners: ReadonlyArray<ComparedCombiner>,
  spreads: ReadonlyArray<number>,
  targets: ReadonlyArray<Target>,
): Array<Finding> =>
  targets.some(({ target }) => target === "truth")
    ? []
    : [
        ...rivalPrevalences(combiners, spreads),
        ...unusedVerification(contest),
        ...(targets.length > 0 ? [] : [NO_TARGET]),
      ]
