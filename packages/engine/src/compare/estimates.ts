import { aucInfluence } from "@cupel/metrics"
import { dot, normalQuantile, sum } from "@cupel/numerics"
import type { Estimated } from "@cupel/schema"

/** A figure, and each subject's part in its sampling error. Paired differences subtract both. */
export interface Linearised {
  readonly estimate: number
  readonly influence: Float64Array
}

export const weightedMean = (values: Float64Array, weights: Float64Array): Linearised => {
  const total = sum(weights)
  const estimate = dot(values, weights) / total
  return { estimate, influence: values.map((value, j) => (weights[j]! * (value - estimate)) / total) }
}

/** A smooth function of a figure, by the delta method. */
const mapped = ({ influence }: Linearised, estimate: number, slope: number): Linearised => ({
  estimate,
  influence: influence.map((part) => part * slope),
})

/** The sum over the subjects, with the weights scaled to a mean of 1. */
export const weightedSum = (values: Float64Array, weights: Float64Array): Linearised => {
  const mean = weightedMean(values, weights)
  return mapped(mean, mean.estimate * values.length, values.length)
}

export const ACCURACY = ["rmse", "bias", "auc"] as const

/** Each is linear in the outcomes, so they may be design-corrected stand-ins. */
export const accuracyFigures = (
  predicted: Float64Array,
  outcomes: Float64Array,
  weights: Float64Array,
): Record<(typeof ACCURACY)[number], Linearised> => {
  const brier = weightedMean(
    predicted.map((p, j) => p * p + outcomes[j]! * (1 - 2 * p)),
    weights,
  )
  const rmse = Math.sqrt(Math.max(0, brier.estimate))
  const errors = predicted.map((p, j) => p - outcomes[j]!)
  return {
    rmse: mapped(brier, rmse, 1 / (2 * rmse)),
    bias: weightedMean(errors, weights),
    auc: aucInfluence(predicted, outcomes, weights),
  }
}

export const difference = (a: Linearised, b: Linearised): Linearised => ({
  estimate: a.estimate - b.estimate,
  influence: a.influence.map((part, j) => part - b.influence[j]!),
})

/** The standard error that treats clusters as independent, and a normal interval cut off at `range`. */
export const withError = (
  { estimate, influence }: Linearised,
  cluster: Int32Array,
  [least, most] = [-Infinity, Infinity],
): Estimated => {
  const totals = new Float64Array(1 + cluster.reduce((last, number) => Math.max(last, number), 0))
  for (const [j, part] of influence.entries()) totals[cluster[j]!]! += part
  const se = Math.sqrt((dot(totals, totals) * totals.length) / (totals.length - 1))
  const reach = normalQuantile(0.975) * se
  return { estimate, lower: Math.max(least, estimate - reach), upper: Math.min(most, estimate + reach), se }
}
