import type { Finding, Interval } from "@cupel/schema"
import type { Chart } from "./chart.ts"

export type Cell = string | number | Interval | undefined

export interface Column {
  readonly label: string
  /** A heading that this column shares with its neighbours. */
  readonly group?: string | undefined
  /** Decimals to show. The download keeps them all. */
  readonly digits?: number | undefined
  /** Whether a value too small to show reads "<0.001", and not 0. */
  readonly neverZero?: boolean | undefined
  readonly cells: ReadonlyArray<Cell>
}

/** `name` is what a download is called. */
export interface TableBlock {
  readonly kind: "table"
  readonly name: string
  readonly caption: string
  /** The first one names the rows. */
  readonly columns: ReadonlyArray<Column>
}

export interface FigureBlock {
  readonly kind: "figure"
  readonly name: string
  readonly caption: string
  readonly chart: Chart
}

export interface Fact {
  readonly label: string
  readonly value: string
  readonly detail: string
}

/** A piece of a page. All of its strings are text, never markup. */
export type Block =
  | TableBlock
  | FigureBlock
  | { readonly kind: "text" | "answer" | "code"; readonly text: string }
  | { readonly kind: "list"; readonly items: ReadonlyArray<string> }
  | { readonly kind: "facts"; readonly facts: ReadonlyArray<Fact> }
  | { readonly kind: "findings"; readonly findings: ReadonlyArray<Finding> }
  | { readonly kind: "folded"; readonly summary: string; readonly blocks: ReadonlyArray<Block> }

export interface Section {
  readonly title: string
  readonly blocks: ReadonlyArray<Block>
}

// Each of these gives no block when it has nothing to show, and a section with no blocks is left out.

export const text = (...sentences: ReadonlyArray<string | false | undefined>): Array<Block> => {
  const joined = sentences.filter(Boolean).join(" ")
  return joined ? [{ kind: "text", text: joined }] : []
}

export const figure = (name: string, caption: string, chart: Chart): Array<Block> =>
  chart.panels.some((panel) => ("points" in panel ? panel.points : panel.layers).length > 0)
    ? [{ kind: "figure", name, caption, chart }]
    : []

export const folded = (summary: string, blocks: ReadonlyArray<Block>): Array<Block> =>
  blocks.length > 0 ? [{ kind: "folded", summary, blocks }] : []

export type ColumnOf<Row> = readonly [
  label: string,
  cell: (row: Row) => Cell,
  options?: Pick<Column, "group" | "digits" | "neverZero">,
]

export const WHOLE = { digits: 0 }
export const P_VALUE = { neverZero: true }

/** Columns that are undefined or empty in every row are dropped. */
export const table = <Row>(
  name: string,
  caption: string,
  rows: ReadonlyArray<Row>,
  specs: ReadonlyArray<ColumnOf<Row>>,
): Array<Block> => {
  const columns = specs
    .map(([label, cell, options]) => ({ label, ...options, cells: rows.map((row) => cell(row)) }))
    .filter(({ cells }) => cells.some((cell) => cell !== undefined && cell !== ""))
  return columns.length > 1 ? [{ kind: "table", name, caption, columns }] : []
}
