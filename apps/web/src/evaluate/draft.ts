import type { Condition, Exclusion, Rate, ScoreEntry, Study, TestEntry } from "@cupel/schema"

/** A test whose error rates may not have been stated yet. */
export type DraftTest = Omit<TestEntry, "sensitivity" | "specificity"> & Partial<TestEntry>

/** The form edits the study itself, so whatever a study file says beyond the form's fields is kept. */
export type Draft = Omit<Study, "tests"> & { readonly tests: ReadonlyArray<DraftTest> }

/** A rate that is yet to be stated. */
export const BLANK: Rate = { correct: NaN, of: NaN }

export interface ColumnSummary {
  readonly name: string
  /** Its first values, or its range, in words. */
  readonly glimpse: string
  /** Its distinct values, when they are few. */
  readonly levels: ReadonlyArray<string> | undefined
  /** Whether it holds numbers that cannot be probabilities. */
  readonly offScale: boolean
  /** Whether it reads as yes and no without being told how. */
  readonly binary: boolean
}

export interface FormProps {
  draft: Draft
  columns: ReadonlyArray<ColumnSummary>
  onChange(draft: Draft): void
}

/** The engine forgives case and stray spaces in a column's name, so the form does too. */
export const sameName = (a: string | undefined, b: string): boolean =>
  a?.trim().toLowerCase() === b.trim().toLowerCase()

type Entry =
  string | { readonly column?: string | undefined; readonly result?: string; readonly plan?: string }

export const columnOf = (entry: Entry | undefined): string | undefined =>
  typeof entry === "object" ? (entry.result ?? entry.column) : entry

interface Role {
  readonly label: string
  columns(draft: Draft): ReadonlyArray<string | undefined>
  give(draft: Draft, column: string, earlier: Draft | undefined): Draft
  take(draft: Draft, column: string): Draft
}

/** A role that many columns can have. A column that comes back to it gets back what was entered for it. */
const listRole = (
  label: string,
  key: "scores" | "covariates" | "tests",
  fresh: (column: string) => Entry,
): Role => {
  const entries = (draft?: Draft): ReadonlyArray<Entry> => draft?.[key] ?? []
  const names = (column: string) => (entry: Entry) => sameName(columnOf(entry), column)
  return {
    label,
    columns: (draft) => entries(draft).map(columnOf),
    give: (draft, column, earlier) => ({
      ...draft,
      [key]: [...entries(draft), entries(earlier).find(names(column)) ?? fresh(column)],
    }),
    take: (draft, column) => ({ ...draft, [key]: entries(draft).filter((entry) => !names(column)(entry)) }),
  }
}

const singleRole = (label: string, key: "id" | "verified" | "cluster" | "weight"): Role => ({
  label,
  columns: (draft) => [columnOf(draft[key])],
  give: (draft, column) => ({ ...draft, [key]: column }),
  take: (draft) => ({ ...draft, [key]: undefined }),
})

export const ROLES: ReadonlyArray<Role> = [
  listRole("Risk score", "scores", (column) => column),
  listRole("Test result", "tests", (result) => ({ result })),
  listRole("Covariate", "covariates", (column) => column),
  singleRole("Subject id", "id"),
  singleRole("Verified true status", "verified"),
  singleRole("Cluster, such as family", "cluster"),
  singleRole("Sampling weight", "weight"),
]

export const roleOf = (draft: Draft, column: string): Role | undefined =>
  ROLES.find((role) => role.columns(draft).some((name) => sameName(name, column)))

export const isStratum = ({ strata = [] }: Draft, column: string): boolean =>
  strata.some((entry) => typeof entry === "string" && sameName(entry, column))

export const withStratum = (draft: Draft, column: string, wanted: boolean): Draft => {
  const others = (draft.strata ?? []).filter((entry) => typeof entry !== "string" || !sameName(entry, column))
  return { ...draft, strata: wanted ? [...others, column] : others }
}

export const scoreOf = ({ scores = [] }: Draft, column: string): ScoreEntry | undefined => {
  const entry = scores.find((score) => sameName(columnOf(score), column))
  return typeof entry === "string" ? { column: entry } : entry
}

export const withScore = (draft: Draft, column: string, change: ScoreEntry): Draft => {
  const entry = { ...scoreOf(draft, column), ...change }
  return {
    ...draft,
    scores: draft.scores?.map((score) => (sameName(columnOf(score), column) ? entry : score)),
  }
}

export const subtypesOf = ({ tests }: Draft): Array<string> => [
  ...new Set(tests.flatMap(({ detects }) => detects ?? [])),
]

export const conditionsOf = (rule: Exclusion): ReadonlyArray<Condition> => ("all" in rule ? rule.all : [rule])

/** The values that a condition names. Null is an empty cell. */
export const valuesOf = ({ is, isNot }: Condition) => [isNot === undefined ? (is ?? null) : isNot].flat()

/** The table's columns, then those that the study names and the table lacks. */
export const columnNames = (draft: Draft, columns: ReadonlyArray<ColumnSummary>): Array<string> => {
  const named = [...ROLES.flatMap((role) => role.columns(draft)), ...(draft.strata ?? [])]
  const all = [...columns.map(({ name }) => name), ...named.filter((name) => typeof name === "string")]
  return all.filter((name, i) => i < columns.length || all.findIndex((other) => sameName(other, name)) === i)
}
