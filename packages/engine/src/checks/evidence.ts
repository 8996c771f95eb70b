import type { Model } from "@cupel/likelihood"
import type { Registry } from "@cupel/plugin"
import type {
  Assessment,
  Cohort,
  CohortSummary,
  Figure,
  Fit,
  MetricRow,
  Study,
  Subjects,
  Table,
} from "@cupel/schema"
import type { Headline } from "../assess/headline.ts"
import type { Fitted } from "../fit/posterior.ts"
import type { Identification } from "./identify.ts"
import type { FreedRates } from "./rates.ts"
import type { Testing } from "./testing.ts"

/** A study and its subjects. */
export interface Inputs {
  readonly study: Study
  readonly registry: Registry
  readonly seed: number
  readonly cohort: Cohort
  readonly summary: CohortSummary
  readonly table: Table
}

/** What can be said of a study before any sampling. */
export interface Survey extends Inputs {
  readonly freed: FreedRates
  readonly testing: Testing
  readonly identification: Identification
}

/** What the fit gave. */
export interface Results {
  readonly fit: Fit
  readonly fitted: Fitted
  readonly assessment: Assessment
  readonly subjects: Subjects
}

/** All that a check may look at. */
export interface Evidence extends Survey, Results {
  readonly model: Model
  headline(statuses: Float64Array): Headline
}

/** A figure against the truth, in all subjects. */
export const overall = ({ metrics }: Assessment, score: string, metric: string): MetricRow | undefined =>
  metrics.find(
    (row) => row.score === score && row.metric === metric && row.target === "truth" && row.stratum === "all",
  )

/** The prevalence, then each score's figures, in an order that does not depend on the ranking. */
export const headlineFigures = ({
  prevalence,
  rankBy,
  scores,
}: Headline): Array<Figure & { readonly estimate: number }> => [
  { score: "", metric: "prevalence", estimate: prevalence },
  ...scores
    .toSorted((a, b) => (a.score < b.score ? -1 : 1))
    .flatMap(({ score, value, brier, auc }) =>
      Object.entries({ [rankBy]: value, brier, auc }).map(([metric, estimate]) => ({
        score,
        metric,
        estimate,
      })),
    ),
]
