import type { Predictors } from "@cupel/schema"
import type { Extension } from "./extension.ts"
import type { Parameter } from "./parameter.ts"

/**
 * A run of real weights whose priors are together multiplied by `(1 + Σ w² / (strength × scale²))^(−strength / 2)`.
 * They then shrink each other: when most are small, each is held near 0, to no less than about `scale`.
 */
export interface Shrinkage {
  /** The place of the first among the terms. */
  readonly first: number
  readonly count: number
  readonly strength: number
  readonly scale: number
}

/** The weights w, one for each column of the design. */
export type Weights =
  | {
      readonly kind: "real"
      readonly terms: ReadonlyArray<Parameter>
      readonly shrinkage?: ReadonlyArray<Shrinkage>
    }
  /** Positive and summing to 1, with a flat Dirichlet prior. They are reported as `weight[COLUMN]`. */
  | { readonly kind: "simplex"; readonly columns: ReadonlyArray<string> }
  /** A simplex in which each column x is out, in, or in as 1 − x. Every non-empty choice is equally likely. */
  | { readonly kind: "selectable"; readonly columns: ReadonlyArray<string> }

/** A smooth function from a subject's Xw, and the structure's parameters θ, to a risk. */
export type Link = (pooled: number, parameters: Float64Array) => number

/** Risk as `link(Xw, θ)`. Samplers are fast because they can see this structure. */
export interface PooledRisk {
  readonly weights: Weights
  /** θ. */
  readonly parameters?: ReadonlyArray<Parameter>
  /** The named links run wholly in SIMD kernels. A function needs no gradient. */
  readonly link: "identity" | "logistic" | Link
  /** The risks to which the link's 0 and 1 are mapped. */
  range?(parameters: Float64Array): readonly [low: number, high: number]
  /** Real weights as they should be reported, for instance with a standardisation undone. It must be linear. */
  reported?(weights: Float64Array): Float64Array
}

/** Risk as any smooth function of a subject's row of the design. It is sampled far more slowly. */
export interface OpaqueRisk {
  readonly parameters: ReadonlyArray<Parameter>
  risk(row: Float64Array, parameters: Float64Array): number
}

export type RiskStructure = PooledRisk | OpaqueRisk

export interface Training extends Predictors {
  readonly seed: number
  /** Cluster numbers, where subjects must stay together in folds. */
  readonly cluster?: Int32Array | undefined
  /** For a combiner with a `pilot`: each subject's posterior probability of the condition under that fit. */
  readonly softLabels?: Float64Array | undefined
}

/** Turns scores and covariates into each subject's risk. */
export interface RiskCombiner<Options = unknown, State = unknown> extends Extension<Options> {
  /** Another combiner to fit first, for {@link Training.softLabels}. */
  readonly pilot?: string
  /** Learns means, scales or bins. The state must be JSON: it is saved with the draws for `predict`. */
  prepare(training: Training, options: Options): State
  /**
   * The columns of X. `training` is given when the subjects are the very ones that `prepare` saw, so that
   * anything it learned from their labels can be applied out of fold.
   */
  design(state: State, subjects: Predictors, training?: Training): ReadonlyArray<Float64Array>
  structure(state: State): RiskStructure
}

export const defineCombiner = <Options, State>(
  combiner: RiskCombiner<Options, State>,
): RiskCombiner<Options, State> => combiner
