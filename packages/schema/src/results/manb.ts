import type { Interval } from "./assessment.ts"

/** How one model's out-of-fold probabilities of one class fare. */
export interface ManbClassResult {
  /** The class that is predicted, against all others. With two classes, only the second is reported. */
  readonly class: string
  /** With DeLong's interval. */
  readonly auc: Interval
  readonly hosmerLemeshow: { readonly statistic: number; readonly degrees: number; readonly pValue: number }
  /** Thinned, so that its size does not grow with the cohort. */
  readonly roc: ReadonlyArray<{ readonly falsePositiveRate: number; readonly truePositiveRate: number }>
  /** The share in the class, in each bin of the predicted probability. */
  readonly calibration: ReadonlyArray<{
    readonly predicted: number
    readonly observed: number
    readonly n: number
  }>
}

export interface ManbModelResult {
  /** `manb` or `naive_bayes`. */
  readonly model: string
  readonly label: string
  readonly logLoss: number
  readonly classes: ReadonlyArray<ManbClassResult>
}

/** A feature's posterior probability of an arc from the class, given every subject. */
export interface ManbArc {
  readonly feature: string
  /** Absent for a column of a table; `position` is then the column's number. */
  readonly chromosome?: string | undefined
  readonly position: number
  readonly probability: number
  /** log₁₀ of the posterior odds, which still tells features apart where the probability rounds to 0 or 1. */
  readonly log10Odds: number
}

/** What `cupel manb cv` finds. */
export interface ManbCrossValidation {
  readonly productVersion: string
  readonly data: ReadonlyArray<string>
  /** The flags that give this result, besides the seed, quoted for a shell. */
  readonly flags: ReadonlyArray<string>
  readonly seed: number
  readonly folds: number
  /** Whether MANB is the chapter's, without linked blocks or recalibration. */
  readonly classic: boolean
  readonly features: number
  readonly classes: ReadonlyArray<{ readonly name: string; readonly n: number }>
  /** MANB, then naive Bayes. */
  readonly models: ReadonlyArray<ManbModelResult>
  /** The log loss of giving everyone the training folds' class shares. */
  readonly guessingLogLoss: number
  /** MANB's AUC minus that of naive Bayes, with DeLong's paired test. */
  readonly aucDifferences: ReadonlyArray<Interval & { readonly class: string; readonly pValue: number }>
  /** In genome order: the strongest features and an even sample of the rest, 5,000 at most. */
  readonly arcs: ReadonlyArray<ManbArc>
  readonly times: ReadonlyArray<{ readonly stage: string; readonly seconds: number }>
  /** What was left out or assumed, a sentence each. */
  readonly notes: ReadonlyArray<string>
}
