import { quoted } from "@cupel/schema/words"
import { cellText } from "./cell.ts"
import { type Column, mapCells } from "./column.ts"
import { faultsOf } from "./faults.ts"
import { indexTexts } from "./text-index.ts"

export const decodeIds = (column: Column): ReadonlyArray<string> => {
  const { rows } = column
  const faults = faultsOf(column)
  const ids = mapCells(column, rows.length, cellText)
  const { find, repeats } = indexTexts(ids)
  const firstEmpty = find("")
  for (const i of firstEmpty < 0 ? repeats : [firstEmpty, ...repeats].sort((a, b) => a - b)) {
    const id = ids[i]!
    if (id === "") faults.add(rows[i]!, "The id is empty.", "Give every subject an id.")
    else
      faults.add(
        rows[i]!,
        `The id ${quoted(id)} is also in row ${rows[find(id)]}.`,
        "Give each row its own id. If the rows belong together, name this column under cluster, not id.",
      )
  }
  if (/^(grand )?totals?:?$/i.test(ids.at(-1) ?? ""))
    faults.add(
      rows.at(-1)!,
      "The last row looks like a total, not a subject.",
      "Remove it, or give it another id.",
    )
  faults.throwIfAny()
  return ids
}
