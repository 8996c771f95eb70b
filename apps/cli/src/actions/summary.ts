import { join } from "node:path"
import { runRecord } from "@cupel/engine"
import { answerSentence, chance, labelOf, prevalenceSentence, rangeSentence } from "@cupel/report/words"
import type { Assessment, CohortSummary, Evaluation, Fit, Interval } from "@cupel/schema"
import { count, plural } from "@cupel/schema/words"
import { aligned, fixed, withInterval, wrapped } from "../text.ts"
import { flipsText, ratesText, uniformText } from "./summary-checks.ts"

const UNDEFINED: Interval = { estimate: Number.NaN, lower: Number.NaN, upper: Number.NaN }

export const figureOf = ({ metrics }: Assessment, score: string, metric: string, target: string): Interval =>
  metrics.find(
    (row) => row.score === score && row.metric === metric && row.target === target && row.stratum === "all",
  ) ?? UNDEFINED

const cohortText = ({
  subjects,
  tested,
  positive,
  verified,
  flow,
  scores,
  covariates,
}: CohortSummary): string => {
  const counts = (what: string, pairs: ReadonlyArray<readonly [string, number]>) => {
    const shown = pairs.filter(([, n]) => n > 0).map(([name, n]) => `${name} (${count(n)})`)
    return shown.length > 0 ? ` ${what}: ${shown.join(", ")}.` : ""
  }
  return [
    `${plural(subjects, "subject")}: ${count(tested)} tested, ${count(positive)} positive`,
    verified > 0 ? `, ${count(verified)} verified.` : ".",
    counts(
      "Set aside",
      flow.map(({ step, excluded }) => [step, excluded]),
    ),
    counts(
      "Missing or not applicable",
      [...scores, ...covariates].map(({ name, missing }) => [name, missing]),
    ),
    counts(
      "Clipped to 1e-6 from 0 or 1, for logits only",
      scores.map(({ name, clipped }) => [name, clipped]),
    ),
  ].join("")
}

const rankingText = (assessment: Assessment): string => {
  const ranking = assessment.rankings.find(({ stratum, target }) => stratum === "all" && target === "truth")
  if (!ranking) return ""
  const metrics = [...new Set([ranking.metric, "brier", "auc"])]
  const rows = ranking.scores.map(({ score, probabilityBest }, i) => [
    `${i + 1}. ${score}`,
    ...metrics.flatMap((metric) => {
      const corrected = figureOf(assessment, score, metric, "truth")
      const decimals = Math.abs(corrected.upper) < 0.1 ? 4 : 3
      return [
        withInterval(corrected, decimals),
        fixed(figureOf(assessment, score, metric, "test").estimate, decimals),
      ]
    }),
    chance(probabilityBest),
  ])
  const clear = ranking.scores.flatMap(({ score, clearlyBeats }, i) => {
    const all = clearlyBeats.length > 2 && clearlyBeats.length === ranking.scores.length - 1 - i
    return clearlyBeats.length > 0
      ? [score, "beats", all ? "all below it" : clearlyBeats.join(", ")].join(" ")
      : []
  })
  const header = [
    "Score",
    ...metrics.flatMap((metric) => [`${labelOf(assessment, metric)}, corrected`, "naive"]),
    "Chance best",
  ]
  const differences =
    clear.length > 0
      ? `Clear differences (the paired 95% interval excludes 0):\n${clear.map((line) => wrapped(line, "  ")).join("\n")}`
      : rows.length > 1
        ? "No difference between two scores is clear."
        : ""
  return `${aligned([header, ...rows])}\n\n${differences}`.trimEnd()
}

/** A score that predicts one subtype is not ranked with the others. */
const subtypeScoresText = ({ cohort, assessment }: Evaluation): string =>
  cohort.scores
    .flatMap(({ name, predicts }) => {
      if (predicts === undefined) return []
      const [brier, auc] = ["brier", "auc"].map((metric) =>
        withInterval(figureOf(assessment, name, metric, "truth")),
      )
      return wrapped(
        `${name} predicts ${predicts}, and is ranked under it in the report: Brier score ${brier}, AUC ${auc}.`,
      )
    })
    .join("\n")

/** Without scores, the prevalence is the answer, so each stratum's and subtype's is shown. */
const prevalenceText = ({ assessment: { metrics }, cohort }: Evaluation): string => {
  const prevalences = metrics.filter(({ metric }) => metric === "prevalence")
  const rows = prevalences
    .filter(({ target, stratum }) => target === "truth" || (target !== "test" && stratum === "all"))
    .map((row) => [
      row.target === "truth" ? row.stratum : row.target,
      count(row.n),
      withInterval(row),
      fixed(
        prevalences.find(
          (naive) => naive.target === "test" && row.target === "truth" && naive.stratum === row.stratum,
        )?.estimate ?? Number.NaN,
      ),
    ])
  return cohort.scores.length === 0 && rows.length > 1
    ? aligned([["Group", "Subjects", "Prevalence, corrected", "naive"], ...rows])
    : ""
}

const fitText = ({ sampler, draws, parameters, terms }: Fit): string => {
  // With selection, a term that is hardly ever in has no meaningful R-hat or ESS.
  const judged = parameters.filter(
    ({ parameter, essBulk }) => essBulk > 0 && !(terms.length > 0 && /^(weight|included)\[/.test(parameter)),
  )
  const figures =
    judged.length > 0
      ? `; R-hat at most ${fixed(Math.max(...judged.map(({ rhat }) => rhat)))}, bulk ESS at least ${count(Math.floor(Math.min(...judged.map(({ essBulk }) => essBulk))))}`
      : ""
  return `Converged: ${draws.chains} × ${count(draws.length)} draws (${sampler})${figures}.`
}

/** The terminal summary. `more` goes just before the closing lines. */
export const evaluationText = (evaluation: Evaluation, out: string, more = ""): string => {
  const { cohort, assessment, findings, fit } = evaluation
  const priorOnly = findings.find(({ code }) => code === "prior-only")
  const [answer, prevalence] = [answerSentence(evaluation), prevalenceSentence(evaluation)]
  return [
    wrapped(priorOnly?.message ?? (answer.includes(prevalence) ? answer : `${answer} ${prevalence}`)),
    wrapped(rangeSentence(evaluation)),
    rankingText(assessment),
    subtypeScoresText(evaluation),
    prevalenceText(evaluation),
    ratesText(evaluation),
    flipsText(evaluation),
    uniformText(evaluation),
    ...findings
      .filter((finding) => finding !== priorOnly)
      .map(({ message, nextStep }) => `${wrapped(`Finding: ${message}`)}\n${wrapped(nextStep, "  ")}`),
    more,
    `${wrapped(cohortText(cohort))}\n${fitText(fit)}\nReport: ${join(out, "report.html")}`,
  ]
    .filter(Boolean)
    .join("\n\n")
}

export const evaluationJson = (evaluation: Evaluation) => ({
  ...runRecord(evaluation),
  answer: answerSentence(evaluation),
  range: rangeSentence(evaluation),
  rankings: evaluation.assessment.rankings,
  metrics: evaluation.assessment.metrics,
  parameters: evaluation.fit.parameters,
})
