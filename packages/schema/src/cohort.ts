import type { Choice } from "./study.ts"

/** A number per subject, NaN where it is missing or does not apply. */
export interface Column {
  readonly name: string
  readonly values: Float64Array
}

/** A risk score, on the scale from 0 to 1. */
export interface Score extends Column {
  /** The one subtype that it predicts, if it does not predict the condition as a whole. */
  readonly predicts?: string | undefined
}

/** What a combiner sees. A categorical covariate is an indicator per level but the first, named `column=level`. */
export interface Predictors {
  readonly size: number
  readonly scores: ReadonlyArray<Score>
  readonly covariates: ReadonlyArray<Column>
}

/** One test's calls, read at face value: 1, 0, or −1 for not tested. */
export interface TestCalls {
  readonly result: string
  readonly detects?: string | undefined
  readonly calls: Int8Array
}

/** In {@link Verification.status}: not verified. */
export const UNVERIFIED = -1
/** In {@link Verification.status}: affected, with the subtype unknown. */
export const AFFECTED = -2

export interface Verification {
  /** The true class (0 unaffected, then 1, 2, … for the subtypes), {@link AFFECTED} or {@link UNVERIFIED}. */
  readonly status: Int8Array
  /** Each subject's chance of being chosen for verification, where the design is known. */
  readonly probability?: Float64Array | undefined
}

export interface Stratum {
  /** `column=value`; crossed columns are joined by commas. */
  readonly name: string
  readonly subjects: Int32Array
}

/** The decoded subjects of a study. Plain data, so it can be sent to a worker. */
export interface Cohort extends Predictors {
  readonly file: string
  readonly ids: ReadonlyArray<string>
  /** Each subject's row in the file. */
  readonly rows: Int32Array
  /** Empty when the condition has none. There are `1 + max(1, subtypes.length)` classes. */
  readonly subtypes: ReadonlyArray<string>
  readonly subtypeCovariates: ReadonlyArray<Column>
  readonly tests: ReadonlyArray<TestCalls>
  /** The assay model, and what it learned from the study. */
  readonly assay: { readonly choice: Choice; readonly state: unknown }
  /** The columns that the assay model decoded. Subjects who agree in all of them share a pattern. */
  readonly results: ReadonlyArray<Float64Array>
  readonly verified?: Verification | undefined
  /** Without the stratum `all`. */
  readonly strata: ReadonlyArray<Stratum>
  /** Cluster numbers from 0, with none skipped. */
  readonly cluster?: Int32Array | undefined
  readonly weight?: Float64Array | undefined
}

/** The call that trusts the tests: 1 if any of them is positive, −1 if none was done, otherwise 0. */
export const anyPositive = (tests: ReadonlyArray<TestCalls>, size: number): Int8Array => {
  const calls = new Int8Array(size).fill(-1)
  for (const test of tests) for (let j = 0; j < size; j++) calls[j] = Math.max(calls[j]!, test.calls[j]!)
  return calls
}
