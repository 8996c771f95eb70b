import type { Study } from "../study.ts"
import type { Assessment } from "./assessment.ts"
import type { Checks, Finding, UniformRerun } from "./checks.ts"
import type { Fit } from "./fit.ts"

/** What is needed to run an analysis again. */
export interface Provenance {
  readonly productVersion: string
  /** The study, with its defaults filled in. */
  readonly study: Study
  readonly inputs: ReadonlyArray<{ readonly file: string; readonly sha256: string }>
  readonly seed: number
  /** Seconds for each stage. */
  readonly timings: Readonly<Record<string, number>>
}

/** Who was analysed. */
export interface CohortSummary {
  /** The rows that were read, then a step for each exclusion rule. */
  readonly flow: ReadonlyArray<{
    readonly step: string
    readonly excluded: number
    readonly remaining: number
  }>
  readonly subjects: number
  readonly tested: number
  readonly positive: number
  readonly verified: number
  readonly subtypes: ReadonlyArray<string>
  /** `clipped` counts the values so near 0 or 1 that they are moved in before taking a logit or a log. */
  readonly scores: ReadonlyArray<{
    readonly name: string
    readonly predicts?: string | undefined
    readonly missing: number
    readonly clipped: number
  }>
  readonly covariates: ReadonlyArray<{ readonly name: string; readonly missing: number }>
}

/** Posterior means for each subject. */
export interface Subjects {
  readonly ids: ReadonlyArray<string>
  /** The combined score. */
  readonly risk: Float64Array
  /** The probability of the condition, given the results too. */
  readonly posterior: Float64Array
  /** The same for each subtype. */
  readonly subtypes: ReadonlyArray<{ readonly name: string; readonly posterior: Float64Array }>
  readonly weight?: Float64Array | undefined
  readonly verified?:
    | {
        /** "0", "1" or a subtype's name; "" where not verified. */
        readonly status: ReadonlyArray<string>
        readonly probability?: Float64Array | undefined
        /** The posterior without the subject's own verified status. */
        readonly modelled: Float64Array
      }
    | undefined
}

/** Everything that `evaluate` finds. */
export interface Evaluation {
  readonly provenance: Provenance
  readonly cohort: CohortSummary
  readonly fit: Fit
  readonly assessment: Assessment
  readonly subjects: Subjects
  readonly checks?: Checks | undefined
  readonly findings: ReadonlyArray<Finding>
  /** Present when the rerun under uniform priors was asked for. */
  readonly uniform?: UniformRerun | undefined
}
