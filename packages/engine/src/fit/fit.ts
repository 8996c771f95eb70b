import type { Workers } from "@cupel/plugin"
import { attempt, type Cohort, ConvergenceError, type CupelError, type Study } from "@cupel/schema"
import * as Effect from "effect/Effect"
import type { LoadedStudy } from "../study/load.ts"
import { samplerSettings } from "../study/settings.ts"
import { softLabels } from "./posterior.ts"
import { type Sampled, sample } from "./sample.ts"
import { specify } from "./specification.ts"

const SHOWN = 8

export const convergenceError = (shortfalls: ReadonlyArray<string>, study: Study): ConvergenceError =>
  new ConvergenceError({
    shortfalls:
      shortfalls.length > SHOWN
        ? [...shortfalls.slice(0, SHOWN), `and ${shortfalls.length - SHOWN} more`]
        : shortfalls,
    remedy:
      samplerSettings(study).draws === undefined
        ? "Raise sampler.maxDraws. If R-hat stays high, the data support rival answers: state more of what is known of the tests, or verify some subjects."
        : "Raise sampler.draws, or remove it to run until converged.",
  })

/** Fits the study's model to a cohort. The caller must look at `shortfalls` before using the result. */
export const fitModel = Effect.fnUntraced(function* (
  { study, registry, seed }: Pick<LoadedStudy, "study" | "registry" | "seed">,
  cohort: Cohort,
  purpose = "chain",
): Effect.fn.Return<Sampled, CupelError, Workers> {
  const { pilot } = (yield* attempt(() => registry.choose("combiners", study.combiner!, "combiner")))
    .extension
  let labels: Float64Array | undefined
  if (pilot !== undefined) {
    const { chains } = samplerSettings(study)
    const first = yield* fitModel(
      { study: { ...study, combiner: pilot, sampler: { chains } }, registry, seed },
      cohort,
      "pilot",
    )
    if (first.shortfalls.length > 0) return first
    labels = yield* attempt(() => softLabels(first.fitted, cohort, registry))
  }
  const training = { seed, softLabels: labels }
  const specification = yield* attempt(() => specify(cohort, study.combiner!, training, registry))
  // Workers have no use for the ids, which are slow to copy.
  return yield* sample({ study, cohort: { ...cohort, ids: [] }, specification, training }, purpose, registry)
})
