import {
  type CohortSummary,
  type Condition,
  type Exclusion,
  inputError,
  type Study,
  type Table,
} from "@cupel/schema"

const listOf = (match: NonNullable<Condition["is"]> | null) => (Array.isArray(match) ? match : [match])

export const conditionsOf = (rule: Exclusion): ReadonlyArray<Condition> => ("all" in rule ? rule.all : [rule])

const describe = ({ column, is, isNot }: Condition): string => {
  const values = listOf(is === undefined ? isNot! : is).map((value) => value ?? "empty")
  return `${column} is ${is === undefined ? "not " : ""}${values.join(" or ")}`
}

export const describeConditions = (conditions: ReadonlyArray<Condition>): string =>
  conditions.map(describe).join(" and ")

export const noSubjects = ({ file }: Table) =>
  inputError({ file, cause: "The table has no subjects.", remedy: "Give it a row for each." })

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
    const conditions = conditionsOf(rule)
    const hits = conditions.map((condition) => meets(table, condition, `exclude[${r}]`))
    const before = kept.length
    kept = kept.filter((j) => !hits.every((hit) => hit[j]))
    flow.push({
      step: describeConditions(conditions),
      excluded: before - kept.length,
      remaining: kept.length,
    })
  }
  if (kept.length > 0) return { kept, flow }
  if (table.size === 0) throw noSubjects(table)
  throw inputError({ key: "exclude", cause: "The rules set every subject aside.", remedy: "Loosen them." })
}
