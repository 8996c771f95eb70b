import { inputError, suggest, type Table } from "@cupel/schema"
import { cellText, fold, isMissing, toCell } from "./cell.ts"
import { type Cells, type Column, cellsOf, mapCells } from "./column.ts"
import { decodeIds } from "./ids.ts"
import { decodeBinary, decodeCategories, decodeMatches, usualBinary } from "./labels.ts"
import { decodeNumbers, isNumber, type Mark, marksIn, type Notation } from "./numbers.ts"

/** A table's cells, whatever format they came from. */
export interface Grid {
  readonly file: string
  readonly columns: ReadonlyArray<string>
  readonly rows: Int32Array
  cells(column: number): Cells
}

const positionsBy = (names: ReadonlyArray<string>): Map<string, Array<number>> => {
  const positions = new Map<string, Array<number>>()
  names.forEach((name, index) => {
    if (!positions.get(name)?.push(index)) positions.set(name, [index])
  })
  return positions
}

const kindOf = (column: Column): ReturnType<Table["kind"]> => {
  let binary = true
  let number = true
  for (const block of column.spellings ? [column.spellings.distinct] : column.blocks()) {
    for (let i = 0; i < block.length; i++) {
      const cell = block[i]!
      if (typeof cell === "number") {
        binary &&= cell === 0 || cell === 1 || Number.isNaN(cell)
        continue
      }
      const text = cellText(cell)
      if (text === "0" || text === "1" || (!binary && isNumber(text)) || isMissing(text)) continue
      binary &&= usualBinary(text) !== undefined
      number &&= isNumber(text)
      if (!binary && !number) return "category"
    }
  }
  return binary ? "binary" : number ? "number" : "category"
}

const tableOf = (grid: Grid, notation: Notation): Table => {
  const { file, columns, rows } = grid
  const exact = positionsBy(columns)
  const loose = positionsBy(columns.map(fold))
  const find = (name: string) => exact.get(name) ?? loose.get(fold(name))

  const column = (name: string): Column => {
    const found = find(name)
    if (found?.length === 1) return { file, name, rows, ...grid.cells(found[0]!) }
    if (found) {
      const cause = `${found.length} columns have this name.`
      throw inputError({ file, column: name, cause, remedy: "Rename or remove all but one of them." })
    }
    const remedy = suggest(name, columns)
    throw inputError({ file, column: name, cause: "There is no such column.", remedy })
  }

  return {
    file,
    size: rows.length,
    columns,
    rows,
    has: (name) => find(name) !== undefined,
    text: (name) =>
      mapCells(column(name), rows.length, cellText).map((text) => (isMissing(text) ? "" : text)),
    ids: (name) => decodeIds(column(name)),
    numbers: (name) => decodeNumbers(column(name), notation),
    binary: (name, coding) => decodeBinary(column(name), coding),
    categories: (name) => decodeCategories(column(name)),
    where: (name, labels) => decodeMatches(column(name), labels),
    kind: (name) => kindOf(column(name)),
    select: (subjects) => {
      const kept = Array.from(subjects)
      const cells = (index: number) => {
        const all = mapCells(grid.cells(index), rows.length, (cell) => cell)
        return cellsOf(kept.map((subject) => all[subject]!))
      }
      return tableOf(
        { file, columns, rows: Int32Array.from(kept, (subject) => rows[subject]!), cells },
        notation,
      )
    },
  }
}

/** The corner of a table in which its decimal mark is looked for. */
const SAMPLED = { rows: 1000, columns: 200 }

export const tableFromGrid = (grid: Grid, decimal?: Mark): Table => {
  let marks: Set<Mark> | undefined
  const seen = () => {
    marks ??= new Set(
      grid.columns.slice(0, SAMPLED.columns).flatMap((_, j) => [...marksIn(grid.cells(j), SAMPLED.rows)]),
    )
    return marks
  }
  return tableOf(grid, { stated: decimal, seen })
}

export type Values = ArrayLike<string | number | boolean | null | undefined>

/** Columns by name. Entries keep their order whatever the names are; an object lists names like "1" first. */
export type Columns = Readonly<Record<string, Values>> | Iterable<readonly [string, Values]>

export const entriesOf = (columns: Columns): Array<readonly [string, Values]> =>
  Symbol.iterator in columns ? [...columns] : Object.entries(columns)

/** A table over arrays of equal length. NaN, null and undefined are missing; rows are numbered from 1. */
export const tableFromColumns = (name: string, columns: Columns): Table => {
  const entries = entriesOf(columns)
  const size = entries[0]?.[1].length ?? 0
  const uneven = entries.filter(([, values]) => values.length !== size)
  if (uneven.length > 0)
    throw inputError(
      ...uneven.map(([column, values]) => ({
        file: name,
        column,
        cause: `It has ${values.length} values, and the first column has ${size}.`,
        remedy: "Give every column one value for each subject.",
      })),
    )
  return tableFromGrid({
    file: name,
    columns: entries.map(([column]) => column),
    rows: new Int32Array(size).map((_, i) => i + 1),
    cells: (index) => cellsOf(mapCells({ blocks: () => [entries[index]![1]] }, size, toCell)),
  })
}
