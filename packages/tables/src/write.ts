import { FORMULA } from "./cell.ts"
import { type Columns, entriesOf, type Values } from "./table.ts"

const CELLS_PER_PIECE = 16_384
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/
const HARMLESS = /^\w[\w.-]*$/

const textCell = (value: string): string => {
  if (HARMLESS.test(value)) return value
  const text = value.trim()
  const safe = FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text
  // Semicolons and tabs are quoted too, since some spreadsheets split on them.
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe
}

const anyCell = (value: Values[number]): string => {
  if (typeof value === "string") return textCell(value)
  if (typeof value === "boolean") return value ? "1" : "0"
  if (value === null || value === undefined || Number.isNaN(value)) return ""
  return Number.isFinite(value) ? String(value) : value > 0 ? "Inf" : "-Inf"
}

/** JSON prints each double in its shortest exact form, and far faster than one call for each cell. */
const numericRows = (columns: ReadonlyArray<Values>, from: number, to: number): string | undefined => {
  const row = columns.map(() => 0.5)
  let text = ""
  for (let i = from; i < to; i++) {
    for (let j = 0; j < columns.length; j++) {
      const value = columns[j]![i]
      if (typeof value !== "number" || !Number.isFinite(value)) return undefined
      row[j] = value
    }
    text += `${JSON.stringify(row).slice(1, -1)}\n`
  }
  return text
}

const columnCells = (values: Values, from: number, to: number): Array<string> => {
  const part: Array<Values[number]> = []
  for (let i = from; i < to; i++) part.push(values[i])
  return part.every(Number.isFinite) ? JSON.stringify(part).slice(1, -1).split(",") : part.map(anyCell)
}

const mixedRows = (columns: ReadonlyArray<Values>, from: number, to: number): string => {
  const cells = columns.map((values) => columnCells(values, from, to))
  let text = ""
  for (let i = 0; i < to - from; i++)
    for (let j = 0; j < cells.length; j++) text += cells[j]![i] + (j + 1 < cells.length ? "," : "\n")
  return text
}

/**
 * CSV, in pieces of whole rows. Numbers keep full precision; NaN, null and undefined are empty; booleans are
 * 1 and 0. Text that a spreadsheet would run as a formula gets an apostrophe, which `readTable` takes off.
 */
export function* writeCsv(
  columns: Columns,
  { header = true }: { readonly header?: boolean } = {},
): Iterable<string> {
  const entries = entriesOf(columns)
  const values = entries.map(([, column]) => column)
  const size = values[0]?.length ?? 0
  if (values.some((column) => column.length !== size)) throw new RangeError("The columns differ in length.")
  if (header) yield `${entries.map(([name]) => textCell(name)).join(",")}\n`
  const step = Math.max(1, Math.floor(CELLS_PER_PIECE / values.length))
  for (let from = 0; from < size; from += step) {
    const to = Math.min(size, from + step)
    yield numericRows(values, from, to) ?? mixedRows(values, from, to)
  }
}
