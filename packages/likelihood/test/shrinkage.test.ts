import { expect, it } from "vitest"
import { withShrinkage } from "../src/index.ts"

const term = (name) => ({ name, prior: { normal: [0, 2] } })
const modelOf = (shrinkage) => ({
  assay: { parameters: () => [term("rate")] },
  subtypes: [],
  structure: {
    weights: { kind: "real", terms: ["a", "b", "c", "d"].map(term), shrinkage },
    link: "logistic",
  },
})
const flat = { size: 5, logLikelihood: () => 7, approximate: (_, gradient) => gradient.fill(1)[0] + 6 }

it("leaves a model with no shrinkage as it is", () => {
  expect(withShrinkage(flat, modelOf())).toBe(flat)
})

it("multiplies in the factor of b and c alone", () => {
  const target = withShrinkage(flat, modelOf([{ first: 1, count: 2, strength: 4, scale: 0.5 }]))
  const [position, gradient] = [Float64Array.of(9, 9, 1, -2, 9), new Float64Array(5)]
  // (1 + (1 + 4) / (4 × 0.25))⁻² = 1/36, whose log has the slopes −4w / 6.
  expect(target.logLikelihood(position)).toBeCloseTo(7 - Math.log(36), 12)
  expect(target.approximate(position, gradient)).toBeCloseTo(7 - Math.log(36), 12)
  for (const [i, slope] of [1, 1, 1 / 3, 7 / 3, 1].entries()) expect(gradient[i]).toBeCloseTo(slope, 12)
})

it("adds the run's variances to its squares", () => {
  const model = modelOf([{ first: 1, count: 2, strength: 4, scale: 0.5 }])
  const target = withShrinkage(flat, model, Float64Array.of(9, 9, 9, 3, 1, 9))
  // (1 + (1 + 4) / (1 + 3 + 1))⁻² = 1/4.
  expect(target.logLikelihood(Float64Array.of(9, 9, 1, -2, 9))).toBeCloseTo(7 - Math.log(4), 12)
})
