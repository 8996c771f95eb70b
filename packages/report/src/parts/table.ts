import { count, decimal, span } from "@cupel/schema/words"
import type { Cell, Column } from "./blocks.ts"
import { html, type Markup } from "./markup.ts"

const isText = ({ cells }: Column): boolean => cells.some((cell) => typeof cell === "string")

const cellContent = (cell: Cell, { digits = 3, neverZero }: Column): Markup | string => {
  if (typeof cell === "string") return cell
  if (neverZero && Number(cell) < 0.001) return "<0.001"
  if (typeof cell !== "object") return digits === 0 ? count(cell ?? NaN) : decimal(cell ?? NaN, digits)
  const interval = Number.isFinite(cell.lower) && html` <small>${span(cell, digits)}</small>`
  return html`${decimal(cell.estimate, digits)}${interval}`
}

const startsGroup = (columns: ReadonlyArray<Column>, i: number): boolean =>
  i === 0 || columns[i]!.group !== columns[i - 1]!.group

const groupRow = (columns: ReadonlyArray<Column>): Markup =>
  html`<tr>${columns.map(({ group }, i) => {
    if (!group) return html`<td></td>`
    const width = columns.filter((column) => column.group === group).length
    return startsGroup(columns, i) && html`<th scope="colgroup" colspan="${width}">${group}</th>`
  })}</tr>`

export const tableMarkup = (columns: ReadonlyArray<Column>): Markup => {
  const classes = columns.map((column) => isText(column) && html` class="words"`)
  const heads = columns.map(({ label }, i) => html`<th scope="col"${classes[i]!}>${label}</th>`)
  const rows = columns[0]!.cells.map((_, row) => {
    const cells = columns.map((column, i) => {
      const content = cellContent(column.cells[row] ?? (classes[i] ? "" : undefined), column)
      return i === 0 ? html`<th scope="row">${content}</th>` : html`<td${classes[i]!}>${content}</td>`
    })
    return html`<tr>${cells}</tr>`
  })
  const groups = columns.some(({ group }) => group) && groupRow(columns)
  return html`<table><thead>${groups}<tr>${heads}</tr></thead><tbody>${rows}</tbody></table>`
}

/** The table as a header and rows for a CSV file, with three columns for each interval. */
export const tableRecords = (columns: ReadonlyArray<Column>): Array<Array<Cell>> => {
  const flat = columns.flatMap(({ label, group, cells }): Array<Array<Cell>> => {
    const name = group ? `${group}: ${label}` : label
    if (!cells.some((cell) => typeof cell === "object")) return [[name, ...cells]]
    const part = (key: "estimate" | "lower" | "upper") =>
      cells.map((cell) => (typeof cell === "object" ? cell[key] : key === "estimate" ? cell : undefined))
    return [
      [name, ...part("estimate")],
      [`${name} lower`, ...part("lower")],
      [`${name} upper`, ...part("upper")],
    ]
  })
  return flat[0]!.map((_, row) => flat.map((column) => column[row]))
}
