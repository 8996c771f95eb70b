import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { cupel, scratch } from "../apps/cli/test/cupel.ts"
import { memorySource, readTable } from "../packages/tables/src/index.ts"
import { shared } from "./shared.ts"

const { path } = scratch()
const read = (file) => readTable(memorySource(file, readFileSync(file)))
const byParameter = (table, column) =>
  new Map(table.text("parameter").map((name, i) => [name, table.numbers(column)[i]]))

const evaluate = (...study) => {
  const run = cupel("evaluate", shared("cases", ...study), "--out", path("out"), "--quiet", "--json")
  expect(run.stderr).toBe("")
  return JSON.parse(run.stdout)
}

describe("the carriers study", () => {
  it.each(["linear", "flexible", "ordered"])("has Stan's posterior for %s.yaml", async (name) => {
    const { parameters } = evaluate("carriers", `${name}.yaml`)
    const stan = await read(shared("cases", "carriers", `reference-${name}.csv`))
    const sds = byParameter(stan, "sd")
    expect(sds.size).toBeGreaterThanOrEqual(10)
    for (const [parameter, mean] of byParameter(stan, "mean")) {
      const ours = parameters.find((row) => row.parameter === parameter)
      expect(Math.abs(ours.mean - mean) / sds.get(parameter), parameter).toBeLessThan(0.1)
      expect(Math.abs(ours.sd / sds.get(parameter) - 1), parameter).toBeLessThan(0.1)
    }
  })

  it("converges with selection and order constraints, and holds the true prevalence", async () => {
    const { metrics, parameters } = evaluate("carriers", "paper.yaml")
    const indicators = parameters.filter(({ parameter, sd }) => parameter.startsWith("included") && sd > 0)
    expect(Math.max(...indicators.map(({ mcse }) => mcse))).toBeLessThan(0.005)
    const truth = (await read(shared("cases", "carriers", "truth.csv"))).numbers("carrier")
    const prevalence = truth.reduce((a, b) => a + b) / truth.length
    const { lower, upper } = metrics.find(
      (row) => row.metric === "prevalence" && row.stratum === "all" && row.target === "truth",
    )
    expect(lower < prevalence && prevalence < upper).toBe(true)
  })
})

it("finds the inclusion probabilities that integrating every model gives", async () => {
  const { parameters } = evaluate("selection", "study.yaml")
  const exact = byParameter(await read(shared("cases", "selection", "reference.csv")), "mean")
  expect(exact.size).toBe(6)
  for (const [parameter, mean] of exact) {
    expect(
      Math.abs(parameters.find((row) => row.parameter === parameter).mean - mean),
      parameter,
    ).toBeLessThan(0.015)
  }
})

it("converges on real readers and on scores of exactly 0, keeping every row", async () => {
  const { cohort, parameters } = evaluate("ecg", "study.yaml")
  expect(cohort.subjects).toBe((await read(shared("cases", "ecg", "ecg.csv"))).size)
  expect(cohort.scores.every(({ clipped }) => clipped > 0)).toBe(true)
  expect(parameters.every(({ rhat, essBulk }) => rhat <= 1.01 && essBulk >= 1000)).toBe(true)
})
