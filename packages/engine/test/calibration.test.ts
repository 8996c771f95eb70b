import { describe, expect, it } from "vitest"
import { cases, openCalibration, uniformity } from "../../../validation/calibration.js"

/** The smallest p-value, after Bonferroni's correction. */
const evidence = async (choice, spoil) => {
  const ranksOf = await openCalibration(choice, { subjects: 80, spacing: 3, spoil })
  const pValues = uniformity(Array.from({ length: 60 }, (_, replicate) => ranksOf(replicate)))
  return Math.min(...pValues) * pValues.length
}

describe("simulation-based calibration", () => {
  it.each(Object.entries(cases))("passes for %s", async (_, choice) => {
    expect(await evidence(choice)).toBeGreaterThan(0.001)
  })

  it("fails when the data do not come from the model", async () => {
    expect(await evidence(cases["Reversible jump, linear pool"], (rate) => rate / 3)).toBeLessThan(0.001)
  })
})
