import type { Model } from "@cupel/likelihood"
import { sum } from "@cupel/numerics"
import {
  type ColumnProfile,
  filledNames,
  fillGaps,
  profileColumn,
  type Registry,
  type Training,
} from "@cupel/plugin"
import type { Choice, Cohort } from "@cupel/schema"

/** What a model learned from its subjects before any sampling. It is JSON. */
export interface Specification {
  readonly combiner: { readonly choice: Choice; readonly state: unknown }
  readonly subtypeCovariates: ReadonlyArray<ColumnProfile>
}

/** What a combiner is told of its training subjects, besides their scores. */
export type TrainingNotes = Pick<Training, "seed" | "softLabels">

const trainingOf = ({ size, scores, covariates, cluster }: Cohort, notes: TrainingNotes): Training => ({
  size,
  scores,
  covariates,
  cluster,
  ...notes,
})

export const specify = (
  cohort: Cohort,
  choice: Choice,
  notes: TrainingNotes,
  registry: Registry,
): Specification => {
  const { extension, options } = registry.choose("combiners", choice, "combiner")
  return {
    combiner: { choice, state: extension.prepare(trainingOf(cohort, notes), options) },
    subtypeCovariates: cohort.subtypeCovariates.map(profileColumn),
  }
}

/** Sampling weights, scaled to sum to Kish's effective size so that they do not overstate the evidence. */
const likelihoodWeights = (weights: Float64Array): Float64Array => {
  const scale = sum(weights) / sum(weights.map((weight) => weight * weight))
  return weights.map((weight) => weight * scale)
}

/** Binds a specification to subjects. `notes` are given only when they are the subjects that it learned from. */
export const buildModel = (
  { combiner, subtypeCovariates }: Specification,
  cohort: Cohort,
  notes: TrainingNotes | undefined,
  registry: Registry,
): Model => {
  const { extension } = registry.choose("combiners", combiner.choice, "combiner")
  const names = filledNames(subtypeCovariates)
  return {
    size: cohort.size,
    assay: registry.choose("assays", cohort.assay.choice, "assay").extension,
    assayState: cohort.assay.state,
    results: cohort.results,
    structure: extension.structure(combiner.state),
    design: extension.design(combiner.state, cohort, notes && trainingOf(cohort, notes)),
    subtypes: cohort.subtypes,
    subtypeDesign: fillGaps(subtypeCovariates, cohort.subtypeCovariates).map((values, m) => ({
      name: names[m]!,
      values,
    })),
    verified: cohort.verified?.status,
    weight: cohort.weight && likelihoodWeights(cohort.weight),
  }
}
