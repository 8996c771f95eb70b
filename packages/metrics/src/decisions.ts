import { type Observations, tally } from "./tally.ts"

/** What treating every subject at or above a threshold achieves. A rate with nobody under it is NaN. */
export interface Decision {
  readonly threshold: number
  /** True positives less false positives × threshold / (1 − threshold), per subject. */
  readonly netBenefit: number
  readonly netBenefitTreatAll: number
  readonly sensitivity: number
  readonly specificity: number
  readonly positivePredictiveValue: number
  readonly negativePredictiveValue: number
}

const shareOf = (part: number, rest: number): number => (part + rest > 0 ? part / (part + rest) : Number.NaN)

/** The figures of a two-by-two table whose cells sum to 1. Net benefit is NaN at a threshold of 1. */
export const decisionFrom = (
  threshold: number,
  truePositive: number,
  falsePositive: number,
  falseNegative: number,
  trueNegative: number,
): Decision => {
  const odds = threshold < 1 ? threshold / (1 - threshold) : Number.NaN
  return {
    threshold,
    netBenefit: truePositive - odds * falsePositive,
    netBenefitTreatAll: truePositive + falseNegative - odds * (falsePositive + trueNegative),
    sensitivity: shareOf(truePositive, falseNegative),
    specificity: shareOf(trueNegative, falsePositive),
    positivePredictiveValue: shareOf(truePositive, falsePositive),
    negativePredictiveValue: shareOf(trueNegative, falseNegative),
  }
}

/** The number of `ascending` values below `limit`. */
export const countBelow = (ascending: ArrayLike<number>, limit: number): number => {
  let [low, high] = [0, ascending.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (ascending[middle]! < limit) low = middle + 1
    else high = middle
  }
  return low
}

const runningTotals = (values: Float64Array): Float64Array => {
  const totals = new Float64Array(values.length + 1)
  for (let k = 0; k < values.length; k++) totals[k + 1] = totals[k]! + values[k]!
  return totals
}

/**
 * The decision at each threshold. A score equal to the threshold is positive, so 0 treats everyone.
 *
 * @see Vickers and Elkin (2006), Medical Decision Making 26(6), 565-574.
 */
export const decisionCurve = (
  thresholds: Iterable<number>,
  ...observations: Observations
): Array<Decision> => {
  const levels = tally(...observations)
  const [cases, controls] = [runningTotals(levels.cases), runningTotals(levels.controls)]
  return Array.from(thresholds, (threshold) => {
    const k = countBelow(levels.scores, threshold)
    const [missed, spared] = [cases[k]!, controls[k]!]
    return decisionFrom(threshold, cases.at(-1)! - missed, controls.at(-1)! - spared, missed, spared)
  })
}

/** {@link decisionCurve} at one threshold. */
export const decisionAt = (threshold: number, ...observations: Observations): Decision =>
  decisionCurve([threshold], ...observations)[0]!
