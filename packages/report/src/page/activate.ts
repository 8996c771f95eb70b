/**
 * What runs in the browser: it draws the figures of a report, and offers its downloads.
 *
 * @module page
 */
import Papa from "papaparse"
import type { Chart } from "../parts/chart.ts"
import { drawForest } from "./forest.ts"
import { drawPanels } from "./panels.ts"
import { element, FONT, INK, legend, placed } from "./svg.ts"

/** The width at which figures are downloaded and printed, whatever the screen. */
const PAPER_WIDTH = 760

const drawChart = (chart: Chart, width: number): SVGElement => {
  const dotted = chart.kind === "forest" || chart.panels.some(({ layers }) => layers[0]?.mark === "dots")
  const key = legend(chart.series, dotted, width)
  const body = chart.kind === "forest" ? drawForest(chart, width) : drawPanels(chart, width)
  const height = key.height + body.height
  const look = { "font-family": FONT, "font-size": 12, fill: INK, "aria-hidden": "true" }
  const paper = element("rect", { width, height, fill: "#fff" })
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, ...look }
  return element("svg", frame, paper, key.node, placed(0, key.height, body.node))
}

/** Hands the reader a file that was made in the page, if one was. */
export const download = (file: File | undefined): void => {
  if (!file) return
  const href = URL.createObjectURL(file)
  Object.assign(document.createElement("a"), { href, download: file.name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

const dataOf = (figure: HTMLElement) => JSON.parse(figure.querySelector("script")!.textContent)

const offer = (figure: HTMLElement, name: string, type: string, content: () => string): void => {
  const button = figure.querySelector("button")!
  button.hidden = false
  button.onclick = () => download(new File([content()], name, { type }))
}

/**
 * Draws the figures under `root`, keeps them fitted to the page, and makes the download buttons work. Returns
 * what stops it. Figures come one by one, unless `atOnce` is set to replace others without a flicker.
 */
export const activate = (root: HTMLElement, { atOnce = false } = {}): (() => void) => {
  for (const figure of root.querySelectorAll<HTMLElement>("[data-table]"))
    offer(
      figure,
      `${figure.dataset.table}.csv`,
      "text/csv",
      () => `\uFEFF${Papa.unparse(dataOf(figure), { escapeFormulae: true })}\r\n`,
    )

  const figures = [...root.querySelectorAll<HTMLElement>("[data-chart]")].map((figure) => {
    const chart: Chart = dataOf(figure)
    const holder = figure.querySelector(".chart")!
    offer(figure, `${figure.dataset.chart}.svg`, "image/svg+xml", () =>
      new XMLSerializer().serializeToString(drawChart(chart, PAPER_WIDTH)),
    )
    let drawnAt = 0
    return (width = holder.checkVisibility() ? holder.clientWidth : 0) => {
      if (width > 0 && width !== drawnAt) holder.replaceChildren(drawChart(chart, width))
      drawnAt = width || drawnAt
    }
  })

  const listening = new AbortController()
  const { signal } = listening
  let closed: Array<HTMLDetailsElement> | undefined
  // A figure to a task, so that a long page never holds up the reader.
  const fit = () => {
    for (const draw of figures) setTimeout(() => signal.aborted || closed || draw())
  }
  const forPaper = () => {
    closed ??= [...root.querySelectorAll<HTMLDetailsElement>("details:not([open])")]
    for (const details of closed) details.open = true
    for (const draw of figures) draw(PAPER_WIDTH)
  }
  const forScreen = () => {
    for (const details of closed ?? []) details.open = false
    closed = undefined
    fit()
  }
  const resizing = new ResizeObserver(fit)
  resizing.observe(root)
  if (atOnce) for (const draw of figures) draw()
  addEventListener("beforeprint", forPaper, { signal })
  addEventListener("afterprint", forScreen, { signal })
  return () => {
    resizing.disconnect()
    listening.abort()
  }
}
