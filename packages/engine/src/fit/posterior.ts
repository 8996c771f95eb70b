import { makeClassifier } from "@cupel/likelihood"
import { variance } from "@cupel/numerics"
import type { Registry } from "@cupel/plugin"
import type { Cohort } from "@cupel/schema"
import { buildModel, type Specification, type TrainingNotes } from "./specification.ts"

/** A model with its draws. It is cloneable. */
export interface Fitted {
  readonly specification: Specification
  /** Present while the subjects are the ones that the model was fitted to. Drop it for any others. */
  readonly training?: TrainingNotes | undefined
  readonly draws: number
  /** The sampler's positions, draw after draw. */
  readonly positions: Float64Array
}

export const positionAt = ({ positions, draws }: Fitted, draw: number): Float64Array => {
  const size = positions.length / draws
  return positions.subarray(draw * size, (draw + 1) * size)
}

/** At most `most` evenly spaced draws. */
export const thin = (fitted: Fitted, most: number): Fitted => {
  if (fitted.draws <= most) return fitted
  const size = fitted.positions.length / fitted.draws
  const positions = new Float64Array(most * size)
  for (let d = 0; d < most; d++)
    positions.set(positionAt(fitted, Math.floor((d * fitted.draws) / most)), d * size)
  return { ...fitted, draws: most, positions }
}

/** The variance of the draws at each place of a position. */
export const variancesOf = (fitted: Fitted): Float64Array => {
  const { draws, positions } = thin(fitted, 200)
  const size = positions.length / draws
  return new Float64Array(size).map((_, i) =>
    variance(Array.from({ length: draws }, (_, d) => positions[d * size + i]!)),
  )
}

/** What a fitted model says of each subject, draw by draw. */
export interface Posterior {
  /** The number of kept draws, over all chains. */
  readonly draws: number
  /** 1 + the number of subtypes, or 2. */
  readonly classes: number
  /**
   * For one draw, sets `risk[j]` to subject j's combined score, and `affected[(k − 1) × subjects + j]` to the
   * probability of class k ≥ 1 given the test results but not the subject's own verified status.
   * `likelihood[j]`, when given, gets the probability of those results.
   */
  at(draw: number, risk: Float64Array, affected: Float64Array, likelihood?: Float64Array): void
}

export const openPosterior = (fitted: Fitted, cohort: Cohort, registry: Registry): Posterior => {
  const classify = makeClassifier({
    ...buildModel(fitted.specification, cohort, fitted.training, registry),
    verified: undefined,
  })
  return {
    draws: fitted.draws,
    classes: 1 + Math.max(1, cohort.subtypes.length),
    at: (draw, risk, affected, likelihood) => classify(positionAt(fitted, draw), risk, affected, likelihood),
  }
}

/** Each subject's posterior mean probability of the condition, given the results and any verified status. */
export const softLabels = (fitted: Fitted, cohort: Cohort, registry: Registry): Float64Array => {
  const few = thin(fitted, 200)
  const classify = makeClassifier(buildModel(few.specification, cohort, few.training, registry))
  const labels = new Float64Array(cohort.size)
  const risk = new Float64Array(cohort.size)
  const affected = new Float64Array(cohort.size * Math.max(1, cohort.subtypes.length))
  for (let draw = 0; draw < few.draws; draw++) {
    classify(positionAt(few, draw), risk, affected)
    for (let at = 0; at < affected.length; at++) labels[at % cohort.size]! += affected[at]! / few.draws
  }
  return labels.map((label) => Math.min(1, label))
}
