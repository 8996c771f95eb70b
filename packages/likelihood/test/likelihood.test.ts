import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { Likelihood, makeClassifier } from "../src/index.ts"
import { joint, madeModel, structures } from "./made-model.ts"

const total = (values) => values.reduce((a, b) => a + b, 0)

describe.each(Object.entries(structures))("a %s structure", (_, [structure, riskOf]) => {
  const direct = (made) =>
    total(
      Array.from(
        made.model.verified,
        (_, j) => (made.model.weight?.[j] ?? 1) * Math.log(total(joint(made, riskOf, j))),
      ),
    )
  const forAnyModel = (check) =>
    fc.assert(
      fc.property(fc.integer(), fc.integer({ min: 1, max: 400 }), fc.boolean(), (...choice) =>
        check(madeModel(structure, ...choice)),
      ),
      { seed: 1, numRuns: 12 },
    )

  it("has the likelihood of equation 1", () =>
    forAnyModel((made) => {
      expect(new Likelihood(made.model).logLikelihood(made.position)).toBeCloseTo(direct(made), 9)
    }))

  it("has an approximation and a gradient that are close to it", () =>
    forAnyModel((made) => {
      const gradient = new Float64Array(made.layout.size)
      expect(new Likelihood(made.model).approximate(made.position, gradient)).toBeCloseTo(direct(made), 2)
      gradient.forEach((slope, i) => {
        const at = (step) =>
          direct({ ...made, position: made.position.map((x, k) => (k === i ? x + step : x)) })
        const expected = (at(1e-6) - at(-1e-6)) / 2e-6
        expect(Math.abs(slope - expected)).toBeLessThan(0.02 + 1e-3 * Math.abs(expected))
      })
    }))

  it("classifies each subject by Bayes' rule", () =>
    forAnyModel((made) => {
      const { size } = made.model
      const affected = new Float64Array(2 * size)
      makeClassifier(made.model)(made.position, new Float64Array(size), affected)
      for (let j = 0; j < size; j++) {
        const classes = joint(made, riskOf, j)
        expect(affected[j]).toBeCloseTo(classes[1] / total(classes), 11)
        expect(affected[size + j]).toBeCloseTo(classes[2] / total(classes), 11)
      }
    }))
})

it("keeps the product of many unlikely results within range", () => {
  const { model, position } = madeModel(structures.simplex[0], 1, 50, false)
  const faint = { ...model.assay, gradient: undefined, probabilities: (_, __, ___, out) => out.fill(1e-200) }
  const likelihood = new Likelihood({ ...model, assay: faint, verified: undefined })
  expect(likelihood.logLikelihood(position)).toBeCloseTo(50 * Math.log(1e-200), 6)
  expect(likelihood.approximate(position, position.slice())).toBeCloseTo(50 * Math.log(1e-200), 2)
})
