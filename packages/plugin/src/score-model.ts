import type { CupelError, Table } from "@cupel/schema"
import type * as Effect from "effect/Effect"
import type { Extension } from "./extension.ts"
import type { Host } from "./host.ts"

export interface ScoreContext {
  readonly table: Table
  readonly ids: ReadonlyArray<string>
  /** Positive on any test: 1, 0, or −1 for not tested. A model trained on these must score out of fold. */
  readonly calls: Int8Array
  /** Cluster numbers, where subjects must stay together in folds. */
  readonly cluster?: Int32Array | undefined
  readonly seed: number
  /** Resolves a path that is written in the study file. */
  resolve(path: string): string
  /** When new subjects are scored: the state that was returned for the study's own. */
  readonly state?: unknown
}

export interface Scored {
  /** A score from 0 to 1 for each subject, or NaN where there is none. */
  readonly values: Float64Array
  /** JSON, saved with the draws, that lets a trained model score new subjects. */
  readonly state?: unknown
}

/** Gives each subject a score. */
export interface ScoreModel<Options = unknown> extends Extension<Options> {
  score(
    context: ScoreContext,
    options: Options,
  ): Scored | Promise<Scored> | Effect.Effect<Scored, CupelError, Host>
}

export const defineScoreModel = <Options>(model: ScoreModel<Options>): ScoreModel<Options> => model
