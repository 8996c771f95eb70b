import * as Schema from "effect/Schema"
import { described, wholeBetween } from "./fields.ts"

/** Bytes that can be read in pieces: a file on disk, a browser `File`, or an array. */
export interface ByteSource {
  /** What to call it in messages. */
  readonly name: string
  readonly size: number
  /** Fewer than `length` bytes come back only at the end. They are written to `into` when it is given. */
  read(offset: number, length: number, into?: Uint8Array): Promise<Uint8Array>
  /** The host's own decompressor for any number of gzip members, where it beats `DecompressionStream`. */
  gunzip?(packed: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array>
}

const Label = Schema.Union([Schema.String, Schema.Finite, Schema.Boolean])
const Labels = Schema.Union([Label, Schema.Array(Label)])

/** What settles a file that could be read in more than one way. */
export const TableOptions = Schema.Struct({
  sheet: described("The sheet of a workbook to read.", Schema.String),
  encoding: described("The encoding of a text file that is not UTF-8, such as windows-1252.", Schema.String),
  decimal: described("The decimal mark.", Schema.Literals([".", ","])),
  delimiter: described(
    "What separates the cells of a text file.",
    Schema.Literals([",", ";", "\t", "|", " "]),
  ),
  headerRow: described("The row that holds the column names.", wholeBetween(1, 1000)),
})
export type TableOptions = typeof TableOptions.Type

/** Those keys alone, from a study or a command's flags. */
export const tableOptionsOf = (holder: TableOptions): TableOptions =>
  Object.fromEntries(
    Object.entries(holder).filter(
      ([key, value]) => Object.hasOwn(TableOptions.fields, key) && value !== undefined,
    ),
  )

/** How a yes-or-no column is written, where the usual spellings do not settle it. */
export const Coding = Schema.Struct({
  positive: Schema.optional(Labels),
  negative: Schema.optional(Labels),
  missing: Schema.optional(Labels),
})
export type Coding = typeof Coding.Type

/** A column of labels. `codes` index `levels`, and are −1 where the cell is empty. */
export interface Categories {
  readonly levels: ReadonlyArray<string>
  readonly codes: Int32Array
}

/**
 * A table whose columns are decoded on request. Each method throws an `InputError` that names the file, row
 * and column of every cell that it cannot decode, or the nearest name when there is no such column.
 */
export interface Table {
  readonly file: string
  readonly size: number
  readonly columns: ReadonlyArray<string>
  /** Each subject's row, as an editor or spreadsheet numbers it. */
  readonly rows: Int32Array
  /** Whether the other methods would find this column. */
  has(column: string): boolean
  /** Trimmed text; "" where the cell is missing. */
  text(column: string): ReadonlyArray<string>
  /** Text that is never missing and never repeats. */
  ids(column: string): ReadonlyArray<string>
  /** NaN where the cell is missing. */
  numbers(column: string): Float64Array
  /** 1, 0, or −1 where the cell is missing. */
  binary(column: string, coding?: Coding): Int8Array
  /** Labels that differ only in letter case or in how a number is written are one level. Levels are sorted. */
  categories(column: string): Categories
  /** What every filled cell of the column can be read as, trying these in order. */
  kind(column: string): "binary" | "number" | "category"
  /** 1 where the cell is one of these labels. `no` also finds `0` and `FALSE`; null finds missing cells. */
  where(column: string, labels: ReadonlyArray<string | number | boolean | null>): Uint8Array
  /** The table of just these subjects. */
  select(subjects: ArrayLike<number>): Table
}
