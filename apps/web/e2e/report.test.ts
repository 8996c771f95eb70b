import { pathToFileURL } from "node:url"
import { evaluationReport } from "@cupel/report"
import { expect, test } from "vitest"
import { exampleEvaluation } from "../../../packages/report/test/example.ts"
import { scratch } from "../../cli/test/cupel.ts"
import { downloaded, expectUsable, figuresDrawn, HOSTILE, useApp } from "./app.ts"

const { write } = scratch()
const { visit } = useApp()

const open = (scores) =>
  visit(pathToFileURL(write("report.html", evaluationReport(exampleEvaluation({ scores })))).href)

test("a report opens from disk, shows names as text, and gives its figures and tables as files", async () => {
  const page = await open([HOSTILE, "=1+1"])
  await expectUsable(page)
  expect(await page.locator("img").count()).toBe(0)
  expect(await page.locator("[data-chart=ranking] .chart").textContent()).toContain(HOSTILE)

  const svg = String(await downloaded(page, "Download roc as SVG"))
  const parsed = await page.evaluate(
    (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement.textContent,
    svg,
  )
  expect(parsed).toContain(HOSTILE)
  expect(parsed).not.toMatch(/error on line/)

  const [header, first, second] = String(await downloaded(page, "Download accuracy as CSV")).split("\r\n")
  expect(header).toContain("Bias,Bias lower,Bias upper")
  expect(first).toContain(`${HOSTILE},1000,0,-0.012,0.012`)
  expect(second).toMatch(/^"'=1\+1",1000,-0.01,/)
})

test("a downloaded figure keeps the whole of a title that needs the panel's margin", async () => {
  const names = ["1", "2", "3"].map((gene) => `sensitivity[gene${gene}_result,sequencing]`)
  const svg = String(await downloaded(await open(names), "Download calibration as SVG"))
  expect(svg).toContain(`${names[1]}<title>`)
})

test("with 30 scores, every one has a panel, and printing draws the folded figures too", async () => {
  const page = await open(Array.from({ length: 30 }, (_, i) => `a_rather_long_name_for_score_${i}`))
  await figuresDrawn(page)
  expect(await page.locator("[data-chart=calibration] svg svg").count()).toBe(30)
  expect(await page.locator("[data-chart=reliability] svg").count()).toBe(0)
  await page.pdf()
  expect(await page.locator("[data-chart=reliability] svg svg").count()).toBe(30)
  expect(await page.locator("details[open]").count()).toBe(0)
})
