import type { Rng } from "@cupel/numerics"
import type { Extension } from "./extension.ts"
import type { Parameter } from "./parameter.ts"

/**
 * The posterior to sample. A position holds the values of `parameters` on their natural scales, then the
 * simplex's weights. A selectable simplex has two per column, all the x and then all the 1 − x, of which at
 * least one is 0 in a draw; the likelihood is defined either way.
 */
export interface Target {
  readonly parameters: ReadonlyArray<Parameter>
  readonly simplex?: { readonly columns: number; readonly selectable: boolean } | undefined
  /** The length of a position. */
  readonly size: number
  /** The work of one evaluation, in multiplications, for a sampler to weigh against its own. */
  readonly cost: number
  /** Exact, in double precision. */
  logLikelihood(position: Float64Array): number
  /**
   * Returns a close approximation of the log likelihood, and sets `gradient` to its gradient. It depends on
   * the position alone, so a sampler may explore it and then correct with {@link Target.logLikelihood}.
   */
  approximate(position: Float64Array, gradient: Float64Array): number
}

export interface Transition<State> {
  readonly state: State
  readonly position: Float64Array
  /** Figures about the step, such as whether it diverged. Their means are reported. */
  readonly statistics: Readonly<Record<string, number>>
}

/** A sampler, bound to one target. State must be cloneable, since a chain may move between threads. */
export interface Kernel<State> {
  init(rng: Rng): State
  /** The warm-up, or one round of it. Nothing may be tuned after it. */
  adapt(state: State, rng: Rng): State
  /**
   * Lets chains pool what they have learned. It sees every chain's state after each `adapt`, and returns their
   * states for another round, or nothing when the warm-up is over.
   */
  confer?(states: ReadonlyArray<State>): ReadonlyArray<State> | undefined
  /** One draw. It may update `state` in place. */
  step(state: State, rng: Rng): Transition<State>
}

export interface Sampler<Options = unknown, State = unknown> extends Extension<Options> {
  /** When the study names no sampler, the highest priority that supports the target is used. 0 by default. */
  readonly priority?: number
  supports(target: Target): boolean
  bind(target: Target, options: Options): Kernel<State>
}

export const defineSampler = <Options, State>(sampler: Sampler<Options, State>): Sampler<Options, State> =>
  sampler
