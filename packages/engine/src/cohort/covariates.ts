import { type Column, type CovariateEntry, inputError, suggest, type Table } from "@cupel/schema"
import { labelKey } from "@cupel/tables"

/** How a covariate was read, so that new subjects are read the same way. */
export type CovariateRecipe =
  | { readonly column: string; readonly kind: "binary" | "number" }
  | { readonly column: string; readonly kind: "category"; readonly levels: ReadonlyArray<string> }

const MOST_LEVELS = 100

export const covariateColumn = (entry: CovariateEntry): string =>
  typeof entry === "string" ? entry : entry.column

export const learnCovariate = (entry: CovariateEntry, table: Table): CovariateRecipe => {
  const column = covariateColumn(entry)
  const stated = typeof entry === "string" ? undefined : entry.categorical
  const kind = stated ? "category" : table.kind(column)
  if (kind !== "category") return { column, kind }
  const { levels, codes } = table.categories(column)
  // A column of numbers with a slip in it must be refused, not turned into dozens of categories.
  const numeric = levels.map((level) => /^[-+]?[\d.,]+%?$/.test(level))
  const mostlyNumbers =
    codes.reduce((lead, code) => (code < 0 ? lead : lead + (numeric[code] ? 1 : -1)), 0) > 0
  if (stated === false || (stated === undefined && mostlyNumbers)) return { column, kind: "number" }
  if (levels.length <= MOST_LEVELS) return { column, kind, levels }
  throw inputError({
    file: table.file,
    column,
    cause: `This covariate has ${levels.length} categories, and at most ${MOST_LEVELS} are allowed.`,
    remedy: "Merge some, or leave it out.",
  })
}

const indicators = (column: string, known: ReadonlyArray<string>, table: Table): Array<Column> => {
  const { levels, codes } = table.categories(column)
  const places = levels.map((level, code) => {
    const place = known.findIndex((name) => labelKey(name) === labelKey(level))
    if (place >= 0) return place
    const cause = `The category "${level}" did not occur when the model was fitted.`
    throw inputError({
      file: table.file,
      row: table.rows[codes.indexOf(code)],
      column,
      cause,
      remedy: suggest(level, known),
    })
  })
  // One indicator carries the gaps, so that a missing category adds one term and not one for each level.
  return known.slice(1).map((level, i) => ({
    name: `${column}=${level}`,
    values: Float64Array.from(codes, (code) =>
      code < 0 && i === 0 ? Number.NaN : Number(places[code] === i + 1),
    ),
  }))
}

/** Beyond this, a covariate's square overflows. */
const LARGEST = 1e100

const boundedNumbers = (column: string, table: Table): Float64Array => {
  const values = table.numbers(column)
  const j = values.findIndex((value) => Math.abs(value) > LARGEST)
  if (j < 0) return values
  const cause = `${values[j]} is too large for a covariate.`
  throw inputError({
    file: table.file,
    row: table.rows[j],
    column,
    cause,
    remedy: "Correct it, or rescale the column.",
  })
}

export const decodeCovariate = (recipe: CovariateRecipe, table: Table): Array<Column> => {
  const name = recipe.column
  if (recipe.kind === "category") return indicators(name, recipe.levels, table)
  if (recipe.kind === "number") return [{ name, values: boundedNumbers(name, table) }]
  return [{ name, values: Float64Array.from(table.binary(name), (call) => (call < 0 ? Number.NaN : call)) }]
}
