import { mean, variance } from "@cupel/numerics"
import { expect, it } from "vitest"
import { jitter } from "../src/assess/jitter.ts"
import { assessed, madeColumns } from "./assessed.ts"

it("keeps some of the expected variance when no verified subject was a surprise", async () => {
  const columns = madeColumns(900)
  const checked = columns.result.map((result, j) => (j % 50 === 0 ? result : Number.NaN))
  const found = await assessed(
    { ...columns, checked, chance: checked.map(() => 0.02) },
    { verified: { column: "checked", probability: "chance" } },
    { extent: "headline" },
  )
  const { modelled } = found.subjects.verified
  const standIns = modelled.map((p, j) => (j % 50 === 0 ? p + (checked[j] - p) / 0.02 : p))
  const expected = mean(modelled.map((p) => p * (1 - p) * 49))
  const { estimate, lower, upper } = found.figure("", "prevalence")
  expect(estimate).toBeCloseTo(mean(standIns), 10)
  const surprises = 900 * expected * 0.02 * 0.02
  // The width from 1,000 resamples has a standard error of about 3%.
  const widthFor = (spread) => 3.92 * Math.sqrt(spread / 900)
  expect(
    Math.abs((upper - lower) / widthFor(variance(standIns) + (expected * (1 + 1 / surprises)) / 4) - 1),
  ).toBeLessThan(0.12)
  expect(upper - lower).toBeGreaterThan(1.2 * widthFor(variance(standIns)))
})

it.each([
  [1600, 0.25 * 1.01],
  [16, 0.5],
  [2, 1],
])("adds more of it when fewer surprises are expected, as among %i subjects", (size, share) => {
  // Each subject's expected variance is 1/4, and 16 subjects make one surprise.
  const halves = new Float64Array(size).fill(0.5)
  expect(mean(jitter(halves, halves, halves).map((value) => (value - 0.5) ** 2))).toBeCloseTo(share / 4, 12)
})
