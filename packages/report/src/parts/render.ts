import type { Block, FigureBlock, TableBlock } from "./blocks.ts"
import type { Chart } from "./chart.ts"
import { embedded, html, type Markup } from "./markup.ts"
import { tableMarkup, tableRecords } from "./table.ts"

/** Gives out "Table 1", "Figure 1", "Table S1" and so on, in the order of the page. */
export type Numbering = (prefix: string) => string

/** Five significant figures are more than any screen or printer shows, and keep the page small. */
const chartJson = (chart: Chart): string =>
  JSON.stringify(chart).replace(/"(?:[^"\\]|\\.)*"|(\.0*\d{5})\d+/g, (whole, kept) => kept ?? whole)

const captioned = (block: TableBlock | FigureBlock, number: string | undefined, format: string): Markup =>
  html`<figcaption><span>${number ? html`<b>${number}.</b> ` : ""}${block.caption}</span><button type="button" aria-label="Download ${block.name} as ${format}" hidden>${format}</button></figcaption>`

export const blockMarkup = (block: Block, numbering?: Numbering): Markup => {
  switch (block.kind) {
    case "text":
      return html`<p>${block.text}</p>`
    case "answer":
      return html`<p class="answer">${block.text}</p>`
    case "code":
      return html`<pre>${block.text}</pre>`
    case "list":
      return html`<ul class="references">${block.items.map((item) => html`<li>${item}</li>`)}</ul>`
    case "facts":
      return html`<dl class="facts">${block.facts.map(
        ({ label, value, detail }) => html`<div><dt>${label}</dt><dd><b>${value}</b>${detail}</dd></div>`,
      )}</dl>`
    case "findings":
      return html`<ul class="findings">${block.findings.map(
        ({ message, nextStep }) => html`<li><p>${message}</p><p><b>Next step.</b> ${nextStep}</p></li>`,
      )}</ul>`
    case "folded":
      return html`<details><summary>${block.summary}</summary>${block.blocks.map((inner) => blockMarkup(inner, numbering && ((prefix) => numbering(`${prefix}S`))))}</details>`
    case "table":
      return html`<figure data-table="${block.name}">${captioned(block, numbering?.("Table "), "CSV")}<div class="scroll" tabindex="0" role="group" aria-label="${block.name}">${tableMarkup(block.columns)}</div>${embedded(JSON.stringify(tableRecords(block.columns)))}</figure>`
    case "figure":
      return html`<figure data-chart="${block.name}">${captioned(block, numbering?.("Figure "), "SVG")}<div class="chart" role="img" aria-label="${block.caption}"></div>${embedded(chartJson(block.chart))}</figure>`
  }
}
