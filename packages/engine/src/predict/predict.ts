import { layoutOf } from "@cupel/likelihood"
import { Files, type Host, Progress, type Registry, Workers } from "@cupel/plugin"
import {
  attempt,
  type Cohort,
  type CupelError,
  inputError,
  type ScoreEntry,
  type Study,
  type Table,
  type TableOptions,
  tableOptionsOf,
} from "@cupel/schema"
import { writeCsv } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { anyClass } from "../assess/impute.ts"
import { subtypesOf } from "../cohort/roles.ts"
import { scoreEntries } from "../cohort/scores.ts"
import { subsetCohort } from "../cohort/subset.ts"
import { readModel, type StoredModel } from "../evaluate/stored.ts"
import type { Fitted } from "../fit/posterior.ts"
import { buildModel } from "../fit/specification.ts"
import { requireSamePlugins } from "../plugins/fingerprints.ts"
import { loadRegistry } from "../plugins/load.ts"
import { samplerSettings } from "../study/settings.ts"
import { predictJob } from "./jobs.ts"
import { decodeNewcomers, type Newcomers } from "./newcomers.ts"
import { notesOn } from "./notes.ts"
import { readNewcomers } from "./read.ts"

export interface PredictOptions extends TableOptions {
  /** The CSV file to write. Without it, nothing is written. */
  readonly out?: string | undefined
  /** Where the study file is now, if it has moved apart from the output folder. Its plugins are found from there. */
  readonly study?: string | undefined
  /** The new subjects' genotype files, in place of the study's, for each score model that reads some. */
  readonly genotypes?: ReadonlyArray<string> | undefined
  /** Predict the subjects whom the study's exclusion rules would set aside, too. */
  readonly everyone?: boolean | undefined
}

/** A value for each row of the table, NaN where there is none. */
export interface Predicted {
  readonly ids: ReadonlyArray<string>
  /** The posterior mean of the combined score, and its 95% interval. */
  readonly risk: Float64Array
  readonly lower: Float64Array
  readonly upper: Float64Array
  /** The probability of the condition given the results too, when the table has a column of them. */
  readonly posterior?: Float64Array | undefined
  /** The same for each subtype. */
  readonly subtypes: ReadonlyArray<{ readonly name: string; readonly posterior: Float64Array }>
  /** Why a subject's figures are missing, and which values the subject lacks, or "". */
  readonly remarks: ReadonlyArray<string>
  /** What was assumed or left out, a sentence each. */
  readonly notes: ReadonlyArray<string>
}

const EARLIER = /^id,risk,lower,upper[,\r\n]/
/** Subjects in one task. All of their draws stay in the cache while the intervals are found. */
const CHUNK = 256
/** Chunks are cut as they are needed, this many at a time, and one such batch does not repay a worker's start. */
const BATCH = 64

const IMPOSSIBLE = "The model gives these results zero probability."

const refuseChanged = (fitted: Fitted, cohort: Cohort, registry: Registry): void => {
  const { size } = layoutOf(buildModel(fitted.specification, subsetCohort(cohort, [0]), undefined, registry))
  if (size * fitted.draws === fitted.positions.length) return
  throw inputError({
    cause: `The model was fitted with ${fitted.positions.length / fitted.draws} parameters, but its plugins now declare ${size}.`,
    remedy: "Restore the plugins as they were, or rerun cupel evaluate.",
  })
}

/** The job's columns, over the whole table. */
const applyModel = Effect.fnUntraced(function* (
  { ids, groups }: Newcomers,
  fitted: Fitted,
  classes: number,
  registry: Registry,
) {
  const progress = yield* Progress
  const inline = ids.length <= CHUNK * BATCH
  const team = yield* (yield* Workers).start(predictJob, fitted, { registry, inline })
  const columns = Array.from({ length: 3 + classes }, () => new Float64Array(ids.length).fill(Number.NaN))
  for (const { places, cohort } of groups) {
    yield* attempt(() => refuseChanged(fitted, cohort, registry))
    const run = (from: number, length: number, limit: number) =>
      Int32Array.from({ length: Math.min(length, limit - from) }, (_, i) => from + i)
    for (let from = 0; from < cohort.size; from += CHUNK * BATCH) {
      progress({ stage: "Predicting", fraction: from / cohort.size })
      const batch = subsetCohort(cohort, run(from, CHUNK * BATCH, cohort.size))
      const chunks = Array.from({ length: Math.ceil(batch.size / CHUNK) }, (_, c) =>
        subsetCohort(batch, run(c * CHUNK, CHUNK, batch.size)),
      )
      yield* team.forEach("predict", chunks, (output, c) => {
        for (const [k, values] of output.entries()) {
          for (let i = 0; i < values.length; i++) columns[k]![places[from + c * CHUNK + i]!] = values[i]!
        }
      })
    }
  }
  return columns
}, Effect.scoped)

const predictedCsv = ({ ids, risk, lower, upper, posterior, subtypes, remarks }: Predicted) =>
  writeCsv([
    ["id", ids],
    ["risk", risk],
    ["lower", lower],
    ["upper", upper],
    ...(posterior ? [["posterior", posterior] as const] : []),
    ...subtypes.map(({ name, posterior }) => [`posterior_${name}`, posterior] as const),
    ...(remarks.some(Boolean) ? [["note", remarks] as const] : []),
  ])

const withGenotypes = (study: Study, genotypes: ReadonlyArray<string>): Study => {
  const reads = ({ model }: ScoreEntry) => typeof model === "object" && "genotypes" in model
  const entries = scoreEntries(study)
  if (!entries.some(reads)) {
    const cause = "No score of this study is computed from genotypes."
    throw inputError({ key: "--genotypes", cause, remedy: "Leave it out." })
  }
  const moved = (entry: ScoreEntry) => ({
    ...entry,
    model: { ...(entry.model as { name: string }), genotypes },
  })
  return { ...study, scores: entries.map((entry) => (reads(entry) ? moved(entry) : entry)) }
}

/**
 * Applies a fitted model to new subjects: the paper's composite score. `model` is the folder that `evaluate`
 * wrote, or the `model` that it returned.
 */
export const predict = Effect.fnUntraced(function* (
  model: string | StoredModel,
  subjects: string | Table,
  options: PredictOptions = {},
): Effect.fn.Return<Predicted, CupelError, Host> {
  const files = yield* Files
  const stored = typeof model === "string" ? yield* readModel(model) : model
  const file = options.study ?? stored.studyFile
  const genotypes = options.genotypes?.map((path) => files.relative?.(file, path) ?? path)
  const rules = options.everyone ? { ...stored.study, exclude: [] } : stored.study
  const study = genotypes ? yield* attempt(() => withGenotypes(rules, genotypes)) : rules
  const registry = yield* loadRegistry(study.plugins ?? [], file)
  yield* requireSamePlugins(registry, stored.plugins ?? [])
  const context = { study, file, registry, seed: samplerSettings(study).seed! }
  const decode = (table: Table) => decodeNewcomers(context, stored.recipe, table)
  const newcomers = yield* typeof subjects === "string"
    ? readNewcomers(subjects, study, tableOptionsOf(options), decode)
    : decode(subjects)
  if (options.out !== undefined) yield* files.checkFile(options.out, EARLIER)

  const { ids, informed } = newcomers
  const names = subtypesOf(study)
  const [risk, lower, upper, ...classes] = yield* applyModel(
    newcomers,
    stored.fitted,
    names.length || 1,
    registry,
  )
  const byClass = new Float64Array(ids.length * classes.length)
  for (const [k, values] of classes.entries()) {
    for (const [j, reason] of newcomers.reasons.entries()) if (reason) values[j] = Number.NaN
    byClass.set(values, k * ids.length)
  }
  const posterior = anyClass(byClass, ids.length)
  const reasons = newcomers.reasons.map(
    (reason, j) => reason || (Number.isNaN(posterior[j]) ? IMPOSSIBLE : ""),
  )
  const predicted: Predicted = {
    ids,
    risk: risk!,
    lower: lower!,
    upper: upper!,
    posterior: informed ? posterior : undefined,
    subtypes: informed ? names.map((name, k) => ({ name, posterior: classes[k]! })) : [],
    ...notesOn(newcomers, study, reasons, risk!),
  }
  if (options.out !== undefined) yield* files.writeFile(options.out, predictedCsv(predicted), EARLIER)
  return predicted
})
