import type { Table, TestEntry } from "@cupel/schema"
import type { Extension } from "./extension.ts"
import type { Parameter } from "./parameter.ts"

export interface AssayContext {
  readonly tests: ReadonlyArray<TestEntry>
  /** Class k ≥ 1 is `subtypes[k − 1]`. With no subtypes, class 1 is simply affected. */
  readonly subtypes: ReadonlyArray<string>
  readonly table: Table
}

export interface DecodedResults {
  /** The columns that make a pattern: all that the probability of a subject's results depends on. No NaN. */
  readonly columns: ReadonlyArray<Float64Array>
  /** For each test, the call of someone who trusts it: 1, 0, or −1 for not tested. */
  readonly calls: ReadonlyArray<Int8Array>
}

/** The probability of a subject's results, given each true class. */
export interface AssayModel<Options = unknown, State = unknown> extends Extension<Options> {
  /**
   * Checks the study against the table. The state must be JSON: it is saved with the draws. It must not depend
   * on the subjects' results, which would then be used twice, and seen by every fold of a comparison.
   */
  prepare(context: AssayContext, options: Options): State
  decode(state: State, table: Table): DecodedResults
  /**
   * Rewrites `pattern` as it would be had the tests that were done given these `calls`, a 1 or 0 for each test.
   * Without it, nothing can be said of results that did not occur, such as the chance of a positive one.
   */
  withCalls?(state: State, pattern: Float64Array, calls: ArrayLike<number>): void
  parameters(state: State): ReadonlyArray<Parameter>
  /** Sets `out[k]` to the probability of `pattern` (a row of the decoded columns) given class k. */
  probabilities(state: State, parameters: Float64Array, pattern: Float64Array, out: Float64Array): void
  /** Adds the gradient of Σ `adjoint[k]` × probability k to `out`. Finite differences stand in without it. */
  gradient?(
    state: State,
    parameters: Float64Array,
    pattern: Float64Array,
    adjoint: Float64Array,
    out: Float64Array,
  ): void
}

export const defineAssay = <Options, State>(assay: AssayModel<Options, State>): AssayModel<Options, State> =>
  assay
