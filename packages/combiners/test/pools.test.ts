import { logit, mean, stream, variance } from "@cupel/numerics"
import { describe, expect, it } from "vitest"
import { flexiblePool, linearPool, logPool } from "../src/index.ts"

const rng = stream("pools")
const size = 60
const column = (name, draw) => ({ name, values: Float64Array.from({ length: size }, (_, j) => draw(j)) })
const subjects = {
  size,
  seed: 1,
  scores: [
    column("whole", (j) => (j < 2 ? j : rng.uniform())),
    column("partial", (j) => (j % 3 ? rng.uniform() : Number.NaN)),
  ],
  covariates: [column("age", () => 20 + 60 * rng.uniform())],
}

describe("the log pool", () => {
  it("reports weights that give the same log odds on the inputs' own scales", () => {
    const state = logPool.prepare(subjects, {})
    const structure = logPool.structure(state)
    const names = structure.weights.terms.map(({ name }) => name)
    expect(names).toEqual([
      "intercept",
      "weight[whole]",
      "weight[partial]",
      "weight[age]",
      "weight[has:partial]",
    ])
    const weights = Float64Array.of(0.3, -1, 0.7, 0.2, 1.1)
    const [intercept, whole, partial, age, has] = structure.reported(weights)
    const design = logPool.design(state, subjects)
    for (let j = 0; j < size; j++) {
      const first = logit(Math.min(1 - 1e-6, Math.max(1e-6, subjects.scores[0].values[j])))
      const second = j % 3 ? has + partial * logit(subjects.scores[1].values[j]) : 0
      const direct = intercept + whole * first + second + age * subjects.covariates[0].values[j]
      expect(design.reduce((sum, values, m) => sum + weights[m] * values[j], 0)).toBeCloseTo(direct, 10)
    }
  })
})

describe("the flexible pool", () => {
  it("has bends that are standardised and add nothing linear", () => {
    const design = flexiblePool.design(flexiblePool.prepare(subjects, {}), subjects)
    const [z, bend] = [design[1], design[5]]
    expect(mean(bend)).toBeCloseTo(0, 12)
    expect(variance(bend)).toBeCloseTo(1, 12)
    expect(mean(bend.map((h, j) => h * z[j]))).toBeCloseTo(0, 12)
  })

  it("shrinks each kind of weight together, once there are more than twelve of it", () => {
    const runsOf = (scores, covariates) => {
      const many = (prefix, length) =>
        Array.from({ length }, (_, m) => column(prefix + m, () => rng.uniform()))
      const state = flexiblePool.prepare(
        { size, scores: many("s", scores), covariates: many("c", covariates) },
        {},
      )
      const { terms, shrinkage } = flexiblePool.structure(state).weights
      return shrinkage.map(({ first, count, strength }) => [
        terms[first].name,
        terms[first + count - 1].name,
        strength,
      ])
    }
    expect(runsOf(12, 12)).toEqual([])
    expect(runsOf(2, 13)).toEqual([["weight[c0]", "weight[c12]", 3]])
    expect(runsOf(30, 1)).toEqual([
      ["weight[s0]", "weight[s29]", 30],
      ["bend[s0]", "bend[s29]", 30],
    ])
  })

  it("does not bend a score with two values, or scale a constant one", () => {
    const flat = {
      ...subjects,
      scores: [column("two", (j) => (j % 4 ? 0.1 : 0.6)), column("one", () => 0.3)],
      covariates: [],
    }
    const design = flexiblePool.design(flexiblePool.prepare(flat, {}), flat)
    expect(design.slice(2).every((values) => values.every((value) => value === 0))).toBe(true)
  })
})

describe("the linear pool", () => {
  const training = {
    size: 3,
    scores: [{ name: "s", values: Float64Array.of(0.2, Number.NaN, 0.4) }],
    covariates: [{ name: "age", values: Float64Array.of(20, 30, 60) }],
  }
  const state = linearPool.prepare(training, {})

  it("rescales what lies outside [0, 1], and sets a missing term to 0 beside an indicator", () => {
    expect(linearPool.design(state, training).map((values) => [...values])).toEqual([
      [0.2, 0, 0.4],
      [0, 0.25, 1],
      [1, 0, 1],
    ])
  })

  it("keeps new subjects within [0, 1]", () => {
    const fresh = { ...training, covariates: [{ name: "age", values: Float64Array.of(10, 90, Number.NaN) }] }
    expect([...linearPool.design(state, fresh)[1]]).toEqual([0, 1, expect.closeTo(5 / 12, 12)])
  })
})

it.each([flexiblePool, logPool, linearPool])(
  "$name is just a prevalence when there is nothing to pool",
  (pool) => {
    const structure = pool.structure(pool.prepare({ size, scores: [], covariates: [] }, {}))
    expect(structure.parameters).toEqual([{ name: "prevalence", prior: { beta: [1, 1] } }])
  },
)
