import type { Interval, MetricRow, Ranking } from "./assessment.ts"
import type { ParameterRow } from "./fit.ts"

/** Something that the reader must know before trusting the answer. */
export interface Finding {
  /** A stable name for the kind of finding. */
  readonly code: string
  readonly message: string
  readonly nextStep: string
}

/** A headline figure against the truth, in all subjects. `score` is empty for the prevalence. */
export interface Figure {
  readonly score: string
  readonly metric: string
}

/** The headline figures as one error rate is set to each of a row of values. */
export interface Sweep {
  readonly parameter: string
  /** The rate's posterior mean, or the value that it is stated to have. */
  readonly current?: number | undefined
  readonly points: ReadonlyArray<{
    readonly value: number
    readonly best: string
    readonly figures: ReadonlyArray<Figure & { readonly estimate: number }>
    /** Whether the data speak strongly against this value, whatever its prior. */
    readonly ruledOut?: boolean | undefined
  }>
  /** Where the best score changes as the rate rises. */
  readonly flips: ReadonlyArray<{
    readonly value: number
    readonly from: string
    readonly to: string
    readonly ruledOut?: boolean | undefined
  }>
}

/** What the conclusion rests on. */
export interface Checks {
  /**
   * The range of each figure when a test's mistakes may follow the scores. It holds the 95% interval. Empty
   * when verified rows put that assumption to the test.
   */
  readonly ranges: ReadonlyArray<Figure & { readonly lower: number; readonly upper: number }>
  /** The best score at the far end of those ranges. */
  readonly bestIfFollowing?: string | undefined
  readonly sweeps: ReadonlyArray<Sweep>
  /**
   * The figures from the stated error rates alone, with no combiner. Empty where that cannot be done. It may
   * cover only `n` of the subjects, for whom the model's own figure is `modelled`.
   */
  readonly crossCheck: ReadonlyArray<
    Figure & Interval & { readonly n?: number | undefined; readonly modelled?: number | undefined }
  >
  /** Counts in the data, beside what the fitted model expects. */
  readonly predictive: ReadonlyArray<
    Interval & { readonly statistic: string; readonly observed: number; readonly pValue: number }
  >
}

/**
 * The analysis again, with an independent uniform prior on every sensitivity.
 *
 * @see Iversen, Parmigiani and Chen (2007), section 3.6 and Table 6.
 */
export interface UniformRerun {
  readonly parameters: ReadonlyArray<ParameterRow>
  /** Against the truth and each subtype, in all subjects. */
  readonly metrics: ReadonlyArray<MetricRow>
  /** Against the truth, in all subjects. */
  readonly ranking?: Ranking | undefined
  /** How the two runs' posterior probabilities agree, among the `n` subjects with no positive result. */
  readonly subjects: ReadonlyArray<{
    /** `truth` or a subtype's name. */
    readonly target: string
    readonly n: number
    readonly correlation: number
    /** The share whose two probabilities are within 0.05 of each other. */
    readonly close: number
  }>
  /** How each measure agrees between the two runs, across the `n` scores. */
  readonly measures: ReadonlyArray<{
    readonly metric: string
    readonly n: number
    /** NaN with fewer than three scores. */
    readonly correlation: number
    readonly largestChange: number
  }>
}
