/** Charts are plain data, so that they can be written anywhere and drawn later in a browser. */
export type Chart = Panels | Forest

/** How one thing looks throughout a chart. Colour is never the only difference between two series. */
export interface Series {
  /** Its entry in the legend. Series that share a label share an entry. */
  readonly label: string
  readonly colour: string
  /** An SVG dash pattern for lines. The dots of a dashed series are hollow. */
  readonly dash?: string | undefined
  readonly width?: number | undefined
}

export interface Axis {
  readonly label: string
  readonly domain?: readonly [number, number] | undefined
  /** Named positions, in place of numbers. */
  readonly ticks?: ReadonlyArray<readonly [number, string]> | undefined
}

export interface Layer {
  readonly mark: "line" | "area" | "dots" | "specks"
  /** An index into the chart's series. */
  readonly series: number
  readonly x: ReadonlyArray<number>
  readonly y: ReadonlyArray<number>
  /** A vertical interval for each dot. */
  readonly lower?: ReadonlyArray<number>
  readonly upper?: ReadonlyArray<number>
  /** What the pointer reveals: one name for a line, or one for each dot. */
  readonly names?: ReadonlyArray<string>
}

export interface Panel {
  readonly title: string
  readonly x: Axis
  readonly y: Axis
  readonly layers: ReadonlyArray<Layer>
  readonly diagonal?: boolean | undefined
  /** Stretches of x to shade. */
  readonly bands?: ReadonlyArray<readonly [number, number]> | undefined
  /** Places along x to mark with a vertical line. */
  readonly rules?: ReadonlyArray<number> | undefined
}

/** Small multiples, which wrap to the width of the page. */
export interface Panels {
  readonly kind: "panels"
  readonly series: ReadonlyArray<Series>
  readonly panels: ReadonlyArray<Panel>
  /** The most panels in a row, on a page of full width. */
  readonly across: number
  /** A panel's height over its width. */
  readonly aspect: number
}

export interface ForestPoint {
  readonly row: number
  readonly series: number
  readonly estimate: number
  readonly lower?: number
  readonly upper?: number
}

/** Estimates with intervals: a row for each name, a panel for each measure. */
export interface Forest {
  readonly kind: "forest"
  readonly series: ReadonlyArray<Series>
  readonly rows: ReadonlyArray<string>
  readonly panels: ReadonlyArray<{
    readonly title: string
    readonly domain?: readonly [number, number]
    readonly rule?: number | undefined
    readonly points: ReadonlyArray<ForestPoint>
  }>
}
