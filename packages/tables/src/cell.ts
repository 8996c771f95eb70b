/** Text as it was written, or a number from a format that stores numbers. NaN is an empty cell. */
export type Cell = string | number

/** What a spreadsheet would run as a formula, with any apostrophes that already guard it. */
export const FORMULA = /^'*[=+\-@]/

/** The cell as text, without stray spaces or the apostrophe that keeps a formula from running. */
export const cellText = (cell: Cell): string => {
  if (typeof cell === "number") return Number.isNaN(cell) ? "" : String(cell)
  const text = cell.trim()
  return text.charCodeAt(0) === 39 && FORMULA.test(text) ? text.slice(1) : text
}

export const isFilled = (cell: Cell): boolean => cellText(cell) !== ""

const MISSING = /^(?:|\.|na|n\/a|#n\/a|<na>|nan|null|#null!)$/i

/** How R, SAS, Stata, SPSS, pandas, SQL and Excel write that there is no value. */
export const isMissing = (text: string): boolean => text.length <= 6 && MISSING.test(text)

/** A value from a typed format. */
export const toCell = (value: unknown): Cell => {
  if (typeof value === "string" || typeof value === "number") return value
  if (value === null || value === undefined) return ""
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE"
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? ""
  return String(value)
}

/** Text without the differences that people do not mean: letter case, runs of spaces, forms of one character. */
export const fold = (text: string): string => text.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase()
