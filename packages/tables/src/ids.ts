import { quoted } from "@cupel/schema/words"
import { cellText } from "./cell.ts"
import { type Column, mapCells } from "./column.ts"
import { type Faults, faultsOf } from "./faults.ts"

const listFaults = (ids: ReadonlyArray<string>, rows: Int32Array, faults: Faults): void => {
  const firstRow = new Map<string, number>()
  ids.forEach((id, i) => {
    const row = rows[i]!
    const earlier = firstRow.get(id)
    if (id === "") faults.add(row, "The id is empty.", "Give every subject an id.")
    else if (earlier === undefined) firstRow.set(id, row)
    else
      faults.add(
        row,
        `The id ${quoted(id)} is also in row ${earlier}.`,
        "Give each row its own id. If the rows belong together, name this column under cluster, not id.",
      )
  })
}

export const decodeIds = (column: Column): ReadonlyArray<string> => {
  const { rows } = column
  const faults = faultsOf(column)
  const ids = mapCells(column, rows.length, cellText)
  const distinct = new Set(ids)
  if (distinct.size < ids.length || distinct.has("")) listFaults(ids, rows, faults)
  if (/^(grand )?totals?:?$/i.test(ids.at(-1) ?? ""))
    faults.add(
      rows.at(-1)!,
      "The last row looks like a total, not a subject.",
      "Remove it, or give it another id.",
    )
  faults.throwIfAny()
  return ids
}
