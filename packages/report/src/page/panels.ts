import {
  areaY,
  axisX,
  axisY,
  dot,
  frame,
  gridX,
  gridY,
  line,
  type Markish,
  plot,
  rect,
  ruleX,
} from "@observablehq/plot"
import type { Axis, Layer, Panel, Panels, Series } from "../parts/chart.ts"
import { type Drawn, FAINT, FONT, heading, placed, textWidth } from "./svg.ts"

export const PLOT_STYLE = { fontFamily: FONT, fontSize: "11px", color: FAINT, overflow: "visible" }
export const GRID = { stroke: "#e6e9ed", strokeOpacity: 1 }

const marginsOf = ({ title, x, y }: Panel) => ({
  marginTop: title ? 22 : 8,
  marginRight: 14,
  marginBottom: x.label ? 52 : 22,
  marginLeft: y.ticks ? (y.label ? 22 : 10) : 48,
})

const marksOf = (
  { mark, x, y, lower, upper, names }: Layer,
  series: Series,
  clip: boolean,
): Array<Markish> => {
  const { colour, dash, width = 1.7 } = series
  const stroke = { x, y, stroke: colour, strokeWidth: width, strokeDasharray: dash, clip }
  const curve = () => line(x, { ...stroke, z: null, title: names && (() => names[0]) })
  if (mark === "line") return [curve()]
  if (mark === "area") return [areaY(x, { x, y, fill: colour, fillOpacity: 0.14, clip }), curve()]
  if (mark === "specks") return [dot(x, { x, y, r: 2.2, fill: colour, title: names })]
  return [
    lower && ruleX(x, { x, y1: lower, y2: upper, stroke: colour, strokeOpacity: dash ? 0.5 : 1, clip }),
    dot(x, { x, y, r: 2.6, stroke: colour, strokeWidth: 1.2, fill: dash ? "#fff" : colour }),
  ]
}

/** Named ticks, less those that would crowd the one before; or else how many numbers fit. */
const ticksOf = ({ ticks, domain = [0, 1] }: Axis, length: number) => {
  if (!ticks) return { ticks: Math.max(2, Math.min(5, Math.floor(length / (domain[1] < 1000 ? 42 : 70)))) }
  const names = new Map(ticks)
  const kept: Array<number> = []
  for (const [at, name] of ticks) {
    const room = ((at - (kept.at(-1) ?? -Infinity)) * length) / (domain[1] - domain[0])
    if (room > textWidth(name) + 3) kept.push(at)
  }
  return { ticks: kept, tickFormat: (at: number) => names.get(at) }
}

const drawPanel = (panel: Panel, series: ReadonlyArray<Series>, width: number, height: number) => {
  const { x, y } = panel
  const [alongX, alongY] = [ticksOf(x, width - 70), ticksOf(y, height - 40)]
  const axis = { tickSize: 0, tickPadding: 5, labelAnchor: "center", labelArrow: "none" } as const
  const overflows = ({ y: values }: Layer) =>
    !!y.domain && values.some((v) => v < y.domain![0] || v > y.domain![1])
  const diagonal = x.domain?.map((end) => [end, end]) ?? []
  return plot({
    width,
    height,
    ...marginsOf(panel),
    style: PLOT_STYLE,
    x: { type: "linear", domain: x.domain },
    y: {
      type: "linear",
      domain: y.domain,
      nice: !y.domain && !y.ticks,
      insetTop: y.ticks || x.ticks ? 6 : 0,
      insetBottom: x.ticks ? 6 : 0,
    },
    marks: [
      rect(panel.bands ?? [], { x1: "0", x2: "1", fill: "#eceff2", shapeRendering: "crispEdges" }),
      x.ticks ? null : gridX({ ...GRID, ticks: alongX.ticks }),
      gridY({ ...GRID, ticks: alongY.ticks }),
      frame({ stroke: "#c4cad1" }),
      axisX({ ...axis, ...alongX, label: x.label, labelOffset: 32 }),
      axisY({ ...axis, ...alongY, label: y.label, labelOffset: y.ticks ? 20 : 46 }),
      panel.diagonal ? line(diagonal, { stroke: "#9aa2ab", strokeDasharray: "3 3", strokeWidth: 1 }) : null,
      ruleX(panel.rules ?? [], { stroke: FAINT, strokeDasharray: "2 3" }),
      ...panel.layers.flatMap((layer) => marksOf(layer, series[layer.series]!, overflows(layer))),
    ],
  })
}

export const drawPanels = ({ panels, series, across, aspect }: Panels, width: number): Drawn => {
  const narrowest = across > 2 && aspect > 0.8 ? 150 : 225 + (across > 2 ? 0 : 75)
  const columns = Math.max(1, Math.min(across, Math.floor(width / narrowest)))
  const cell = Math.floor(width / columns)
  const { marginTop, marginRight, marginBottom, marginLeft } = marginsOf(panels[0]!)
  const least = panels[0]!.y.ticks ? 60 : 120
  const height = Math.round(
    Math.max(least, (cell - marginLeft - marginRight) * aspect) + marginTop + marginBottom,
  )
  const cells = panels.map((panel, i) =>
    placed(
      (i % columns) * cell,
      Math.floor(i / columns) * height,
      drawPanel(panel, series, cell, height),
      heading(panel.title, marginLeft, cell),
    ),
  )
  return { node: placed(0, 0, ...cells), height: Math.ceil(panels.length / columns) * height }
}
