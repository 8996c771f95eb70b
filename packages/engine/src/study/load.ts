import type { Files, Registry } from "@cupel/plugin"
import { attempt, type CupelError, decodeInput, inputError, STUDY_VERSION, Study } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { fingerprintPlugins } from "../plugins/fingerprints.ts"
import { loadRegistry } from "../plugins/load.ts"
import { type Document, givenDocument, isMapping, readDocument, refuseNewer } from "./document.ts"
import { samplerSettings } from "./settings.ts"

/** The path of a study file, or a study itself, whose paths are then relative to the working folder. */
export type StudySource = string | Study

export interface LoadedStudy extends Omit<Document, "value"> {
  /** With its defaults filled in. */
  readonly study: Study
  /** What the study's paths are relative to. */
  readonly file: string
  readonly registry: Registry
  readonly seed: number
}

const decodeStudy = (value: unknown, file: string | undefined): Study => {
  if (!isMapping(value))
    throw inputError({
      file,
      cause: "This is not a study: it has no keys such as data and tests.",
      remedy: "To draft a study from a table, run cupel init TABLE.",
    })
  refuseNewer(value, "study", STUDY_VERSION)
  return decodeInput(Study, value, {})
}

const withDefaults = (study: Study, seed: number | undefined): Study => {
  const sampler = samplerSettings(study)
  return {
    version: STUDY_VERSION,
    ...study,
    rankBy: study.rankBy ?? "brier",
    assay: study.assay ?? "independent",
    combiner: study.combiner ?? "flexible",
    sampler: { chains: 4, ...sampler, seed: seed ?? sampler.seed ?? 1 },
  }
}

/** Reads and checks a study, and loads its plugins. `seed` overrules the study's own. */
export const loadStudy = Effect.fnUntraced(function* (
  source: StudySource,
  seed?: number,
): Effect.fn.Return<LoadedStudy, CupelError, Files> {
  const path = typeof source === "string" ? source : undefined
  const { value, inputs, locate } =
    path === undefined ? givenDocument(source) : yield* readDocument(path, "study")
  const study = withDefaults(yield* locate(attempt(() => decodeStudy(value, path))), seed)
  const file = path ?? "study.yaml"
  const registry = yield* locate(loadRegistry(study.plugins ?? [], file))
  const read = [...inputs, ...(yield* fingerprintPlugins(registry))]
  return { study, file, registry, seed: samplerSettings(study).seed!, inputs: read, locate }
})
