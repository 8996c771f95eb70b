import type { Extension } from "./extension.ts"

/** A number that says how well a score fits the statuses. */
export interface Measure<Options = unknown> extends Extension<Options> {
  readonly better: "lower" | "higher" | number
  /** A status is a real number, which the design correction may put outside [0, 1]. Weights sum to 1. */
  compute(scores: Float64Array, statuses: Float64Array, weights: Float64Array, options: Options): number
}

export const defineMeasure = <Options>(measure: Measure<Options>): Measure<Options> => measure
