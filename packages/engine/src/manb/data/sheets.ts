import { Files } from "@cupel/plugin"
import { attempt, type ByteSource, inputError, type Table, type TableOptions } from "@cupel/schema"
import { examples, plural } from "@cupel/schema/words"
import { memorySource, openingText, readTable } from "@cupel/tables"
import * as Effect from "effect/Effect"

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

const read = (source: ByteSource, { sheet, encoding, decimal, delimiter, headerRow }: TableOptions) =>
  readTable(source, { sheet, encoding, decimal, delimiter, headerRow })

/** PLINK 1's phenotype and covariate files need no header: they start with a family id and a sample's id. */
const withHeader = async (source: ByteSource, ids: ReadonlyArray<string>): Promise<ByteSource> => {
  const line = (await openingText(source)).split("\n", 1)[0]!.trim()
  const fields = line.split(/[ \t]+/)
  if (fields.length < 3 || !ids.includes(fields[1]!)) return source
  const header = ["FID", "IID", ...fields.slice(2).map((_, i) => `V${i + 1}`)].join(" ")
  const body = new TextDecoder().decode(await source.read(0, source.size))
  return memorySource(source.name, `${header}\n${body.replace(/[ \t]+/g, " ")}`)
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
    const rows = Int32Array.from({ length: table.size }, (_, row) => row)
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
  const inOrder = own.length === ids.length && own.every((name, row) => name === ids[row])
  const rowOf = new Map<string, number>()
  if (!inOrder) for (let row = 0; row < own.length; row++) rowOf.set(own[row]!, row)
  const rows = new Int32Array(ids.length).map((_, j) => (inOrder ? j : (rowOf.get(ids[j]!) ?? -1)))
  const matched = rows.reduce((total, row) => total + (row >= 0 ? 1 : 0), 0)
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
  return yield* attempt(async () => join(await read(await withHeader(source, ids), options), ids, options.id))
}, Effect.scoped)

const plain = (name: string): string => name.trim().toLowerCase().replace(/\s+/g, " ")

/** The columns of a sheet that are neither its keys nor among `others`. */
export const otherColumns = (
  { table, keys }: Sheet,
  others: ReadonlyArray<string | undefined>,
): Array<string> => {
  const named = [...keys, ...others].filter((name) => name !== undefined)
  // A table forgives case and spaces only where no column has the very name.
  const exact = new Set(named.filter((name) => table.columns.includes(name)))
  const loose = new Set(named.filter((name) => !exact.has(name)).map(plain))
  return table.columns.filter((name) => name !== "" && !exact.has(name) && !loose.has(plain(name)))
}
