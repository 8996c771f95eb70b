import { type ByteSource, inputError, suggest } from "@cupel/schema"
import { quoted } from "@cupel/schema/words"
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate"
import readWorkbook from "read-excel-file/universal"
import { fold, isFilled, toCell } from "./cell.ts"
import { cellsOf } from "./column.ts"
import { findHeader, nameColumns, type ReadOptions } from "./header.ts"
import { checkLimit, checkShape } from "./limits.ts"
import type { Grid } from "./table.ts"

const unpackedSize = (zip: Uint8Array): number => {
  let total = 0
  unzipSync(zip, {
    filter: ({ originalSize }) => {
      total += originalSize
      return false
    },
  })
  return total
}

/** The reader takes a cell such as #DIV/0! for an empty one. As text, it is refused just as it is in a CSV file. */
const withErrorsAsText = (zip: Uint8Array): Uint8Array => {
  const parts = Object.entries(unzipSync(zip)).map(([name, bytes]) => [
    name,
    name.includes("worksheets/")
      ? strToU8(strFromU8(bytes).replaceAll(/ t="e"(?=[^<>]*>)/g, ' t="str"'))
      : bytes,
  ])
  return zipSync(Object.fromEntries(parts), { level: 0 })
}

const readSheets = async (source: ByteSource) => {
  const file = source.name
  const orRefuse = async <A>(read: () => A | Promise<A>): Promise<A> => {
    try {
      return await read()
    } catch {
      throw inputError({
        file,
        cause: "It is a zip file, but not an .xlsx workbook, or else it is damaged.",
        remedy: "Unpack it, or save it again as .xlsx or CSV.",
      })
    }
  }
  checkLimit(file, "workbookBytes", source.size)
  const zip = await source.read(0, source.size)
  checkLimit(file, "workbookBytes", await orRefuse(() => unpackedSize(zip)))
  return orRefuse(() => readWorkbook(new Blob([withErrorsAsText(zip) as Uint8Array<ArrayBuffer>])))
}

const chooseSheet = async (source: ByteSource, wanted: string | undefined) => {
  const file = source.name
  const sheets = await readSheets(source)
  if (wanted !== undefined) {
    const named = sheets.find(({ sheet }) => fold(sheet) === fold(wanted))
    if (named) return named.data
    const remedy = suggest(
      wanted,
      sheets.map(({ sheet }) => sheet),
    )
    throw inputError({ file, key: "sheet", cause: `There is no sheet called ${quoted(wanted)}.`, remedy })
  }
  const filled = sheets.filter(({ data }) => data.length > 0)
  if (filled.length <= 1) return filled[0]?.data ?? []
  throw inputError({
    file,
    cause: `It has several sheets: ${filled.map(({ sheet }) => quoted(sheet)).join(", ")}.`,
    remedy: "Set sheet to the one that holds the subjects.",
  })
}

export const readXlsx = async (source: ByteSource, options: ReadOptions): Promise<Grid> => {
  const file = source.name
  const data = await chooseSheet(source, options.sheet)
  checkShape(file, data.length, data[0]?.length ?? 0)
  const all = data.map((row) => row.map(toCell))
  const top = findHeader(file, all, options)
  const header = all[top]!
  const kept = all.flatMap((row, i) => (i > top && row.some(isFilled) ? [i] : []))
  const used = header.map((_, j) => kept.some((i) => isFilled(all[i]![j]!)))
  const { positions, columns } = nameColumns(header, used)
  return {
    file,
    columns,
    rows: Int32Array.from(kept, (i) => i + 1),
    cells: (column) => cellsOf(kept.map((i) => all[i]![positions[column]!]!)),
  }
}
