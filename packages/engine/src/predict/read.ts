// A study's keys for reading a table were written for its own file. They may or may not suit a new one.
import { Files, type Host } from "@cupel/plugin"
import {
  attempt,
  type CupelError,
  inputError,
  type Study,
  type Table,
  type TableOptions,
  tableOptionsOf,
} from "@cupel/schema"
import { readTable } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { expectedColumns } from "../cohort/roles.ts"

/**
 * What `decode` makes of a table of new subjects. The study's sheet, encoding, delimiter and header row are a
 * second resort, since a wrong encoding can pass unnoticed. Its decimal mark is the first, since without it
 * 1.234 can. `given` overrules them all.
 */
export const readNewcomers = Effect.fnUntraced(function* <A>(
  path: string,
  study: Study,
  given: TableOptions,
  decode: (table: Table) => Effect.Effect<A, CupelError, Host>,
) {
  const source = yield* (yield* Files).open(path)
  const { decimal, ...layout } = tableOptionsOf(study)
  const expected = expectedColumns(study)
  const read = (options: TableOptions) => attempt(() => readTable(source, { ...options, ...given, expected }))
  const needed = expected.filter((column) => !study.tests.some(({ result }) => result === column))
  const complete = (options: TableOptions) =>
    Effect.filterOrFail(
      read(options),
      (table) => needed.every(table.has),
      () => inputError(),
    )
  const withMark = (mark: TableOptions) => {
    const resorts = Object.keys(layout).length > 0 ? [complete(mark), complete({ ...mark, ...layout })] : []
    return Effect.flatMap(Effect.firstSuccessOf([...resorts, read(mark)]), decode)
  }
  return yield* Effect.firstSuccessOf([...(decimal ? [withMark({ decimal })] : []), withMark({})])
}, Effect.scoped)
