import { summarise } from "@cupel/diagnostics"
import { layoutOf, reportingOf } from "@cupel/likelihood"
import type { StreamKey } from "@cupel/numerics"
import { defineJob } from "@cupel/plugin"
import type { Cohort, Study } from "@cupel/schema"
import { type Chain, openSampling } from "./chain.ts"
import { buildModel, type Specification, type TrainingNotes } from "./specification.ts"

export interface SampleSetup {
  readonly study: Study
  readonly cohort: Cohort
  readonly specification: Specification
  readonly training: TrainingNotes
}

export const sampleJob = defineJob({
  name: "fit/sample",
  open: ({ study, cohort, specification, training }: SampleSetup, { registry }) => {
    const model = buildModel(specification, cohort, training, registry)
    const sampling = openSampling(model, cohort, study, registry)
    const { parameters, size, subtypesAt, simplex } = layoutOf(model)
    const reporting = reportingOf(model)
    const { names } = reporting
    const outline = {
      names,
      sampler: sampling.sampler,
      cost: sampling.cost,
      simplex,
      firstWeight: parameters.length,
    }
    const rates = parameters.slice(0, subtypesAt)

    return {
      begin: (key: StreamKey) => ({ chain: sampling.begin(key), outline: { ...outline, rates } }),
      confer: sampling.confer,
      adapt: sampling.adapt,
      /** `reported` holds the stretch as the user sees it, one parameter after another. */
      advance: ({ chain, draws }: { readonly chain: Chain; readonly draws: number }) => {
        const stretch = sampling.advance(chain, draws)
        const reported = new Float64Array(draws * names.length)
        const row = new Float64Array(names.length)
        for (let draw = 0; draw < draws; draw++) {
          reporting.values(stretch.positions.subarray(draw * size, (draw + 1) * size), row)
          for (let p = 0; p < row.length; p++) reported[p * draws + draw] = row[p]!
        }
        return { ...stretch, reported }
      },
      summarise: (chains: ReadonlyArray<Float64Array>) => summarise(chains),
    }
  },
})

export type SampleTasks = Awaited<ReturnType<typeof sampleJob.open>>
/** What the calling thread needs to know of a model that only the workers hold. */
export type Outline = ReturnType<SampleTasks["begin"]>["outline"]
