import * as metrics from "@cupel/metrics"
import type { Measure, MeasureFromSums, Resamples, Shares } from "@cupel/plugin"
import * as Schema from "effect/Schema"

type Tally = metrics.Tally

const measure = <Options>(
  about: Omit<Measure<Options>, "compute" | "fromSums">,
  fromSums: MeasureFromSums<Options>,
): Measure<Options> => ({
  ...about,
  compute: (scores, statuses, weights, options) =>
    fromSums.estimate(metrics.tally(scores, statuses, weights), options),
  fromSums,
})

const squaredError = (tally: Tally) => metrics.squaredErrors(tally.scores)
const recalibratedError = (tally: Tally) => metrics.squaredErrors(metrics.recalibrated(tally))

const difference = (a: Float64Array, b: Float64Array): Float64Array => {
  const result = a.slice()
  for (let d = 0; d < a.length; d++) result[d]! -= b[d]!
  return result
}

/** The RMSE once each bin's bias is removed. `edges` are the subjects from each bin up, lowest bin first. */
const rmseWithin = (sums: Resamples, edges: ReadonlyArray<Shares>): Float64Array => {
  const result = sums.mean(squaredError).slice()
  for (const [bin, from] of edges.entries()) {
    const next = edges[bin + 1]
    for (let d = 0; d < result.length; d++) {
      const gap = from.score[d]! - from.cases[d]! - (next ? next.score[d]! - next.cases[d]! : 0)
      const share = from.cases[d]! + from.controls[d]! - (next ? next.cases[d]! + next.controls[d]! : 0)
      result[d]! -= (gap * gap) / share
    }
  }
  for (let d = 0; d < result.length; d++) result[d] = Math.sqrt(Math.max(0, result[d]!))
  return result
}

export const decileEdges = (tally: Tally): Array<number> =>
  metrics.deciles(tally).map((bin) => bin.lowestScore)

/** A fitted coefficient, which takes one Newton step from its estimate in each resample. */
const byNewtonStep = (fit: (tally: Tally) => metrics.Coefficient): MeasureFromSums => {
  const influence = (tally: Tally) => fit(tally).influence
  return {
    losses: [influence],
    estimate: (tally) => fit(tally).estimate,
    resample: (sums, tally) => {
      const { estimate } = fit(tally)
      const result = sums.mean(influence).slice()
      for (let d = 0; d < result.length; d++) result[d]! += estimate
      return result
    },
  }
}

const loss = { better: "lower", range: [0, Infinity] } as const
const rate = { better: "higher", range: [0, 1] } as const
const ONE_CLASS = "It needs both affected and unaffected subjects."

const accuracy = [
  measure(
    { name: "bias", label: "Bias", description: "Mean score minus mean status.", better: 0 },
    { estimate: (tally) => metrics.bias(tally), resample: ({ all }) => difference(all.score, all.cases) },
  ),
  measure(
    { name: "rmse", label: "RMSE", description: "The root mean squared error.", ...loss, baseline: true },
    {
      losses: [squaredError],
      estimate: (tally) => metrics.rmse(tally),
      resample: (sums) => rmseWithin(sums, []),
    },
  ),
  measure(
    { name: "rmse_debiased", label: "RMSE(1)", description: "The RMSE once the bias is removed.", ...loss },
    {
      losses: [squaredError],
      estimate: (tally) => metrics.rmseDebiased(tally),
      resample: (sums) => rmseWithin(sums, [sums.all]),
    },
  ),
  measure(
    { name: "rmse_decile", label: "RMSE(D)", description: "The RMSE less each decile's bias.", ...loss },
    {
      losses: [squaredError],
      thresholds: decileEdges,
      estimate: (tally) => metrics.rmseDecile(tally),
      resample: (sums, tally) => rmseWithin(sums, decileEdges(tally).map(sums.atOrAbove)),
    },
  ),
  measure(
    { name: "brier", label: "Brier score", description: "The mean squared error.", ...loss, baseline: true },
    {
      losses: [squaredError],
      estimate: (tally) => metrics.brier(tally),
      resample: (sums) => sums.mean(squaredError),
    },
  ),
  measure(
    { name: "log_loss", label: "Log loss", description: "Mean −log likelihood.", ...loss, baseline: true },
    {
      losses: [metrics.logLosses],
      estimate: (tally) => metrics.logLoss(tally),
      resample: (sums) => sums.mean(metrics.logLosses),
    },
  ),
]

const discrimination = [
  measure(
    {
      name: "auc",
      label: "AUC",
      description: "The chance that an affected subject outscores an unaffected one.",
      ...rate,
      undefinedWhen: ONE_CLASS,
    },
    { estimate: (tally) => metrics.auc(tally), resample: (sums) => sums.auc },
  ),
  measure(
    {
      name: "average_precision",
      label: "Average precision",
      description: "The mean precision at the scores of the affected subjects.",
      ...rate,
      undefinedWhen: "It needs affected subjects.",
    },
    { estimate: (tally) => metrics.averagePrecision(tally), resample: (sums) => sums.averagePrecision },
  ),
]

// The recalibration is the best of its kind, so to first order it can stay fixed between resamples.
const calibration = [
  measure(
    {
      name: "calibration_intercept",
      label: "Intercept",
      description: "The shift that the score's logit needs. Negative when the score runs high.",
      better: 0,
      undefinedWhen: ONE_CLASS,
    },
    byNewtonStep(metrics.fitCalibrationIntercept),
  ),
  measure(
    {
      name: "calibration_slope",
      label: "Slope",
      description: "The stretch that the score's logit needs. Below 1 when the score is overconfident.",
      better: 1,
      undefinedWhen:
        "It needs a score that varies, and that overlaps between affected and unaffected subjects.",
    },
    byNewtonStep(metrics.fitCalibrationSlope),
  ),
  measure(
    {
      name: "brier_miscalibration",
      label: "Miscalibration",
      description: "How far isotonic recalibration would lower the Brier score.",
      ...loss,
    },
    {
      losses: [squaredError, recalibratedError],
      estimate: (tally) => metrics.brierDecomposition(tally).miscalibration,
      resample: (sums) => difference(sums.mean(squaredError), sums.mean(recalibratedError)),
    },
  ),
  measure(
    {
      name: "brier_discrimination",
      label: "Discrimination",
      description: "How far the recalibrated Brier score is below that of the prevalence.",
      ...rate,
    },
    {
      losses: [recalibratedError],
      estimate: (tally) => metrics.brierDecomposition(tally).discrimination,
      resample: (sums) => {
        const { cases, controls } = sums.all
        const result = sums.mean(recalibratedError).slice()
        for (let d = 0; d < result.length; d++) result[d] = cases[d]! * controls[d]! - result[d]!
        return result
      },
    },
  ),
]

const Threshold = Schema.Struct({
  threshold: Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 1 })).annotate({
    description: "The risk at or above which a score counts as positive.",
  }),
})

const atThreshold = (
  figure: keyof metrics.Decision,
  about: Pick<Measure, "name" | "label" | "description" | "undefinedWhen" | "range">,
) =>
  measure<typeof Threshold.Type>(
    { ...rate, ...about, options: Threshold },
    {
      thresholds: (_, { threshold }) => [threshold],
      estimate: (tally, { threshold }) => metrics.decisionAt(threshold, tally)[figure],
      resample: ({ all, atOrAbove }, _, { threshold }) => {
        const { cases, controls } = atOrAbove(threshold)
        const result = cases.slice()
        for (let d = 0; d < result.length; d++) {
          const missed = all.cases[d]! - cases[d]!
          const spared = all.controls[d]! - controls[d]!
          result[d] = metrics.decisionFrom(threshold, cases[d]!, controls[d]!, missed, spared)[figure]
        }
        return result
      },
    },
  )

/** Computed at each of a study's `thresholds`. */
export const thresholdMeasures: ReadonlyArray<Measure> = [
  atThreshold("netBenefit", {
    name: "net_benefit",
    label: "Net benefit",
    description: "True positives less false positives times the threshold's odds, per subject.",
    range: [-Infinity, 1],
    undefinedWhen: "A threshold of 1 has no odds.",
  }),
  atThreshold("sensitivity", {
    name: "sensitivity",
    label: "Sensitivity",
    description: "The share of affected subjects at or above the threshold.",
    undefinedWhen: "It needs affected subjects.",
  }),
  atThreshold("specificity", {
    name: "specificity",
    label: "Specificity",
    description: "The share of unaffected subjects below the threshold.",
    undefinedWhen: "It needs unaffected subjects.",
  }),
  atThreshold("positivePredictiveValue", {
    name: "ppv",
    label: "PPV",
    description: "The share affected at or above the threshold.",
    undefinedWhen: "No score reaches the threshold.",
  }),
  atThreshold("negativePredictiveValue", {
    name: "npv",
    label: "NPV",
    description: "The share unaffected below the threshold.",
    undefinedWhen: "No score is below the threshold.",
  }),
]

/** Computed in every study. */
export const usualMeasures: ReadonlyArray<Measure> = [...accuracy, ...discrimination, ...calibration]

export const builtInMeasures: ReadonlyArray<Measure> = [...usualMeasures, ...thresholdMeasures]
