import { type CohortSummary, type Condition, inputError, type Study, type Table } from "@cupel/schema"

const listOf = (match: NonNullable<Condition["is"]> | null) => (Array.isArray(match) ? match : [match])

export const describe = ({ column, is, isNot }: Condition): string =>
  `${column} is ${is === undefined ? "not " : ""}${listOf(is === undefined ? isNot! : is)
    .map((value) => value ?? "empty")
    .join(" or ")}`

export const meets = (table: Table, { column, is, isNot }: Condition, key: string): Uint8Array => {
  if (is !== undefined && isNot === undefined) return table.where(column, listOf(is))
  if (isNot !== undefined && is === undefined) return table.where(column, listOf(isNot)).map((hit) => 1 - hit)
  throw inputError({ key, cause: 'A rule needs one of "is" and "isNot".', remedy: "Give exactly one." })
}

/** The subjects whom no rule sets aside, and how many each rule took. */
export const applyExclusions = (
  study: Study,
  table: Table,
): { kept: Int32Array; flow: CohortSummary["flow"] } => {
  let kept = new Int32Array(table.size).map((_, j) => j)
  const flow = [{ step: "Rows read", excluded: 0, remaining: table.size }]
  for (const [r, rule] of (study.exclude ?? []).entries()) {
    const conditions = "all" in rule ? rule.all : [rule]
    const hits = conditions.map((condition) => meets(table, condition, `exclude[${r}]`))
    const before = kept.length
    kept = kept.filter((j) => !hits.every((hit) => hit[j]))
    flow.push({
      step: conditions.map(describe).join(" and "),
      excluded: before - kept.length,
      remaining: kept.length,
    })
  }
  if (kept.length > 0) return { kept, flow }
  throw inputError(
    table.size === 0
      ? { file: table.file, cause: "The table has no subjects.", remedy: "Give it a row for each." }
      : { key: "exclude", cause: "The rules set every subject aside.", remedy: "Loosen them." },
  )
}
