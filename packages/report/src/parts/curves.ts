import type { Curves } from "@cupel/schema"
import type { Layer, Panel } from "./chart.ts"
import { line, unitAxis } from "./series.ts"

export const rocLine = (
  series: number,
  roc: ReadonlyArray<Omit<Curves["roc"][number], "threshold">>,
): Layer =>
  line(
    series,
    roc,
    (point) => point.falsePositiveRate,
    (point) => point.truePositiveRate,
  )

export const rocPanel = (title: string, layers: ReadonlyArray<Layer>): Panel => ({
  title,
  x: unitAxis("1 − specificity"),
  y: unitAxis("Sensitivity"),
  diagonal: true,
  layers,
})

export const decileDots = (series: number, deciles: Curves["deciles"]): Layer => ({
  mark: "dots",
  series,
  x: deciles.map((bin) => bin.meanScore),
  y: deciles.map((bin) => bin.estimate),
  lower: deciles.map((bin) => bin.lower),
  upper: deciles.map((bin) => bin.upper),
})

export const binDots = (
  series: number,
  bins: ReadonlyArray<{ readonly predicted: number; readonly observed: number }>,
): Layer => ({
  mark: "dots",
  series,
  x: bins.map((bin) => bin.predicted),
  y: bins.map((bin) => bin.observed),
})

/** Panels of observed against predicted risk, on one scale that ends just past the largest value. */
export const calibrationPanels = (
  panels: ReadonlyArray<Pick<Panel, "title" | "layers">>,
  observed = "Share affected",
): ReadonlyArray<Panel> => {
  const values = panels.flatMap(({ layers }) => layers.flatMap(({ x, y, upper }) => [x, upper ?? y].flat()))
  const largest = Math.max(0, ...values.filter(Number.isFinite))
  const domain = [0, [0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6].find((end) => end >= largest) ?? 1] as const
  const axes = { x: { label: "Predicted risk", domain }, y: { label: observed, domain } }
  return panels.map(({ title, layers }) => ({ title, layers, ...axes, diagonal: true }))
}

/** How many small multiples go in a row: more as they multiply, so that 30 fit on a printed page. */
export const across = (panels: number): number => {
  if (panels <= 2) return 2
  return panels > 16 ? 5 : panels <= 9 && panels % 4 !== 0 ? 3 : 4
}
