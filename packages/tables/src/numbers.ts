import { quoted } from "@cupel/schema/words"
import { type Cell, cellText, isMissing } from "./cell.ts"
import { type Column, faultsOf } from "./faults.ts"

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
  let digits = 0
  let point = -1
  for (let at = 0; at < length; at++) {
    const digit = text.charCodeAt(at) - 48
    if (digit >= 0 && digit <= 9 && length <= 15) digits = 10 * digits + digit
    else if (digit === -2 && point < 0 && at > 0) point = at
    else return PLAIN.test(text) && !LOOKS_GROUPED.test(text) ? Number(text) : Number.NaN
  }
  if (length === 0 || (point === length - 4 && LOOKS_GROUPED.test(text))) return Number.NaN
  return point < 0 ? digits : digits / POWERS_OF_TEN[length - 1 - point]!
}

export const isNumber = (text: string): boolean =>
  PLAIN.test(text) || !Number.isNaN(parseNumber(text, ".")) || !Number.isNaN(parseNumber(text, ","))

/** Adds the decimal marks of those cells that can be read in only one way. */
export const collectMarks = (cells: ArrayLike<Cell>, marks = new Set<Mark>()): Set<Mark> => {
  for (let i = 0; i < Math.min(cells.length, 1000); i++) {
    const cell = cells[i]!
    if (typeof cell === "number") continue
    const withPoint = !Number.isNaN(parseNumber(cell.trim(), "."))
    const withComma = !Number.isNaN(parseNumber(cell.trim(), ","))
    if (withPoint !== withComma) marks.add(withPoint ? "." : ",")
  }
  return marks
}

/** What settles 1.234 or 1,234: the rest of the column, or else the rest of the table. */
const settle = (column: Column, notation: Notation): ReadonlySet<Mark> => {
  const own = collectMarks(column.cells)
  return own.size > 0 ? own : notation.seen()
}

export const decodeNumbers = (column: Column, notation: Notation): Float64Array => {
  const { cells, rows } = column
  const { stated } = notation
  const values = new Float64Array(cells.length)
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

  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i]!
    let value = typeof cell === "number" ? cell : stated === "," ? Number.NaN : plainNumber(cell)
    if (Number.isNaN(value)) value = unusual(cellText(cell), rows[i]!)
    if (Math.abs(value) === Number.POSITIVE_INFINITY)
      faults.add(rows[i]!, `${quoted(String(cell))} is not finite.`, "Correct it, or leave the cell empty.")
    values[i] = value
  }
  faults.throwIfAny()
  return values
}
