import { type Values, writeCsv } from "@cupel/tables"

const ROWS_AT_ONCE = 4096

/** CSV whose rows are made only as it is read, since there may be millions. It can be read again. */
export const longCsv = (
  names: ReadonlyArray<string>,
  places: Int32Array,
  rowAt: (place: number) => Values,
): Iterable<string> => ({
  *[Symbol.iterator]() {
    for (let from = 0; from === 0 || from < places.length; from += ROWS_AT_ONCE) {
      const rows = Array.from(places.subarray(from, from + ROWS_AT_ONCE), rowAt)
      const columns = names.map((name, k) => [name, rows.map((row) => row[k])] as const)
      yield* writeCsv(columns, { header: from === 0 })
    }
  },
})
