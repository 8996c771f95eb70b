import { axisX, dot, gridX, plot, ruleX, ruleY } from "@observablehq/plot"
import type { Forest, ForestPoint } from "../parts/chart.ts"
import { GRID, PLOT_STYLE } from "./panels.ts"
import { type Drawn, element, FAINT, fitted, heading, placed, textWidth } from "./svg.ts"

const [TOP, BOTTOM] = [22, 30]

const drawMeasure = (
  { rows, series }: Forest,
  panel: Forest["panels"][number],
  width: number,
  height: number,
) => {
  const middle = Math.max(0, ...panel.points.map((point) => point.series)) / 2
  const y = (point: ForestPoint) => point.row + 0.5 + 0.34 * (point.series - middle)
  const ticks = Math.max(3, Math.floor(width / 85))
  return plot({
    width,
    height,
    marginTop: TOP,
    marginBottom: BOTTOM,
    marginLeft: 20,
    marginRight: 30,
    style: PLOT_STYLE,
    x: { type: "linear", domain: panel.domain, nice: ticks },
    y: { domain: [rows.length, 0], axis: null },
    marks: [
      gridX({ ...GRID, ticks }),
      axisX({ ticks, tickSize: 0, tickPadding: 6, label: null }),
      panel.rule === undefined ? null : ruleX([panel.rule], { stroke: FAINT }),
      ...series.flatMap(({ colour, dash }, i) => {
        const points = panel.points.filter((point) => point.series === i)
        const title = (p: ForestPoint) => `${rows[p.row]}: ${p.estimate}`
        return [
          ruleY(points, { y, x1: "lower", x2: "upper", stroke: colour, strokeWidth: dash ? 1.2 : 2 }),
          dot(points, { y, x: "estimate", r: 3.4, stroke: colour, fill: dash ? "#fff" : colour, title }),
        ]
      }),
    ],
  })
}

/** The panels go side by side where they fit, and one under another on a phone. */
export const drawForest = (chart: Forest, width: number): Drawn => {
  const { rows, panels, series } = chart
  const margin = Math.min(0.34 * width, Math.max(0, ...rows.map((row) => textWidth(row))) + 8)
  const columns = width - margin > 195 * panels.length ? panels.length : 1
  const cell = (width - margin) / columns
  const pitch = series.length === 1 ? 21 : rows.length > 12 ? 25 : rows.length > 4 ? 32 : 42
  const height = TOP + rows.length * pitch + BOTTOM
  const names = () =>
    rows.map((row, i) =>
      placed(
        0,
        TOP + i * pitch,
        element("rect", { width, height: pitch, fill: i % 2 ? "none" : "#f5f7f9" }),
        element("text", { x: 6, y: pitch / 2 + 4 }, fitted(row, margin - 2), element("title", {}, row)),
      ),
    )
  const cells = panels.map((panel, i) =>
    placed(
      0,
      Math.floor(i / columns) * height,
      ...(i % columns === 0 ? names() : []),
      placed(
        margin + (i % columns) * cell,
        0,
        ...(i % columns > 0 ? [element("rect", { x: -10, width: 10, height, fill: "#fff" })] : []),
        drawMeasure(chart, panel, cell, height),
        heading(panel.title, 20, cell),
      ),
    ),
  )
  return { node: placed(0, 0, ...cells), height: Math.ceil(panels.length / columns) * height }
}
