import type { Interval } from "./assessment.ts"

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
  readonly points: ReadonlyArray<{
    readonly value: number
    readonly best: string
    readonly figures: ReadonlyArray<Figure & { readonly estimate: number }>
  }>
  /** Where the best score changes as the rate rises. */
  readonly flips: ReadonlyArray<{ readonly value: number; readonly from: string; readonly to: string }>
}

/** What the conclusion rests on. */
export interface Checks {
  /** The range of each figure when a test's mistakes may follow the scores. Empty with verified rows. */
  readonly ranges: ReadonlyArray<Figure & { readonly lower: number; readonly upper: number }>
  readonly sweeps: ReadonlyArray<Sweep>
  /** The figures from the stated error rates alone, with no combiner. Empty where that cannot be done. */
  readonly crossCheck: ReadonlyArray<Figure & Interval>
  /** Counts in the data, beside what the fitted model expects. */
  readonly predictive: ReadonlyArray<
    Interval & { readonly statistic: string; readonly observed: number; readonly pValue: number }
  >
}
