import { inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import Papa from "papaparse"
import { isFilled } from "./cell.ts"
import { Faults } from "./faults.ts"
import {
  emptyFile,
  expectedCounts,
  findHeader,
  nameColumns,
  OPENING_ROWS,
  type ReadOptions,
} from "./header.ts"
import { checkLimit, checkShape } from "./limits.ts"
import { PackedColumns } from "./packed.ts"
import type { Grid } from "./table.ts"

type Delimiter = NonNullable<ReadOptions["delimiter"]>

const BATCH_CHARACTERS = 1 << 18

/** Whole lines, many at a time, each ending in a line feed. Comments become empty lines, to keep the count. */
async function* lineBatches(file: string, pieces: AsyncIterable<string>, comment?: string) {
  const tidy = (text: string) => {
    const lines = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text
    if (!comment || !lines.includes(comment)) return lines
    return lines
      .split("\n")
      .map((line) => (line.startsWith(comment) ? "" : line))
      .join("\n")
  }
  let held = ""
  let wanted = BATCH_CHARACTERS
  for await (const piece of pieces) {
    held += piece
    if (held.length < wanted) continue
    const end = held.lastIndexOf("\n") + 1 || held.lastIndexOf("\r", held.length - 2) + 1
    if (end > 0) yield tidy(held.slice(0, end))
    held = held.slice(end)
    wanted = 2 * held.length + BATCH_CHARACTERS
    checkLimit(file, "rowCharacters", held.length)
  }
  yield tidy(`${held}\n`)
}

/** Takes out the spaces that would hide a cell's quotation marks or, between cells, count as more cells. */
const closeUp = (text: string, delimiter: Delimiter): string => {
  if (delimiter === " ")
    return text.replace(/("[^"]*")|[ \t]+/g, (_, cell) => cell ?? " ").replace(/^ | $/gm, "")
  if (!text.includes(' "')) return text
  const cellStart = `(?<=^|[${delimiter}\n])`
  return text.replace(new RegExp(`${cellStart} *("[^"]*(?:""[^"]*)*")`, "g"), "$1")
}

/** The complete rows of `text`, and the rest: a row whose quoted cell is still open. */
const parseRows = (written: string, delimiter: Delimiter, preview = 0) => {
  const text = closeUp(written, delimiter)
  const parsed: Papa.ParseResult<Array<string>> = new Papa.Parser({
    delimiter,
    newline: "\n",
    preview,
  }).parse(text, 0, true)
  return { rows: parsed.data, rest: text.slice(parsed.meta.cursor), errors: parsed.errors }
}

/** The delimiter that finds most expected names, and then the one that gives most rows the same width. */
const findDelimiter = (text: string, { expected }: ReadOptions): Delimiter => {
  const trial = (delimiter: Delimiter) => {
    const parsed = parseRows(text, delimiter, OPENING_ROWS)
    const rows = parsed.rows.filter((row) => row.some(isFilled))
    const tally = new Map<number, number>()
    for (const { length } of rows) if (length > 1) tally.set(length, (tally.get(length) ?? 0) + 1)
    const even = Math.max(0, ...tally.values())
    const names = even > 0 ? Math.max(0, ...expectedCounts(rows, expected)) : 0
    return { delimiter, names, even: even / Math.max(1, rows.length + parsed.errors.length) }
  }
  const trials = (["\t", ";", ",", "|"] as const).filter((mark) => text.includes(mark)).map(trial)
  const [best] = trials.sort((a, b) => b.names - a.names || b.even - a.even)
  if (best?.even === 1 || !text.includes(" ")) return best?.delimiter ?? ","
  const spaced = trial(" ")
  const better =
    spaced.names > Math.max(1, best?.names ?? 0) || (spaced.even === 1 && (best?.even ?? 0) < 0.5)
  return better ? " " : (best?.delimiter ?? ",")
}

/** R's `write.table` gives the row names no cell in the header. */
const lacksRowNameCell = (
  header: ReadonlyArray<string>,
  below: ReadonlyArray<ReadonlyArray<string>>,
): boolean => {
  const rows = below.filter((row) => row.some(isFilled))
  return (
    header.length > 1 &&
    rows.every((row) => row.length === header.length + 1) &&
    rows.some((row) => isFilled(row.at(-1)!)) &&
    new Set(rows.map((row) => row[0])).size === rows.length
  )
}

/** Gathers the rows under the header, and checks that each fits it. */
class Body {
  readonly faults: Faults
  private readonly file: string
  private readonly header: ReadonlyArray<string>
  private readonly named: number
  private readonly packed: PackedColumns
  private readonly rows: Array<number> = []

  constructor(file: string, header: ReadonlyArray<string>) {
    checkLimit(file, "columns", header.length)
    this.file = file
    this.header = header
    this.named = header.findLastIndex(isFilled) + 1
    this.packed = new PackedColumns(header.length)
    this.faults = new Faults({ file })
  }

  add(cells: ReadonlyArray<string>, row: number): void {
    if (!cells.some(isFilled)) return
    const width = this.header.length
    if (cells.length < this.named || (cells.length > width && cells.slice(width).some(isFilled)))
      this.faults.add(
        row,
        `It has ${plural(cells.length, "cell")}, and the header has ${width}.`,
        cells.length > width
          ? "Put quotation marks around a cell that holds the delimiter, or set delimiter or headerRow."
          : "Complete the row or remove it, and check that the file was not cut short.",
      )
    this.packed.add(cells)
    checkShape(this.file, this.rows.push(row), width)
  }

  finish(): Grid {
    this.faults.throwIfAny()
    const packed = this.packed.finish()
    const { positions, columns } = nameColumns(
      this.header,
      packed.map(({ used }) => used),
    )
    return {
      file: this.file,
      columns,
      rows: new Int32Array(this.rows),
      cells: (column) => packed[positions[column]!]!.cells,
    }
  }
}

export const readDelimited = async (
  file: string,
  pieces: AsyncIterable<string>,
  options: ReadOptions,
): Promise<Grid> => {
  let delimiter: Delimiter | undefined
  let body: Body | undefined
  let open = ""
  let rowsRead = 0
  const misquoted = new Faults({ file })
  for await (const batch of lineBatches(file, pieces, options.comment)) {
    if (!delimiter && batch.trim() === "") {
      open += batch
      checkLimit(file, "rows", open.length)
      continue
    }
    delimiter ??= options.delimiter ?? findDelimiter(batch.replace(/^\n+/, ""), options)
    const { rows, rest, errors } = parseRows(open + batch, delimiter)
    let first = 0
    if (!body && rows.length > 0) {
      first = findHeader(file, rows, options) + 1
      const header = rows[first - 1]!
      // Among commas, a spare cell in every row could as well come from a decimal comma, unless R has quoted it.
      const byR =
        (delimiter !== "," || batch.includes('\n"1",')) && lacksRowNameCell(header, rows.slice(first))
      body = new Body(file, byR ? ["", ...header] : header)
    }
    for (const row of new Set(errors.map(({ row = 0 }) => row)))
      if (row < rows.length)
        misquoted.add(
          rowsRead + row + 1,
          "A quoted cell has a stray quotation mark.",
          'Write a mark inside a cell as "".',
        )
    for (let i = first; i < rows.length; i++) body!.add(rows[i]!, rowsRead + i + 1)
    rowsRead += rows.length
    checkLimit(file, "rows", rowsRead)
    open = rest
    checkLimit(file, "rowCharacters", open.length)
  }
  if (!delimiter) throw emptyFile(file)
  if (open)
    misquoted.add(
      rowsRead + 1,
      "A quotation mark opens a cell that is never closed.",
      "Close it or remove it.",
    )
  if (misquoted.problems.length > 0) throw inputError(...(body?.faults.problems ?? []), ...misquoted.problems)
  return body!.finish()
}
