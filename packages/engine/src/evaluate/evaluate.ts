import { Files, type Host, Workers } from "@cupel/plugin"
import { attempt, ConvergenceError, type CupelError, type Table } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { assess, chooseMeasures } from "../assess/index.ts"
import { checkFit, surveyStudy } from "../checks/check.ts"
import type { Survey } from "../checks/evidence.ts"
import { suspects } from "../checks/suspects.ts"
import { rerunUniform } from "../checks/uniform.ts"
import { loadCohort } from "../cohort/load.ts"
import { convergenceError, fitModel } from "../fit/fit.ts"
import { thin } from "../fit/posterior.ts"
import type { Sampled } from "../fit/sample.ts"
import { fingerprintPlugins } from "../plugins/fingerprints.ts"
import { loadStudy, type StudySource } from "../study/load.ts"
import { samplerSettings } from "../study/settings.ts"
import { productVersion } from "../version.ts"
import { EVALUATION_FILES, type Evaluated, evaluationFiles, fitFiles } from "./files.ts"
import { makeStopwatch } from "./stopwatch.ts"
import { placedIn } from "./stored.ts"

export interface EvaluateOptions {
  /** The folder for the output files. Without it, nothing is written. */
  readonly out?: string | undefined
  /** Overrules the study's seed. */
  readonly seed?: number | undefined
  /** The subjects, in place of the study's `data` file. */
  readonly table?: Table | undefined
  /** Sample from the prior alone. */
  readonly priorOnly?: boolean | undefined
  /** Also run the analysis with an independent uniform prior on every sensitivity, and compare the two. */
  readonly uniformPriors?: boolean | undefined
  /** Put a row for each subject in the report. */
  readonly reportSubjects?: boolean | undefined
}

/** The draws that are kept for `predict`. */
const STORED_DRAWS = 1000
export const FOLDER = { command: "evaluate" }

const giveUp = Effect.fnUntraced(function* (
  { fit, shortfalls }: Sampled,
  survey: Survey,
  out: string | undefined,
) {
  const error = convergenceError(shortfalls, survey.study)
  const where =
    out && (yield* (yield* Files).writeFolder(out, fitFiles(fit), { ...FOLDER, aside: "unconverged" }))
  return yield* new ConvergenceError({
    shortfalls: error.shortfalls,
    remedy: [
      ...suspects(survey),
      error.remedy,
      ...(where ? [`The draws and diagnostics are in ${where}.`] : []),
    ].join(" "),
  })
})

/** Fits the latent status model, and judges every score against the true status and against the tests. */
export const evaluate = Effect.fnUntraced(function* (
  source: StudySource,
  { out, seed: givenSeed, table, priorOnly, uniformPriors, reportSubjects }: EvaluateOptions = {},
): Effect.fn.Return<Evaluated, CupelError, Host> {
  const files = yield* Files
  const { timings, timed } = makeStopwatch()
  yield* (yield* Workers).warm
  const given = yield* loadStudy(source, givenSeed)
  const study = priorOnly
    ? { ...given.study, sampler: { ...samplerSettings(given.study), priorOnly } }
    : given.study
  const loaded = { ...given, study }
  const { registry, seed, locate } = loaded
  const plugins = yield* fingerprintPlugins(registry)
  const { cohort, recipe, summary, inputs, table: kept } = yield* timed("read", loadCohort(loaded, table))
  yield* locate(attempt(() => chooseMeasures(study, registry, "all")))
  const survey = yield* timed(
    "identify",
    locate(attempt(() => surveyStudy({ study, registry, seed, cohort, summary, table: kept }))),
  )
  if (out !== undefined) yield* files.checkFolder(out, EVALUATION_FILES, FOLDER)

  const sampled = yield* timed("sample", locate(fitModel(loaded, cohort)))
  if (sampled.shortfalls.length > 0) return yield* giveUp(sampled, survey, out)
  const { fitted } = sampled
  const { assessment, subjects } = yield* timed(
    "measure",
    locate(assess({ study, cohort, fitted, registry, seed })),
  )
  const results = { fit: sampled.fit, fitted, assessment, subjects }
  const checked = yield* timed("check", locate(checkFit(survey, results)))
  const uniform = uniformPriors ? yield* timed("uniform", locate(rerunUniform(survey, results))) : undefined

  const evaluation: Evaluated = {
    provenance: { productVersion, study, inputs, seed, timings },
    cohort: summary,
    fit: sampled.fit,
    assessment,
    subjects,
    ...checked,
    uniform,
    model: { study, studyFile: loaded.file, plugins, recipe, fitted: thin(fitted, STORED_DRAWS) },
  }
  if (out !== undefined) {
    const model = placedIn(out, evaluation.model, files)
    yield* files.writeFolder(
      out,
      yield* attempt(() => evaluationFiles({ ...evaluation, model }, { subjects: reportSubjects })),
      FOLDER,
    )
  }
  return evaluation
})
