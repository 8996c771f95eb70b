// What the page can ask for. A task keeps nothing, so the worker may be ended at any time.
import * as engine from "@cupel/engine"
import { type Content, type ProgressUpdate, Workers } from "@cupel/plugin"
import { attempt, decodeInput, type Evaluation, TableOptions } from "@cupel/schema"
import { readTable } from "@cupel/tables"
import * as Effect from "effect/Effect"
import type { Draft } from "../evaluate/draft.ts"
import { type GenomeJob, optionsOf } from "../genome/job.ts"
import { baseName, type Folder, fileOf, openShared } from "./files.ts"
import { run } from "./run.ts"
import { suggest } from "./suggest.ts"

type OnProgress = (update: ProgressUpdate) => void

/** An evaluation without what grows with the cohort. */
export type Summary = Omit<Evaluation, "subjects">

const folderOf = (files: ReadonlyArray<File>, prefix = ""): Folder =>
  new Map(files.map((file) => [prefix + file.name, file]))

const filesOf = (contents: Readonly<Record<string, Content>>): Array<File> =>
  Object.entries(contents).map(([name, content]) => fileOf(name, content))

const yaml = async (draft: Draft): Promise<string> => {
  const stated = Object.entries(draft).filter(([, value]) => !Array.isArray(value) || value.length > 0)
  return (await import("yaml")).stringify(Object.fromEntries(stated), { aliasDuplicateObjects: false })
}

export const studyFile = (draft: Draft, name: string) =>
  run(attempt(async () => fileOf(name, await yaml(draft))))

export const readStudy = (file: File) =>
  run(
    engine
      .loadStudy(file.name)
      .pipe(Effect.map(({ study }): Draft => ({ ...study, data: baseName(study.data) }))),
    folderOf([file]),
  )

/** Reads a table, and starts the threads while the user looks it over. */
export const inspect = (file: File, options: TableOptions) =>
  run(
    Effect.gen(function* () {
      yield* (yield* Workers).warm
      return yield* attempt(async () =>
        suggest(await readTable(await openShared(file), decodeInput(TableOptions, options, {}))),
      )
    }),
    folderOf([file]),
  )

export const example = () =>
  run(
    attempt(() => {
      const { study, cohort } = engine.demoStudy()
      return [fileOf("example.yaml", study), fileOf("cohort.csv", cohort)]
    }),
  )

/** Runs the very file that the user can download, so that the command line gives the same numbers. */
export const evaluate = (study: File, inputs: ReadonlyArray<File>, onProgress: OnProgress) =>
  run(
    Effect.gen(function* () {
      const evaluation = yield* engine.evaluate(study.name)
      const contents = yield* attempt(() => engine.evaluationFiles(evaluation))
      const { subjects, model, ...summary } = evaluation
      return {
        summary: summary as Summary,
        outputs: filesOf(contents),
      }
    }),
    folderOf([...inputs, study]),
    onProgress,
  )

export const zip = (name: string, files: ReadonlyArray<File>) =>
  run(
    attempt(async () => {
      const entries = await Promise.all(
        files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]),
      )
      return fileOf(name, (await import("fflate")).zipSync(Object.fromEntries(entries), { level: 1 }))
    }),
  )

export const plan = (outputs: ReadonlyArray<File>, budget: number, seed: number) => {
  const folder = folderOf(outputs, "results/")
  const planned = engine.plan("results", { budget, seed, out: "plan.csv" })
  return run(
    Effect.map(planned, ({ counts }) => ({ counts, file: folder.get("plan.csv")! })),
    folder,
  )
}

export const crossValidate = (job: GenomeJob, onProgress: OnProgress) =>
  run(
    Effect.map(engine.crossValidateManb(optionsOf(job)), ({ result, files }) => ({
      result,
      outputs: filesOf(files),
    })),
    folderOf(job.files),
    onProgress,
  )

export const train = (job: GenomeJob, onProgress: OnProgress) =>
  run(
    Effect.map(engine.trainManb(optionsOf(job)), ({ bytes }) => fileOf("model.manb", bytes)),
    folderOf(job.files),
    onProgress,
  )
