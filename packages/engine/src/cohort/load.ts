import { Files, type Host } from "@cupel/plugin"
import {
  attempt,
  type Cohort,
  type CohortSummary,
  type CupelError,
  inputError,
  type Problem,
  type Provenance,
  type Study,
  type Table,
  tableOptionsOf,
} from "@cupel/schema"
import { readTable } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { withPlan } from "../plan/read.ts"
import { fingerprint } from "../study/fingerprint.ts"
import type { LoadedStudy } from "../study/load.ts"
import { decodeCohort, type Recipe } from "./decode.ts"
import { applyExclusions } from "./exclusions.ts"
import { expectedColumns, roleProblems } from "./roles.ts"
import { summariseCohort } from "./summary.ts"

export interface LoadedCohort {
  readonly cohort: Cohort
  readonly recipe: Recipe
  readonly summary: CohortSummary
  /** The subjects who were not excluded. */
  readonly table: Table
  readonly inputs: Provenance["inputs"]
}

/** Reads a table with the study's options for it. */
const readStudyTable = Effect.fnUntraced(function* (path: string, study: Study) {
  const source = yield* (yield* Files).open(path)
  return yield* attempt(async () => ({
    table: await readTable(source, { ...tableOptionsOf(study), expected: expectedColumns(study) }),
    inputs: [await fingerprint(source)],
  }))
}, Effect.scoped)

/** A cohort that says nothing of a score, or of anyone's status, is more likely a slip than a study. */
const emptiness = (
  { file, cluster }: Cohort,
  { subjects, tested, verified, scores }: CohortSummary,
): Array<Problem> => [
  ...(tested + verified > 0
    ? []
    : [{ file, cause: "No subject has a test result.", remedy: "Check the result columns." }]),
  ...scores
    .filter(({ missing }) => missing === subjects)
    .map(({ name }) => ({
      file,
      column: name,
      cause: "No subject has this score.",
      remedy: "Fill it in, or leave it out.",
    })),
  ...(cluster?.every((group) => group === 0)
    ? [
        {
          key: "cluster",
          cause: "All subjects are in one cluster, so no interval can be found.",
          remedy: "Name a column of smaller groups, or remove this.",
        },
      ]
    : []),
]

/** Reads, filters and decodes a study's subjects. `given` stands in for the study's `data` file. */
export const loadCohort = (
  loaded: LoadedStudy,
  given?: Table,
): Effect.Effect<LoadedCohort, CupelError, Host> =>
  Effect.gen(function* () {
    const { study, file } = loaded
    const misuses = roleProblems(study)
    if (misuses.length > 0) return yield* inputError(...misuses)
    const read = given
      ? { table: given, inputs: [] }
      : yield* readStudyTable((yield* Files).resolve(file, study.data), study)
    const { kept, flow } = yield* attempt(() => applyExclusions(study, read.table))
    const table = kept.length < read.table.size ? read.table.select(kept) : read.table
    const { cohort: decoded, recipe } = yield* decodeCohort(loaded, table, { numbers: kept })
    const { cohort, inputs } = yield* withPlan(loaded, decoded)
    const summary = summariseCohort(cohort, flow)
    const voids = emptiness(cohort, summary)
    if (voids.length > 0) return yield* inputError(...voids)
    return { cohort, recipe, summary, table, inputs: [...loaded.inputs, ...read.inputs, ...inputs] }
  }).pipe(loaded.locate)
