import type { Host } from "@cupel/plugin"
import { attempt, type Cohort, type CupelError, type Study, type Table } from "@cupel/schema"
import { labelKey } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { covariateColumn } from "../cohort/covariates.ts"
import { decodeCohort, type Recipe } from "../cohort/decode.ts"
import { conditionsOf, describeConditions, meets, noSubjects } from "../cohort/exclusions.ts"
import { verifiedEntry } from "../cohort/roles.ts"
import type { LoadedStudy } from "../study/load.ts"
import { withBlanks } from "./blank.ts"

/** A table of new subjects, read as the study's own were. */
export interface Newcomers {
  readonly ids: ReadonlyArray<string>
  /** Groups that can be predicted, with each member's place in the table. */
  readonly groups: ReadonlyArray<{ readonly places: Int32Array; readonly cohort: Cohort }>
  /** For each subject, why a figure is left out, or "". */
  readonly reasons: ReadonlyArray<string>
  /** Whether the table has a column of results or of verified statuses. */
  readonly informed: boolean
  /** The study's result columns that the table lacks. */
  readonly absent: ReadonlyArray<string>
}

/** What the study's exclusion rules leave of a subject. */
const [WHOLE, RISK_ONLY, NOTHING] = [0, 1, 2]

const among = (columns: ReadonlyArray<string>) => (column: string) =>
  columns.some((name) => labelKey(name) === labelKey(column))

/** The `verified` entry without its chances, if the table has that column. */
const verifiedIn = (study: Study, table: Table) => {
  const entry = verifiedEntry(study)
  if (!entry || !table.has(entry.column)) return undefined
  const { probability, ...rest } = { probability: undefined, ...entry }
  return rest
}

/** A rule about results says nothing against a subject's risk. A rule whose columns are absent is passed over. */
const screen = (study: Study, table: Table, isOutcome: (column: string) => boolean) => {
  const fates = new Uint8Array(table.size)
  const reasons = new Array<string>(table.size).fill("")
  for (const rule of study.exclude ?? []) {
    const conditions = conditionsOf(rule)
    if (!conditions.every(({ column }) => table.has(column))) continue
    const hits = conditions.map((condition) => meets(table, condition, "exclude"))
    const fate = conditions.some(({ column }) => isOutcome(column)) ? RISK_ONLY : NOTHING
    const reason = `The study sets aside subjects for whom ${describeConditions(conditions)}.`
    for (let j = 0; j < table.size; j++) {
      if (fate > fates[j]! && hits.every((hit) => hit[j])) [fates[j], reasons[j]] = [fate, reason]
    }
  }
  return { fates, reasons }
}

export const decodeNewcomers = Effect.fnUntraced(function* (
  context: Pick<LoadedStudy, "study" | "file" | "registry" | "seed">,
  known: Recipe,
  table: Table,
): Effect.fn.Return<Newcomers, CupelError, Host> {
  if (table.size === 0) return yield* noSubjects(table)
  const { strata, cluster, weight, ...rest } = context.study
  const verified = verifiedIn(context.study, table)
  const study = { ...rest, verified }
  const results = study.tests.map(({ result }) => result)
  const outcomes = [...results, ...(verified ? [verified.column] : [])]
  const informed = outcomes.some((column) => table.has(column))
  const protocols = study.tests.flatMap(({ protocol }) => protocol ?? [])
  // Which subtype is likelier matters only beside results, unless its covariates are the combiner's too.
  const isCovariate = among((study.covariates ?? []).map(covariateColumn))
  const ofSubtypes = (study.subtypeCovariates ?? []).map(covariateColumn)
  const idle = [...protocols, ...(informed ? [] : ofSubtypes)].filter((column) => !isCovariate(column))
  const isOptional = among([...results, ...idle])
  const { fates, reasons } = yield* attempt(() => screen(study, table, among([...outcomes, ...protocols])))
  const ids = yield* attempt(() =>
    study.id === undefined ? Array.from(fates, (_, j) => String(j + 1)) : table.ids(study.id),
  )
  const groups = []
  for (const fate of [WHOLE, RISK_ONLY]) {
    const places = table.rows.map((_, j) => j).filter((j) => fates[j] === fate)
    if (places.length === 0) continue
    const isHidden = among(fate === RISK_ONLY ? outcomes : [])
    const part = withBlanks(
      places.length < table.size ? table.select(places) : table,
      (column) => isHidden(column) || (isOptional(column) && !table.has(column)),
    )
    const { cohort } = yield* decodeCohort({ ...context, study }, part, { known, numbers: places })
    groups.push({ places, cohort })
  }
  return { ids, groups, reasons, informed, absent: results.filter((column) => !table.has(column)) }
})
