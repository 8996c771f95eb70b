import type { Interval } from "./assessment.ts"
import type { Finding } from "./checks.ts"
import type { Provenance } from "./evaluation.ts"

/**
 * What held-out predictions are judged against. Under `test`, the prediction is the chance of a positive
 * result, which is the risk passed through the fitted error rates. Under `truth`, it is the risk itself.
 */
export type ComparisonTarget = "test" | "truth"

/** An estimate with its standard error, and a 95% interval. */
export interface Estimated extends Interval {
  readonly se: number
}

/** A point of an ROC curve. */
export interface RocPoint {
  readonly falsePositiveRate: number
  readonly truePositiveRate: number
}

/** How one combiner's held-out predictions fare against one target. */
export interface HeldOutAccuracy {
  readonly target: ComparisonTarget
  readonly n: number
  readonly rmse: Estimated
  /** The mean prediction less the mean outcome. */
  readonly bias: Estimated
  readonly auc: Estimated
  /** The AUC that these predictions would have if they were perfectly calibrated. */
  readonly calibratedAuc: number
  /** The errors' analysis of variance by decile of the prediction. A ratio far above 1 is miscalibration. */
  readonly anova: { readonly modelMeanSquare: number; readonly residualMeanSquare: number }
  readonly deciles: ReadonlyArray<{
    readonly predicted: number
    readonly observed: number
    readonly n: number
  }>
  /** Both are thinned. @see Iversen, Parmigiani and Chen (2007), Figure 1. */
  readonly roc: ReadonlyArray<RocPoint>
  readonly calibratedRoc: ReadonlyArray<RocPoint>
}

export interface ComparedCombiner {
  /** Its name, followed by any options, as in `linear(select=false)`. */
  readonly combiner: string
  /** The log predictive density of the held-out results and verified statuses, summed. Higher is better. */
  readonly logDensity: Estimated
  /** The same, less that of the best combiner, with the paired standard error. All 0 for the best. */
  readonly behindBest: Estimated
  /** The mean held-out risk: the prevalence that this combiner implies. */
  readonly meanRisk: number
  /** One for each of the comparison's `targets`, in that order. */
  readonly accuracy: ReadonlyArray<HeldOutAccuracy>
  /** The worst over all folds, and over the quantities that were watched in each. */
  readonly rhat: number
  readonly essBulk: number
}

/** `combiner` less `versus`, on the same subjects. Each pair is listed once, the better combiner first. */
export interface CombinerDifference extends Estimated {
  readonly combiner: string
  readonly versus: string
  /** Empty for `log_density`. */
  readonly target: ComparisonTarget | ""
  readonly metric: "log_density" | "rmse" | "bias" | "auc"
}

/** What `cupel compare` finds. */
export interface Comparison {
  readonly provenance: Provenance
  readonly folds: number
  /** The subjects who were compared on, and how many the study has. */
  readonly subjects: number
  readonly cohortSize: number
  /** The rule that chose the subset, in words. */
  readonly subset?: string | undefined
  /** The number of clusters, where they were kept together. */
  readonly clusters?: number | undefined
  /** Whether each result was taken to be the true status, as in the paper's section 3.3. */
  readonly equated: boolean
  /** The flags that give this comparison, quoted for a shell. */
  readonly flags: ReadonlyArray<string>
  /** Each target, with a sentence on what was set against what. */
  readonly targets: ReadonlyArray<{ readonly target: ComparisonTarget; readonly description: string }>
  /** The answer, in a sentence or two. */
  readonly verdict: string
  /** Best first, by `logDensity`. */
  readonly combiners: ReadonlyArray<ComparedCombiner>
  readonly differences: ReadonlyArray<CombinerDifference>
  readonly findings: ReadonlyArray<Finding>
}
