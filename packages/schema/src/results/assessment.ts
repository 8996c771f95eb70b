/** An estimate with its 95% interval. NaN stands for undefined. */
export interface Interval {
  readonly estimate: number
  readonly lower: number
  readonly upper: number
}

export interface MetricRow extends Interval {
  /** Empty for a figure that belongs to no score, such as the prevalence or its baseline. */
  readonly score: string
  /** `all` or `column=value`. */
  readonly stratum: string
  /** `truth`, `test` or a subtype's name. */
  readonly target: string
  readonly metric: string
  readonly n: number
  /** Under `truth` and `test`: the one subtype that the score predicts, and is judged against. */
  readonly predicts?: string | undefined
  /** Why the figure is undefined, or why it needs care. */
  readonly note?: string | undefined
}

/** `score` minus `versus`, on the subjects who have both. */
export interface DifferenceRow extends MetricRow {
  readonly versus: string
}

export interface RankedScore extends Interval {
  readonly score: string
  /** The subjects that the estimate is for. Each pair of scores is compared on those it shares. */
  readonly n?: number | undefined
  readonly probabilityBest: number
  /** The scores that it beats with an interval for the paired difference that excludes 0. */
  readonly clearlyBeats: ReadonlyArray<string>
}

/** The scores of one stratum against one target, best first. */
export interface Ranking {
  readonly stratum: string
  readonly target: string
  readonly metric: string
  readonly scores: ReadonlyArray<RankedScore>
}

/** The curves of one score, thinned so that their size does not grow with the cohort. */
export interface Curves {
  readonly score: string
  readonly stratum: string
  readonly target: string
  /** As in {@link MetricRow}. */
  readonly predicts?: string | undefined
  /** The share affected in each decile of the score. */
  readonly deciles: ReadonlyArray<Interval & { readonly meanScore: number; readonly n: number }>
  readonly roc: ReadonlyArray<{
    readonly threshold: number
    readonly falsePositiveRate: number
    readonly truePositiveRate: number
  }>
  /** The CORP (isotonic) reliability curve. */
  readonly reliability: ReadonlyArray<{ readonly score: number; readonly observed: number }>
  /** What treating at or above each threshold achieves, from 0.01 to 0.99. */
  readonly decisions: ReadonlyArray<{
    readonly threshold: number
    readonly netBenefit: number
    readonly netBenefitTreatAll: number
    readonly sensitivity: number
    readonly specificity: number
    readonly positivePredictiveValue: number
    readonly negativePredictiveValue: number
  }>
}

/** How a measure is shown and compared. */
export interface MeasureInfo {
  readonly metric: string
  readonly label: string
  /** Which way is better, or the ideal value. */
  readonly better: "lower" | "higher" | number
}

/** The odds ratio of the imputed status for one unit more of a covariate. */
export interface OddsRatio extends Interval {
  readonly covariate: string
  readonly target: string
  readonly n?: number | undefined
  /** Why it is undefined. */
  readonly note?: string | undefined
}

/** How the scores fare. */
export interface Assessment {
  readonly measures: ReadonlyArray<MeasureInfo>
  readonly metrics: ReadonlyArray<MetricRow>
  readonly differences: ReadonlyArray<DifferenceRow>
  readonly rankings: ReadonlyArray<Ranking>
  readonly curves: ReadonlyArray<Curves>
  readonly oddsRatios: ReadonlyArray<OddsRatio>
  /** Whether the figures against the truth were corrected by known verification probabilities. */
  readonly designCorrected: boolean
}
