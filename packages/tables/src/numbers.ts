import { quoted } from "@cupel/schema/words"
import { type Cell, cellText, isMissing } from "./cell.ts"
import type { Cells, Column } from "./column.ts"
import { faultsOf } from "./faults.ts"

export type Mark = "." | ","

/** How a table writes decimals. */
export interface Notation {
  readonly stated: Mark | undefined
  /** The marks that the table's unambiguous numbers use. */
  seen(): ReadonlySet<Mark>
}

const PLAIN = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i
const LOOKS_GROUPED = /^-?[1-9]\d{0,2}\.\d{3}$/
const WRITTEN = {
  ".": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s?%?$/i,
  ",": /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?\s?%?$/i,
}

/** The number that `written` is if `mark` is the decimal mark, or NaN. */
const parseNumber = (written: string, mark: Mark): number => {
  const text = written.replace(/[−–]/, "-")
  if (!WRITTEN[mark].test(text)) return Number.NaN
  const digits = text.replace(mark === "." ? /[,\s'’%]/g : /[.\s'’%]/g, "").replace(",", ".")
  if (!text.endsWith("%")) return Number(digits)
  // Moving the exponent, unlike dividing by 100, gives 12.3% the very same bits as 0.123.
  const [mantissa, exponent = "0"] = digits.split(/e/i)
  return Number(`${mantissa}e${Number(exponent) - 2}`)
}

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`))

/**
 * The value of the commonest kind of cell, or NaN for any other. Up to 15 digits and their power of ten are
 * both exact, so one division rounds correctly (Clinger 1990).
 */
const plainNumber = (text: string): number => {
  const { length } = text
  const start = text.charCodeAt(0) === 45 ? 1 : 0
  let digits = 0
  let point = -1
  for (let at = start; at < length; at++) {
    const digit = text.charCodeAt(at) - 48
    if (digit >= 0 && digit <= 9) digits = 10 * digits + digit
    else if (digit === -2 && point < 0 && at > start) point = at
    else return PLAIN.test(text) ? Number(text) : Number.NaN
  }
  if (length === start) return Number.NaN
  if (length > 15) return Number(text)
  const size = point < 0 ? digits : digits / POWERS_OF_TEN[length - 1 - point]!
  return start ? -size : size
}

/** Whether the point of a plain number could as well group thousands, as in 1.234. */
const looksGrouped = (text: string): boolean =>
  text.charCodeAt(text.length - 4) === 46 && text.charCodeAt(0) !== 48 && LOOKS_GROUPED.test(text)

export const isNumber = (text: string): boolean =>
  !Number.isNaN(plainNumber(text)) ||
  !Number.isNaN(parseNumber(text, ".")) ||
  !Number.isNaN(parseNumber(text, ","))

/** The cell's decimal mark, if it can be read in only one way. */
const markOf = (cell: Cell): Mark | undefined => {
  if (typeof cell === "number") return undefined
  if (!Number.isNaN(plainNumber(cell))) return cell.includes(".") && !looksGrouped(cell) ? "." : undefined
  const withPoint = !Number.isNaN(parseNumber(cell.trim(), "."))
  const withComma = !Number.isNaN(parseNumber(cell.trim(), ","))
  return withPoint === withComma ? undefined : withPoint ? "." : ","
}

/** The decimal marks that a column's first `rows` show. */
export const marksIn = (cells: Cells, rows = Infinity): Set<Mark> => {
  const marks = new Set<Mark>()
  let left = rows
  for (const block of cells.blocks()) {
    for (let i = 0; i < block.length; i++) {
      if (left-- === 0) return marks
      const mark = markOf(block[i]!)
      if (mark) marks.add(mark)
    }
  }
  return marks
}

/** What settles 1.234 or 1,234: the rest of the column, or else the rest of the table. */
const settle = (column: Column, notation: Notation): ReadonlySet<Mark> => {
  const own = marksIn(column)
  return own.size > 0 ? own : notation.seen()
}

export const decodeNumbers = (column: Column, notation: Notation): Float64Array => {
  const { rows } = column
  const { stated } = notation
  const values = new Float64Array(rows.length)
  const faults = faultsOf(column)
  let marks: ReadonlySet<Mark> | undefined

  const unusual = (text: string, row: number): number => {
    if (isMissing(text)) return Number.NaN
    if (marks?.has(",") === false && PLAIN.test(text)) return Number(text)
    const withPoint = stated === "," ? Number.NaN : parseNumber(text, ".")
    const withComma = stated === "." ? Number.NaN : parseNumber(text, ",")
    if (Number.isNaN(withPoint) && Number.isNaN(withComma)) {
      const mark = stated && isNumber(text) ? ` with "${stated}" as the decimal mark` : ""
      faults.add(row, `${quoted(text)} is not a number${mark}.`, "Correct it, or leave the cell empty.")
    }
    if (Number.isNaN(withPoint)) return withComma
    if (Number.isNaN(withComma) || withPoint === withComma) return withPoint
    marks ??= settle(column, notation)
    if (marks.size === 1) return marks.has(".") ? withPoint : withComma
    if (marks.size === 0 && text.includes(".")) return withPoint
    faults.add(row, `${quoted(text)} could be ${withPoint} or ${withComma}.`, 'Set decimal to "." or ",".')
    return Number.NaN
  }

  const decode = (cell: Cell, row: number): number => {
    let value =
      typeof cell === "number" ? cell : stated === "," || looksGrouped(cell) ? Number.NaN : plainNumber(cell)
    if (Number.isNaN(value) && cell !== "") value = unusual(cellText(cell), row)
    if (Math.abs(value) === Number.POSITIVE_INFINITY)
      faults.add(row, `${quoted(String(cell))} is not finite.`, "Correct it, or leave the cell empty.")
    return value
  }

  let at = 0
  for (const block of column.blocks())
    for (let i = 0; i < block.length; i++, at++) values[at] = decode(block[i]!, rows[at]!)
  faults.throwIfAny()
  return values
}
