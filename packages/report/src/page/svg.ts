import type { Series } from "../parts/chart.ts"

export const INK = "#22272e"
export const FAINT = "#57606a"
export const FONT = "Helvetica, Arial, sans-serif"

const GUTTER = 8

export const element = (
  tag: string,
  attributes: Readonly<Record<string, string | number | undefined>>,
  ...children: ReadonlyArray<Node | string>
): SVGElement => {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag)
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) node.setAttribute(name, String(value))
  node.append(...children)
  return node
}

export const placed = (x: number, y: number, ...children: ReadonlyArray<Node>): SVGElement =>
  element("g", { transform: `translate(${x},${y})` }, ...children)

const ruler = document.createElement("canvas").getContext("2d")!

export const textWidth = (text: string, weight = 400): number => {
  ruler.font = `${weight} 12px ${FONT}`
  return ruler.measureText(text).width
}

/** Text cut to a width. It loses its middle, because related names tend to differ at one end. */
export const fitted = (text: string, width: number, weight = 400): string => {
  let shown = text
  for (let kept = text.length >> 1; kept > 1 && textWidth(shown, weight) > width; kept--)
    shown = `${text.slice(0, kept - 1)}…${text.slice(-kept)}`
  return shown
}

/** A title in a cell of this width. It starts at `indent`, or further left if it would not fit. */
export const heading = (text: string, indent: number, width: number): SVGElement => {
  const shown = fitted(text, width - GUTTER, 700)
  const x = Math.min(indent, width - textWidth(shown, 700))
  return element("text", { x, y: 13, "font-weight": 700 }, shown, element("title", {}, text))
}

/** A drawing and the height that it takes. */
export interface Drawn {
  readonly node: SVGElement
  readonly height: number
}

/** A legend that wraps, inside the SVG so that a downloaded figure keeps it. */
export const legend = (series: ReadonlyArray<Series>, dotted: boolean, width: number): Drawn => {
  const entries = series.filter(({ label }, i) => series.findIndex((other) => other.label === label) === i)
  if (entries.length < 2) return { node: placed(0, 0), height: 0 }
  let [x, y] = [0, 10]
  const nodes = entries.map(({ label, colour, dash }) => {
    const text = fitted(label, width - 30)
    const taken = textWidth(text) + 30
    if (x > 0 && x + taken > width) [x, y] = [0, y + 19]
    const key = dotted
      ? element("circle", {
          cx: 16,
          r: 3.5,
          stroke: colour,
          "stroke-width": 1.5,
          fill: dash ? "#fff" : colour,
        })
      : element("line", { x2: 24, stroke: colour, "stroke-width": 2, "stroke-dasharray": dash })
    const node = placed(x, y, key, element("text", { x: 29, y: 4 }, text))
    x += taken + 16
    return node
  })
  return { node: placed(0, 0, ...nodes), height: y + 20 }
}
