import { Files, type Registry } from "@cupel/plugin"
import {
  attempt,
  type CupelError,
  decodeInput,
  InputError,
  inputError,
  type Problem,
  type Provenance,
  STUDY_VERSION,
  Study,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import { fingerprintPlugins } from "../plugins/fingerprints.ts"
import { loadRegistry } from "../plugins/load.ts"
import { fingerprint } from "./fingerprint.ts"
import { samplerSettings } from "./settings.ts"

/** The path of a study file, or a study itself, whose paths are then relative to the working folder. */
export type StudySource = string | Study

export interface LoadedStudy {
  /** With its defaults filled in. */
  readonly study: Study
  /** What the study's paths are relative to. */
  readonly file: string
  readonly registry: Registry
  readonly seed: number
  readonly inputs: Provenance["inputs"]
  /** Gives the study's file and line to each problem that names only a key. */
  readonly locate: <A, R>(effect: Effect.Effect<A, CupelError, R>) => Effect.Effect<A, CupelError, R>
}

const MOST_BYTES = 1 << 20

export const readStudyFile = Effect.fnUntraced(function* (file: string) {
  const source = yield* (yield* Files).open(file)
  if (source.size > MOST_BYTES) {
    return yield* inputError({
      file,
      cause: "A study file may be at most 1 MB.",
      remedy: "Give the study, not the data.",
    })
  }
  return yield* attempt(async () => {
    const [{ parseYaml }, bytes] = await Promise.all([import("./yaml.ts"), source.read(0, source.size)])
    return { ...parseYaml(bytes, file), inputs: [await fingerprint(source)] }
  })
}, Effect.scoped)

const decodeStudy = (value: unknown, file: string | undefined): Study => {
  const version = (value as { version?: unknown } | null)?.version
  if (typeof version === "number" && version > STUDY_VERSION) {
    const cause = `This study is in format ${version}, and this cupel reads up to format ${STUDY_VERSION}.`
    throw inputError({ key: "version", cause, remedy: "Upgrade cupel." })
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value))
    return decodeInput(Study, value, {})
  throw inputError({
    file,
    cause: "This is not a study: it has no keys such as data and tests.",
    remedy: "To draft a study from a table, run cupel init TABLE.",
  })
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
  const { value, lineOf, inputs } =
    path === undefined ? { value: source, lineOf: undefined, inputs: [] } : yield* readStudyFile(path)
  const place = (problem: Problem): Problem =>
    problem.key && !problem.file ? { ...problem, file: path, row: lineOf?.(problem.key) } : problem
  const locate: LoadedStudy["locate"] = (effect) =>
    Effect.mapError(effect, (error) =>
      error instanceof InputError ? inputError(...error.problems.map(place)) : error,
    )
  const study = withDefaults(yield* locate(attempt(() => decodeStudy(value, path))), seed)
  const file = path ?? "study.yaml"
  const registry = yield* locate(loadRegistry(study.plugins ?? [], file))
  const read = [...inputs, ...(yield* fingerprintPlugins(registry))]
  return { study, file, registry, seed: samplerSettings(study).seed!, inputs: read, locate }
})
