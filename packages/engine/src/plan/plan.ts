import { stream, sum } from "@cupel/numerics"
import { Files } from "@cupel/plugin"
import { attempt, type CupelError, inputError, type Table } from "@cupel/schema"
import { readTable, writeCsv } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { type Candidates, type Design, designVerification } from "./design.ts"

export interface PlanOptions {
  /** How many subjects to verify. */
  readonly budget: number
  /** The file for the plan. Without it, nothing is written. */
  readonly out?: string | undefined
  readonly seed?: number | undefined
}

export interface Plan extends Design {
  readonly ids: ReadonlyArray<string>
  /** The statuses that were verified before this plan; "" for the other subjects. */
  readonly verified: ReadonlyArray<string>
  readonly counts: {
    readonly subjects: number
    readonly selected: number
    readonly earlier: number
    /** How many of the selected the model expects to have the condition. */
    readonly expectedCases: number
  }
}

const HEADER = /^id,probability,selected,verified\b/

const tableAt = Effect.fnUntraced(function* (path: string, output = false) {
  const source = yield* (yield* Files).open(path, { output })
  return yield* attempt(() => readTable(source, { expected: ["id"] }))
}, Effect.scoped)

const readSubjects = Effect.fnUntraced(function* (folder: string) {
  const path = `${folder.replace(/[\\/]$/, "")}/subjects.csv`
  if (yield* (yield* Files).exists(path)) return yield* tableAt(path)
  const cause = "There is no subjects.csv here."
  return yield* inputError({
    file: folder,
    cause,
    remedy: "Give the --out folder of a run of cupel evaluate that converged.",
  })
})

const checked = (table: Table, column: string, fits: (value: number) => boolean): Float64Array => {
  const values = table.numbers(column)
  const j = values.findIndex((value) => !fits(value))
  if (j < 0) return values
  const cause = "cupel evaluate cannot have written this value."
  throw inputError({ file: table.file, row: table.rows[j], column, cause, remedy: "Run it again." })
}

const candidatesOf = (table: Table, statuses: ReadonlyArray<string>): Candidates => {
  const chances = (column: string) => checked(table, column, (p) => p >= 0 && p <= 1)
  const weight = table.has("weight") ? checked(table, "weight", (w) => w > 0) : undefined
  const verified = Uint8Array.from(statuses, (status) => +(status !== ""))
  if (!verified.includes(1)) return { posterior: chances("posterior"), weight }
  const stated = table.has("verified_probability") ? chances("verified_probability") : undefined
  // Where the earlier chances are not known for everyone, the verified count as certain and stand for nobody else.
  const probability = stated?.every((p, j) => p < 1 || verified[j]) ? stated : Float64Array.from(verified)
  return { posterior: chances("modelled"), weight, earlier: { verified, probability } }
}

/** Verified statuses are costly, so a plan that holds any is never replaced. */
const refuseFilledPlan = Effect.fnUntraced(function* (path: string) {
  const files = yield* Files
  yield* files.checkFile(path, HEADER)
  if (!(yield* files.exists(path))) return
  const filled = yield* Effect.flatMap(tableAt(path, true), (table) =>
    attempt(() => table.text("verified").some((cell) => cell !== "")),
  )
  if (!filled) return
  const cause = "This plan holds verified statuses, so it is not replaced."
  return yield* inputError({ file: path, cause, remedy: "Give --out another name." })
})

/** Chooses the subjects most worth verifying, with known chances, from the output folder of `evaluate`. */
export const plan = Effect.fnUntraced(function* (
  folder: string,
  { budget, out, seed = 1 }: PlanOptions,
): Effect.fn.Return<Plan, CupelError, Files> {
  if (!Number.isInteger(budget) || budget < 1) {
    return yield* inputError({
      key: "budget",
      cause: `${budget} is no number of subjects.`,
      remedy: "Give 1 or more.",
    })
  }
  const table = yield* readSubjects(folder)
  if (out !== undefined) yield* refuseFilledPlan(out)
  const made = yield* attempt((): Plan => {
    const ids = table.ids("id")
    const verified = table.has("verified") ? table.text("verified") : ids.map(() => "")
    const earlier = verified.filter((status) => status !== "").length
    if (earlier === ids.length) {
      throw inputError({
        file: table.file,
        cause: "Every subject is verified.",
        remedy: "No plan is needed.",
      })
    }
    const candidates = candidatesOf(table, verified)
    // A later round must not reuse the random numbers that decided the earlier one.
    const design = designVerification(candidates, budget, stream(seed, "plan", earlier))
    const expectedCases = sum(candidates.posterior.filter((_, j) => design.selected[j]))
    const counts = { subjects: ids.length, selected: sum(design.selected), earlier, expectedCases }
    return { ...design, ids, verified, counts }
  })
  if (out !== undefined) {
    const { ids, probability, selected, verified, counts } = made
    const earlier = counts.earlier > 0 && { earlier: verified.map((status) => status !== "") }
    yield* (yield* Files).writeFile(
      out,
      writeCsv({ id: ids, probability, selected, verified, ...earlier }),
      HEADER,
    )
  }
  return made
})
