import { type ByteSource, InputError, inputError } from "@cupel/schema"
import { type DecodedArray, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet"
import { compressors } from "hyparquet-compressors"
import { type Cell, cellText, toCell } from "./cell.ts"
import { cellsOf } from "./column.ts"
import { checkLimit, checkShape } from "./limits.ts"
import type { Grid } from "./table.ts"

const readColumns = async (source: ByteSource): Promise<Grid> => {
  const file = {
    byteLength: source.size,
    slice: async (start: number, end = source.size) =>
      new Uint8Array(await source.read(start, end - start)).buffer,
  }
  const metadata = await parquetMetadataAsync(file)
  const names = parquetSchema(metadata).children.map(({ element }) => element.name)
  const size = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0)
  const chunks = metadata.row_groups.flatMap((group) => group.columns)
  checkShape(source.name, size, names.length)
  checkLimit(
    source.name,
    "bytes",
    chunks.reduce((sum, chunk) => sum + Number(chunk.meta_data?.total_uncompressed_size ?? 0), 0),
  )
  const found: Array<Array<readonly [first: number, values: DecodedArray]>> = []
  // One column at a time, so that only one is ever held both packed and unpacked.
  for (const name of names) {
    const pieces: (typeof found)[number] = []
    await parquetRead({
      file,
      metadata,
      compressors,
      columns: [name],
      onChunk: ({ rowStart, columnData }) => pieces.push([rowStart, columnData]),
    })
    if (pieces.reduce((sum, [, values]) => sum + values.length, 0) !== size)
      throw new Error("rows are missing")
    found.push(pieces)
  }
  return {
    file: source.name,
    columns: names.map(cellText),
    rows: new Int32Array(size).map((_, i) => i + 1),
    cells: (column) => {
      const cells = new Array<Cell>(size)
      for (const [first, values] of found[column]!)
        for (let i = 0; i < values.length; i++) cells[first + i] = toCell(values[i])
      return cellsOf(cells)
    },
  }
}

export const readParquet = (source: ByteSource): Promise<Grid> =>
  readColumns(source).catch((thrown) => {
    if (thrown instanceof InputError) throw thrown
    throw inputError({
      file: source.name,
      cause: `This Parquet file cannot be read (${(thrown as Error).message}).`,
      remedy: "Copy it again, or save it as CSV.",
    })
  })
