import { inputError, type TableOptions } from "@cupel/schema"
import { type Cell, cellText, fold, isFilled } from "./cell.ts"
import { isNumber } from "./numbers.ts"

export interface ReadOptions extends TableOptions {
  /** The columns that the caller will ask for. They tell the header from a title above it. */
  readonly expected?: ReadonlyArray<string> | undefined
  /** Lines of a text file that start with this are left out, as CmdStan's `#` lines must be. */
  readonly comment?: string | undefined
}

type Row = ReadonlyArray<Cell>

/** How many rows are looked at to find the header. */
export const OPENING_ROWS = 100

/** How many of the expected names each row has. */
export const expectedCounts = (
  rows: ReadonlyArray<Row>,
  expected: ReadonlyArray<string> = [],
): Array<number> => {
  const wanted = new Set(expected.map(fold))
  if (wanted.size === 0) return rows.map(() => 0)
  return rows.map(
    (row) => new Set(row.map((cell) => fold(cellText(cell))).filter((name) => wanted.has(name))).size,
  )
}

const firstLargest = (values: ReadonlyArray<number>): number => values.indexOf(Math.max(...values))

/** A title is narrower than the table. The header is the widest row above the first wide one with a number. */
const headerByShape = (rows: ReadonlyArray<Row>): number => {
  const widths = rows.map((row) => row.findLastIndex(isFilled) + 1)
  const filled = rows.map((row) => row.filter(isFilled).length)
  const most = Math.max(...filled)
  const wide = filled.map((count, i) => 2 * count > most || (count > 0 && most === 2 && widths[i]! > count))
  const firstWide = wide.indexOf(true)
  const firstData = rows.findIndex(
    (row, i) => i > firstWide && wide[i] && row.some((cell) => isNumber(cellText(cell))),
  )
  const above = widths
    .slice(0, firstData < 0 ? rows.length : firstData)
    .map((width, i) => (wide[i] ? width : 0))
  // Rows of words alone could be data, so a header is looked for no further than the next wide row.
  const secondWide = wide.indexOf(true, firstWide + 1)
  const runsOn = firstData < 0 || (secondWide >= 0 && wide.indexOf(true, secondWide + 1) < firstData)
  return runsOn ? firstWide : firstLargest(above)
}

export const emptyFile = (file: string) =>
  inputError({
    file,
    cause: "It is empty.",
    remedy: "Give a table with a header and a row for each subject.",
  })

/** The index of the row of column names among a file's first rows. */
export const findHeader = (file: string, rows: ReadonlyArray<Row>, options: ReadOptions): number => {
  const { headerRow } = options
  if (headerRow !== undefined) {
    if (rows[headerRow - 1]?.some(isFilled)) return headerRow - 1
    throw inputError({ file, row: headerRow, cause: "It has no column names.", remedy: "Correct headerRow." })
  }
  const first = rows.findIndex((row) => row.some(isFilled))
  if (first < 0) throw emptyFile(file)
  const opening = rows.slice(first, first + OPENING_ROWS)
  const counts = expectedCounts(opening, options.expected)
  const byShape = headerByShape(opening)
  const byNames = firstLargest(counts)
  // One name may turn up by chance in a title or among the data.
  const named = counts[byNames]! > counts[byShape]! && (counts[byNames]! > 1 || byNames <= byShape + 1)
  return first + (named ? byNames : byShape)
}

/**
 * The name and position of each column that has a name or a value. R leaves the first column, of row names,
 * unnamed: it is called `rownames`. Any other unnamed column is called by its position, as in `column 7`.
 */
export const nameColumns = (header: Row, used: ReadonlyArray<boolean>) => {
  const positions = Array.from({ length: Math.max(header.length, used.length) }, (_, j) => j).filter(
    (j) => used[j] || isFilled(header[j] ?? ""),
  )
  const columns = positions.map(
    (j, k) => cellText(header[j] ?? "") || (k === 0 ? "rownames" : `column ${j + 1}`),
  )
  return { positions, columns }
}
