import { type RoleSuggestion, suggestRoles } from "@cupel/engine"
import { Problems, type Table } from "@cupel/schema"
import { BLANK, type ColumnSummary, type Draft, type DraftTest } from "../evaluate/draft.ts"

const MOST_LEVELS = 24

const summarise = (table: Table, { column, reason }: RoleSuggestion): ColumnSummary => {
  const tried = new Problems()
  const levels = tried.check(() => table.categories(column).levels)
  return {
    name: column,
    glimpse: reason,
    levels: levels && levels.length <= MOST_LEVELS ? levels : undefined,
    offScale: tried.check(() => table.numbers(column).some((value) => value < 0 || value > 1)) ?? false,
    binary: tried.check(() => table.kind(column)) === "binary",
  }
}

/** Error rates are left blank: they are for the user to state, and have no default. */
const testOf = ({ column, protocol }: RoleSuggestion): DraftTest => ({
  result: column,
  protocol: protocol?.column,
  sensitivity: protocol && Object.fromEntries(protocol.levels.map((level) => [level, BLANK])),
})

/** What each column holds, and a study that gives each its likely role. */
export const suggest = (table: Table): { rows: number; columns: Array<ColumnSummary>; draft: Draft } => {
  const suggestions = suggestRoles(table)
  const having = (role: RoleSuggestion["role"]) =>
    suggestions.filter((suggestion) => suggestion.role === role)
  const names = (role: RoleSuggestion["role"]) => having(role).map(({ column }) => column)
  return {
    rows: table.size,
    columns: suggestions.map((suggestion) => summarise(table, suggestion)),
    draft: {
      data: table.file,
      id: names("id")[0],
      scores: names("score"),
      covariates: names("covariate"),
      tests: having("test").map(testOf),
      verified: names("verified")[0],
      cluster: names("cluster")[0],
      weight: names("weight")[0],
    },
  }
}
