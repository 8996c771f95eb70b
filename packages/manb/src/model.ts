import { logit, portable } from "@cupel/numerics"
import { type Codes, type Features, featureCount, levelStarts } from "./features.ts"

/**
 * A trained predictor. The log odds of class c against the first class are `intercepts[c − 1]` plus the weight
 * of each of the subject's levels. A missing value adds nothing.
 */
export interface Model {
  readonly features: Features
  /** The share of each class among the subjects that the probabilities are meant for. */
  readonly shares: Float64Array
  readonly intercepts: Float64Array
  /** For each level, a weight for each class but the first. */
  readonly weights: Float64Array
  /** For each level, the share of the training subjects who have it. */
  readonly frequencies: Float32Array
  /** For each feature, the log of the posterior odds that it has an arc from the class. */
  readonly arcLogOdds: Float32Array
  /** q: the number of features that are expected to have an arc. */
  readonly expected: number
}

/** Adds the weights of `columns`, which follow the variants, to `sums`. Both have `width` entries apiece. */
export const addColumnWeights = (
  { features, weights }: Pick<Model, "features" | "weights">,
  columns: ReadonlyArray<Codes | undefined>,
  width: number,
  sums: Float64Array,
): Float64Array => {
  let start = 3 * features.variants
  for (const [i, codes] of columns.entries()) {
    for (let j = 0; codes && j < codes.length; j++)
      for (let s = 0; codes[j]! >= 0 && s < width; s++)
        sums[j * width + s]! += weights[(start + codes[j]!) * width + s]!
    start += features.columns[i]!.levels
  }
  return sums
}

/** Turns log odds, on any common scale, into probabilities in place, without overflow. */
export const normalise = (logOdds: Float64Array, from: number, to: number): void => {
  let [top, total] = [-Infinity, 0]
  for (let at = from; at < to; at++) top = Math.max(top, logOdds[at]!)
  for (let at = from; at < to; at++) {
    logOdds[at] = portable.exp(logOdds[at]! - top)
    total += logOdds[at]!
  }
  for (let at = from; at < to; at++) logOdds[at]! /= total
}

/** Each subject's probability of each class, from the sums of the subject's weights. */
export const probabilities = (
  { intercepts }: Pick<Model, "intercepts">,
  sums: Float64Array,
): Float64Array => {
  const width = intercepts.length
  const classes = width + 1
  const result = new Float64Array((sums.length / width) * classes)
  for (let j = 0; j * classes < result.length; j++) {
    for (let c = 0; c < width; c++) result[j * classes + c + 1] = intercepts[c]! + sums[j * width + c]!
    normalise(result, j * classes, (j + 1) * classes)
  }
  return result
}

/** A row for each subject with the probability of each class, from a model of columns. */
export const predict = (model: Model, columns: ReadonlyArray<Codes>): Float64Array => {
  const width = model.intercepts.length
  const sums = new Float64Array(columns[0]!.length * width)
  return probabilities(model, addColumnWeights(model, columns, width, sums))
}

/** A two-class model, moved to a population in which the second class has this share. */
export const atPrevalence = (model: Model, prevalence: number): Model => ({
  ...model,
  shares: Float64Array.of(1 - prevalence, prevalence),
  intercepts: Float64Array.of(model.intercepts[0]! + logit(prevalence) - logit(model.shares[1]!)),
})

/** How much each feature moves the log odds: its mean absolute weight over the training subjects. */
export const importance = ({
  features,
  weights,
  frequencies,
}: Pick<Model, "features" | "weights" | "frequencies">): Float64Array => {
  const starts = levelStarts(features)
  const width = weights.length / frequencies.length
  const result = new Float64Array(featureCount(features))
  for (let feature = 0; feature < result.length; feature++)
    for (let level = starts[feature]!; level < starts[feature + 1]!; level++)
      for (let s = 0; s < width; s++)
        result[feature]! += frequencies[level]! * Math.abs(weights[level * width + s]!)
  return result
}
