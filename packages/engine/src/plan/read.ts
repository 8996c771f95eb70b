// The way from a plan back into a study. Whatever would bias the design correction is refused here.
import { Files } from "@cupel/plugin"
import {
  attempt,
  type Coding,
  type Cohort,
  inputError,
  Problems,
  type Table,
  UNVERIFIED,
  type Verification,
} from "@cupel/schema"
import { listed } from "@cupel/schema/words"
import { indexTexts, readTable } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { decodeVerification } from "../cohort/design.ts"
import { fingerprint } from "../study/fingerprint.ts"
import type { LoadedStudy } from "../study/load.ts"

/** What to write for a chosen subject whose status could not be found. */
const UNAVAILABLE = "unavailable"

const SHOWN = 6

const withoutZeros = (id: string): string => id.replace(/^0+(?=\d+$)/, "")

/** Each subject's row of the plan, or −1. A spreadsheet saves 007 as 7, which will do if no other id could be meant. */
const placesIn = (plan: Table, ids: ReadonlyArray<string>): Array<number> => {
  const { find } = indexTexts(plan.ids("id"))
  const exact = ids.map(find)
  if (!exact.includes(-1)) return exact
  const shortened = ids.map(withoutZeros)
  if (indexTexts(shortened).repeats.length > 0) return exact
  return exact.map((place, j) => (place < 0 ? find(shortened[j]!) : place))
}

/** The plan's rows in the cohort's order. Subjects who have since been excluded are passed over. */
const alignedWith = (plan: Table, { ids, file }: Pick<Cohort, "ids" | "file">): Table => {
  const places = placesIn(plan, ids)
  const absent = ids.filter((_, j) => places[j]! < 0)
  if (absent.length === 0) return plan.select(places)
  throw inputError({
    file: plan.file,
    column: "id",
    cause: `These subjects of ${file} are not in the plan: ${listed(absent, SHOWN)}.`,
    remedy:
      "Keep every row of the plan, chosen or not, with its id as it was. Exclude subjects who joined after it was made.",
  })
}

const refuseDepartures = (plan: Table, due: (j: number) => boolean): void => {
  const [ids, cells] = [plan.ids("id"), plan.text("verified")]
  const problems = new Problems()
  const refuse = (faulty: (j: number) => boolean, cause: string, remedy: string) => {
    const culprits = ids.filter((_, j) => faulty(j))
    const row = plan.rows.find((_, j) => faulty(j))
    const named = `${cause}: ${listed(culprits, SHOWN)}.`
    if (row !== undefined) problems.add({ file: plan.file, row, column: "verified", cause: named, remedy })
  }
  refuse(
    (j) => due(j) && cells[j] === "",
    "These subjects were chosen, but have no status",
    `Write 1 or 0 for each, or ${UNAVAILABLE} where it cannot be found.`,
  )
  refuse(
    (j) => !due(j) && cells[j] !== "",
    "These subjects were not chosen, but have a status",
    "Empty those cells: they would bias the correction. To verify more subjects, evaluate and then plan again.",
  )
  problems.throwIfAny()
}

/**
 * The statuses and chances in a plan that has been filled in. Unavailable subjects are taken to be missing at
 * random, so every chance is scaled by the share that was found.
 */
const decodePlan = (
  whole: Table,
  coding: Coding,
  cohort: Pick<Cohort, "ids" | "file" | "subtypes">,
): Verification => {
  const plan = alignedWith(whole, cohort)
  const selected = plan.binary("selected")
  const earlier = plan.has("earlier") ? plan.binary("earlier") : undefined
  const due = (j: number) => selected[j] === 1 || earlier?.[j] === 1
  refuseDepartures(plan, due)

  const unavailable = plan.where("verified", [UNAVAILABLE])
  const kept = plan.rows.map((_, j) => j).filter((j) => !unavailable[j])
  const found = decodeVerification({ ...coding, column: "verified" }, cohort.subtypes, plan.select(kept))
  const status = new Int8Array(plan.size).fill(UNVERIFIED)
  for (const [i, j] of kept.entries()) status[j] = found.status[i]!

  const chances = plan.numbers("probability")
  const blank = chances.findIndex((chance) => !(chance > 0 && chance <= 1))
  if (blank >= 0) {
    const place = { file: plan.file, row: plan.rows[blank], column: "probability" }
    throw inputError({
      ...place,
      cause: "This is not a chance that cupel plan wrote.",
      remedy: "Restore it.",
    })
  }
  const settled = (j: number) => earlier?.[j] === 1 && chances[j] === 1
  const sought = status.filter((_, j) => due(j) && !settled(j))
  const share = sought.filter((code) => code !== UNVERIFIED).length / sought.length
  if (!(share > 0)) {
    const cause = "No chosen subject has a status."
    throw inputError({
      file: plan.file,
      column: "verified",
      cause,
      remedy: "Take the plan out of the study.",
    })
  }
  return {
    status,
    probability: chances.map((chance, j) => (settled(j) ? 1 : chance * share)),
  }
}

/** The cohort with the verified statuses of the study's plan, if it names one. */
export const withPlan = Effect.fnUntraced(function* (
  { study: { verified: entry }, file }: Pick<LoadedStudy, "study" | "file">,
  cohort: Cohort,
) {
  if (typeof entry !== "object" || !("plan" in entry)) return { cohort, inputs: [] }
  const { plan, ...coding } = entry
  const files = yield* Files
  const source = yield* files.open(files.resolve(file, plan))
  return yield* attempt(async () => {
    const table = await readTable(source, { expected: ["id", "probability", "selected", "verified"] })
    const verified = decodePlan(table, coding, cohort)
    return { cohort: { ...cohort, verified }, inputs: [await fingerprint(source)] }
  })
}, Effect.scoped)
