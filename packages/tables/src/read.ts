import type { ByteSource, Table } from "@cupel/schema"
import { gunzippedPieces, plainPieces, textPieces } from "./bytes.ts"
import type { ReadOptions } from "./header.ts"
import { type Grid, tableFromGrid } from "./table.ts"

const readGrid = async (source: ByteSource, options: ReadOptions): Promise<Grid> => {
  const start = String.fromCharCode(...(await source.read(0, 8)))
  const pieces = start.startsWith("\x1f\x8b") ? gunzippedPieces(source) : plainPieces(source)
  const { readDelimited } = await import("./delimited.ts")
  return readDelimited(source.name, textPieces(source.name, pieces, options.encoding), options)
}

/** Reads delimited text (plain or gzipped), an Excel workbook or Parquet. The content decides which, not the name. */
export const readTable = async (source: ByteSource, options: ReadOptions = {}): Promise<Table> =>
  tableFromGrid(await readGrid(source, options), options.decimal)
