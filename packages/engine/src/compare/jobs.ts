import { defineJob } from "@cupel/plugin"
import type { Choice, Cohort, Study } from "@cupel/schema"
import { subsetCohort } from "../cohort/subset.ts"
import { fitFold } from "./fold-fit.ts"
import { splitAt } from "./folds.ts"

export interface FoldsSetup {
  readonly study: Study
  readonly cohort: Cohort
  readonly seed: number
  readonly combiners: ReadonlyArray<Choice>
  readonly folds: number
  readonly foldOf: Int32Array
}

export interface FoldInput {
  readonly fold: number
  /** In the place of each score that is trained on the cohort: its values when trained without this fold. */
  readonly retrained: ReadonlyArray<Float64Array | undefined>
}

export const foldsJob = defineJob({
  name: "compare/folds",
  open: ({ cohort, combiners, foldOf, ...shared }: FoldsSetup, { registry }) => ({
    fit: ({ fold, retrained }: FoldInput) => {
      const scores = cohort.scores.map((score, i) => ({ ...score, values: retrained[i] ?? score.values }))
      const { training, heldOut } = splitAt(foldOf, fold)
      const only = (subjects: Int32Array) => subsetCohort({ ...cohort, scores }, subjects)
      return fitFold(
        { ...shared, registry, fold, training: only(training), heldOut: only(heldOut) },
        combiners,
      )
    },
  }),
})
