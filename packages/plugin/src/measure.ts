import type { Loss, Tally } from "@cupel/metrics"
import type { Extension } from "./extension.ts"

/** The weighted shares of all subjects, and Σ weight × score, among some of them. One value per resample. */
export interface Shares {
  readonly cases: Float64Array
  readonly controls: Float64Array
  readonly score: Float64Array
}

/** Sums over every resample of the statuses and weights at once. Do not change the arrays, or keep them. */
export interface Resamples {
  readonly all: Shares
  readonly auc: Float64Array
  readonly averagePrecision: Float64Array
  /** The mean of one of the declared `losses`. */
  mean(loss: (tally: Tally) => Loss): Float64Array
  /** The subjects who score at or above one of the declared `thresholds`. */
  atOrAbove(threshold: number): Shares
}

/** A measure as a function of sums, which a SIMD kernel makes for all measures in one pass. */
export interface MeasureFromSums<Options = unknown> {
  /** Measures that list the same function share its sums. */
  readonly losses?: ReadonlyArray<(tally: Tally) => Loss>
  thresholds?(tally: Tally, options: Options): ReadonlyArray<number>
  /** What `compute` gives for the tallied subjects. */
  estimate(tally: Tally, options: Options): number
  /** The measure in each resample. */
  resample(sums: Resamples, tally: Tally, options: Options): Float64Array
}

/** A number that says how well a score fits the statuses. */
export interface Measure<Options = unknown> extends Extension<Options> {
  /** A short column heading. The name by default. */
  readonly label?: string
  /** Which way is better, or the ideal value. */
  readonly better: "lower" | "higher" | number
  /** The values that it can take. An interval is cut off at these, unless the estimate lies beyond. */
  readonly range?: readonly [number, number]
  /** A sentence on when `compute` gives NaN, shown in place of the figure. */
  readonly undefinedWhen?: string
  /** Whether to report it for the baseline too, which gives every subject the prevalence as a score. */
  readonly baseline?: boolean
  /**
   * Called for the estimate, then for each of about 1,000 resamples. Scores ascend, and weights sum to 1. A
   * status is a real number: 0 or 1, a posterior probability, or a design-corrected stand-in that may lie
   * outside [0, 1]. So keep the measure linear in each status: G·loss(1) + (1 − G)·loss(0).
   */
  compute(scores: Float64Array, statuses: Float64Array, weights: Float64Array, options: Options): number
  /** A much faster way to the same figures. */
  readonly fromSums?: MeasureFromSums<Options>
}

export const defineMeasure = <Options>(measure: Measure<Options>): Measure<Options> => measure
