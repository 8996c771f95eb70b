import { Files } from "@cupel/plugin"
import {
  attempt,
  type ByteSource,
  inputError,
  type Table,
  type TableOptions,
  tableOptionsOf,
} from "@cupel/schema"
import { examples, plural } from "@cupel/schema/words"
import {
  indexTexts,
  labelKey,
  memorySource,
  openingText,
  readTable,
  type TextIndex,
  textPieces,
} from "@cupel/tables"
import * as Effect from "effect/Effect"
import { placesWhere } from "../arrays.ts"

/** A table, lined up with the subjects. */
export interface Sheet {
  readonly table: Table
  /** Each subject's row, or −1. */
  readonly rows: Int32Array
  /** The columns that identify subjects. */
  readonly keys: ReadonlyArray<string>
}

export interface SheetOptions extends TableOptions {
  /** The column of ids. By default `IID`, `#IID` or `id`. */
  readonly id?: string | undefined
}

const ID_COLUMNS = ["#IID", "IID", "id"]
export const FAMILY_COLUMNS = ["#FID", "FID"]

const read = (source: ByteSource, options: TableOptions) => readTable(source, tableOptionsOf(options))

const OPENING_LINES = 100
const PLINK_VALUE = /^(na|nan|[-+]?[\d.]+(e[-+]?\d+)?)$/i

/**
 * Whether these opening lines are those of PLINK 1's phenotype or covariate file, which needs no header: a family
 * id, a sample's id and some numbers. Such a file often lists people who have no genotypes, even in its first line.
 */
const isHeaderless = (lines: ReadonlyArray<ReadonlyArray<string>>, ids: ReadonlyArray<string>, id = "id") => {
  const first = lines[0]!
  if (first.length < 3 || ["iid", labelKey(id)].includes(labelKey(first[1]!))) return false
  const isData = (line: ReadonlyArray<string>) =>
    line.length === first.length && line.slice(2).every((value) => PLINK_VALUE.test(value))
  const named = new Set((lines.slice(0, 2).every(isData) ? lines : [first]).map((line) => line[1]))
  return ids.some((own) => named.has(own))
}

const readJoinedTable = async (source: ByteSource, ids: ReadonlyArray<string>, options: SheetOptions) => {
  // What is not UTF-8 or UTF-16, such as a workbook, is left for the table's reader to open or refuse.
  const opening = await openingText(source).catch(() => "")
  const lines = opening
    .trim()
    .split(/\s*[\r\n]\s*/, OPENING_LINES)
    .map((line) => line.split(/[ \t]+/))
  if (options.headerRow !== undefined || !isHeaderless(lines, ids, options.id)) return read(source, options)
  let text = `${lines[0]!.map((_, i) => ["FID", "IID"][i] ?? `V${i - 1}`).join(" ")}\n`
  for await (const piece of textPieces(source, options.encoding)) text += piece
  return read(memorySource(source.name, text), { delimiter: " ", decimal: options.decimal })
}

/** A table whose rows are the subjects. Without a column of ids, they are numbered from 1. */
export const readOwnSheet = Effect.fnUntraced(function* (
  path: string,
  options: SheetOptions,
  usualId?: string,
) {
  const source = yield* (yield* Files).open(path)
  return yield* attempt(async () => {
    const table = await read(source, options)
    const id = options.id ?? [usualId ?? [], ID_COLUMNS].flat().find(table.has)
    const rows = placesWhere(table.size)
    const keys = [...(id === undefined ? [] : [id]), ...FAMILY_COLUMNS]
    return {
      sheet: { table, rows, keys },
      ids: id === undefined ? Array.from(rows, (row) => String(row + 1)) : table.ids(id),
    }
  })
}, Effect.scoped)

const join = (table: Table, ids: ReadonlyArray<string>, given: string | undefined) => {
  const id = given ?? ID_COLUMNS.find(table.has) ?? table.columns[0]!
  const own = table.ids(id)
  if (own.length === 0)
    throw inputError({
      file: table.file,
      cause: "It has no rows.",
      remedy: "Give it a row for each subject.",
    })
  // Most tables list the subjects in their own order, and then need no index.
  let index: TextIndex | undefined
  const find = (name: string): number => {
    index ??= indexTexts(own)
    return index.find(name)
  }
  const rows = new Int32Array(ids.length)
  let matched = 0
  for (let j = 0; j < ids.length; j++) {
    rows[j] = own[j] === ids[j] ? j : find(ids[j]!)
    if (rows[j]! >= 0) matched++
  }
  if (matched === 0)
    throw inputError({
      file: table.file,
      column: id,
      cause: `None of its ids, such as ${examples(own.slice(0, 2))}, is among the subjects', such as ${examples(ids.slice(0, 2))}.`,
      remedy: "Name the column of ids with --id. Ids are text, so 007 is not 7.",
    })
  const lost = [ids.length - matched, table.size - matched] as const
  const note = `${table.file}: ${plural(matched, "id")} matched; ${plural(lost[0], "subject has", "subjects have")} no row, and ${plural(lost[1], "row has", "rows have")} no subject.`
  return {
    sheet: { table, rows, keys: [id, ...FAMILY_COLUMNS] } satisfies Sheet,
    notes: lost[0] + lost[1] > 0 ? [note] : [],
  }
}

/** A table that is joined to the subjects by id. */
export const readJoinedSheet = Effect.fnUntraced(function* (
  path: string,
  ids: ReadonlyArray<string>,
  options: SheetOptions,
) {
  const source = yield* (yield* Files).open(path)
  return yield* attempt(async () => join(await readJoinedTable(source, ids, options), ids, options.id))
}, Effect.scoped)

/** The columns of a sheet that are neither its keys nor among `others`. */
export const otherColumns = (
  { table, keys }: Sheet,
  others: ReadonlyArray<string | undefined>,
): Array<string> => {
  const named = [...keys, ...others].filter((name) => name !== undefined)
  // A table forgives case and spaces only where no column has the very name.
  const exact = new Set(named.filter((name) => table.columns.includes(name)))
  const loose = new Set(named.filter((name) => !exact.has(name)).map(labelKey))
  return table.columns.filter((name) => name !== "" && !exact.has(name) && !loose.has(labelKey(name)))
}
