import { type ByteSource, inputError, type Table } from "@cupel/schema"
import { checkTextSize, textPieces } from "./bytes.ts"
import type { ReadOptions } from "./header.ts"
import { type Grid, tableFromGrid } from "./table.ts"

/** Files that people bring and that cannot be read, by how they start. */
const UNREAD = [
  ["\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password"],
  ["\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60", "a SAS data set"],
  ["HEADER RECORD*", "a SAS transport file"],
  ["<stata_dta>", "a Stata data set"],
  ["$FL2", "an SPSS data set"],
] as const

const readGrid = async (source: ByteSource, options: ReadOptions): Promise<Grid> => {
  const file = source.name
  const start = String.fromCharCode(...(await source.read(0, 16)))
  if (start.startsWith("PK\x03\x04")) return (await import("./workbook.ts")).readXlsx(source, options)
  if (start.startsWith("PAR1\x15")) return (await import("./parquet.ts")).readParquet(source)
  const unread = UNREAD.find(([magic]) => start.startsWith(magic))
  if (unread)
    throw inputError({ file, cause: `It is ${unread[1]}.`, remedy: "Save it as CSV, .xlsx or Parquet." })
  await checkTextSize(source)
  const { readDelimited } = await import("./delimited.ts")
  return readDelimited(file, textPieces(source, options.encoding), options)
}

/** Reads delimited text (plain or gzipped), an Excel workbook or Parquet. The content decides which, not the name. */
export const readTable = async (source: ByteSource, options: ReadOptions = {}): Promise<Table> =>
  tableFromGrid(await readGrid(source, options), options.decimal)
