import type { Interval } from "@cupel/schema"
import type { Axis, ForestPoint, Layer, Series } from "./chart.ts"

/** Okabe and Ito's palette for colour-blind readers, less its pale yellow, then three of Paul Tol's. */
const COLOURS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#22272e",
  "#882255",
  "#999933",
  "#332288",
]
const DASHES = [undefined, "6 3", "2 2", "8 2 2 2", "4 4", "1 3", "12 3", "3 2", "8 2 2 2 2 2", "1 2"]

/** The look of the thing in a given place. Those past the end of the palette are grey, under one label. */
export const nthSeries = (label: string, place: number): Series =>
  place < COLOURS.length
    ? { label, colour: COLOURS[place]!, dash: DASHES[place] }
    : { label: "The others", colour: "#b4bac2", width: 1 }

export const reference = (label: string, dash?: string): Series => ({
  label,
  colour: "#78808a",
  dash,
  width: 1.2,
})

export const corrected = nthSeries("Against the true status", 0)
export const naive = nthSeries("Trusting the test", 1)

export const unitAxis = (label: string): Axis => ({ label, domain: [0, 1] })

export const line = <Row>(
  series: number,
  rows: ReadonlyArray<Row>,
  x: (row: Row) => number,
  y: (row: Row) => number,
): Layer => ({ mark: "line", series, x: rows.map(x), y: rows.map(y) })

export const forestPoint = (row: number, series: number, at: Interval | undefined): Array<ForestPoint> =>
  at && Number.isFinite(at.estimate)
    ? [{ row, series, estimate: at.estimate, lower: at.lower, upper: at.upper }]
    : []
