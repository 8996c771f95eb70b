// The parts of the terminal summary that say what the answer rests on.

import { labelOf } from "@cupel/report/words"
import type { Evaluation, MetricRow, RatePrior, Sweep } from "@cupel/schema"
import { count, percent } from "@cupel/schema/words"
import { aligned, fixed, withInterval, wrapped } from "../text.ts"

const bounded = (row: Pick<RatePrior, "mean" | "lower" | "upper">): string =>
  withInterval({ ...row, estimate: row.mean })

/** Each fitted error rate's prior beside its posterior. */
export const ratesText = ({ fit: { priors, parameters }, uniform }: Evaluation): string => {
  const rows = priors.map((prior) => [
    prior.parameter,
    prior.beta.every((shape) => shape === 1) ? "unknown" : bounded(prior),
    ...[parameters, ...(uniform ? [uniform.parameters] : [])].map((run) => {
      const row = run.find(({ parameter }) => parameter === prior.parameter)
      return row ? bounded(row) : "-"
    }),
  ])
  return rows.length > 0
    ? aligned([["Rate", "Stated", "Fitted", ...(uniform ? ["Uniform priors"] : [])], ...rows])
    : ""
}

/** The changes of the best score that are nearest to the rate's current value, on each side of it. */
const nearestFlips = ({ parameter, current = Number.NaN, flips }: Sweep): Array<string> => {
  const open = flips.filter(({ ruledOut }) => !ruledOut)
  const [below, above] = [
    open.findLast(({ value }) => value < current),
    open.find(({ value }) => value >= current),
  ]
  const digits = current > 0.9 ? 3 : 2
  const now = `(now ${fixed(current, digits)})`
  return [
    ...(below ? [`${below.from}, if ${parameter} were below ${fixed(below.value, digits)} ${now}`] : []),
    ...(above ? [`${above.to}, if ${parameter} were above ${fixed(above.value, digits)} ${now}`] : []),
  ]
}

const MOST_FLIPS = 5

export const flipsText = ({ checks, cohort }: Evaluation): string => {
  if (!checks?.sweeps.length || cohort.scores.filter(({ predicts }) => !predicts).length < 2) return ""
  const flips = checks.sweeps.flatMap(nearestFlips)
  if (flips.length === 0)
    return "No one error rate, at any value that this model can fit, would change the best score."
  const more = flips.length > MOST_FLIPS ? [`and ${flips.length - MOST_FLIPS} more in the report`] : []
  return [
    "Another score would be best:",
    ...[...flips.slice(0, MOST_FLIPS), ...more].map((line) => wrapped(line, "  ")),
  ].join("\n")
}

/** The paper's Table 6, and the agreement figures of its section 3.6. */
export const uniformText = ({ uniform, assessment, cohort }: Evaluation): string => {
  if (!uniform) return ""
  const { metrics, ranking, subjects, measures } = uniform
  const of = (score: string, metric: string): MetricRow | undefined =>
    metrics.find((row) => row.score === score && row.metric === metric && row.target === "truth")
  const prevalence = of("", "prevalence")!
  const best = ranking && ranking.scores.length > 1 ? ` and ${ranking.scores[0]!.score} is best` : ""
  const agreements = subjects
    .filter(({ n }) => n > 0)
    .map(({ target, correlation, close }) => {
      const correlated = Number.isFinite(correlation) ? `, correlation ${fixed(correlation, 2)}` : ""
      return `${percent(close, 0)} for ${target === "truth" ? "the condition" : target}${correlated}`
    })
  const sentences = [
    `With uniform, unordered priors on the sensitivities, the prevalence is ${percent(prevalence.estimate)} (${percent(prevalence.lower)} to ${percent(prevalence.upper)})${best}.`,
    agreements.length > 0
      ? `Of the ${count(subjects[0]!.n)} subjects with no positive result, those whose probability moves by at most 0.05 are ${agreements.join("; ")}.`
      : "",
  ]
  const table = [
    ["Under uniform priors", ...measures.map(({ metric }) => labelOf(assessment, metric))],
    ...cohort.scores.map(({ name: score, predicts }) => [
      predicts ? `${score} (${predicts})` : score,
      ...measures.map(({ metric }) => fixed(of(score, metric)?.estimate ?? Number.NaN)),
    ]),
    ["Correlation with stated", ...measures.map(({ correlation }) => fixed(correlation))],
    ["Largest change", ...measures.map(({ largestChange }) => fixed(largestChange))],
  ]
  return [wrapped(sentences.join(" ")), ...(measures.length > 0 ? [aligned(table)] : [])].join("\n\n")
}
