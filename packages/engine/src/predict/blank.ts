import type { Table } from "@cupel/schema"
import { tableFromColumns } from "@cupel/tables"

/** The same table, in which the columns that `isBlank` picks are there, but empty. */
export const withBlanks = (table: Table, isBlank: (column: string) => boolean): Table => {
  const empty = new Float64Array(table.size).fill(Number.NaN)
  const holder = (column: string) =>
    isBlank(column) ? tableFromColumns(table.file, [[column, empty]]) : table
  return {
    file: table.file,
    size: table.size,
    columns: table.columns,
    rows: table.rows,
    has: (column) => holder(column).has(column),
    text: (column) => holder(column).text(column),
    ids: (column) => holder(column).ids(column),
    numbers: (column) => holder(column).numbers(column),
    binary: (column, coding) => holder(column).binary(column, coding),
    categories: (column) => holder(column).categories(column),
    kind: (column) => holder(column).kind(column),
    where: (column, labels) => holder(column).where(column, labels),
    select: (subjects) => withBlanks(table.select(subjects), isBlank),
  }
}
