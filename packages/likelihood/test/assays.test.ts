import { expit, logit, normalCdf, stream } from "@cupel/numerics"
import { tableFromColumns } from "@cupel/tables"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { dependentAssay, independentAssay, varyingAssay } from "../src/index.ts"

const unknown = { sensitivity: "unknown", specificity: "unknown" }
const tests = [
  { result: "a", ...unknown, detects: "x", protocol: "kit", sensitivity: { old: "unknown", new: 0.9 } },
  { result: "b", ...unknown, detects: "y", specificity: 1 },
  { result: "c", ...unknown },
]
const table = tableFromColumns("made", {
  a: [1, 0, 1, null, null],
  kit: ["old", "new", "new", "", ""],
  b: [0, 1, null, 0, null],
  c: [1, 1, 0, 0, null],
  age: [20, 30, null, 70, 40],
  dense: ["yes", "no", "no", "no", "no"],
})
const context = { tests, subtypes: ["x", "y"], table }

const open = (assay, options, given = context) => {
  const state = JSON.parse(JSON.stringify(assay.prepare(given, options)))
  const { columns } = assay.decode(state, given.table)
  const names = assay.parameters(state).map(({ name }) => name)
  const probabilities = (values, pattern) => {
    const out = new Float64Array(1 + Math.max(1, given.subtypes.length))
    assay.probabilities(state, Float64Array.from(values), pattern, out)
    return out
  }
  const patterns = Array.from(columns[0], (_, j) => Float64Array.from(columns, (column) => column[j]))
  const drawn = (seed) => {
    const rng = stream(seed)
    return names.map((name) => (name.includes("slope") ? rng.normal() : 0.02 + 0.87 * rng.uniform()))
  }
  return { state, names, patterns, probabilities, drawn }
}

const varying = { sensitivity: ["age", "dense"], specificity: ["age"] }
const seeds = (check) => fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns: 25 })
const everyCall = Array.from({ length: 8 }, (_, bits) => [bits & 1, (bits >> 1) & 1, bits >> 2])

describe.each([
  ["dependent, separate", dependentAssay, { separate: true }],
  ["dependent, on two tests", dependentAssay, { tests: ["a", "c"] }],
  ["dependent, known", dependentAssay, { correlation: 0.4 }],
  ["varying", varyingAssay, varying],
])("%s", (_, assay, options) => {
  const { state, patterns, probabilities, drawn } = open(assay, options)

  it("has the gradient that finite differences give", () =>
    seeds((seed) => {
      const values = drawn(seed)
      const adjoint = Float64Array.of(0.7, -1.3, 2)
      for (const pattern of patterns) {
        const gradient = new Float64Array(values.length)
        assay.gradient(state, Float64Array.from(values), pattern, adjoint, gradient)
        for (const [i, value] of values.entries()) {
          const at = (x) =>
            probabilities(values.with(i, x), pattern).reduce((s, p, k) => s + p * adjoint[k], 0)
          expect(gradient[i]).toBeCloseTo((at(value + 1e-5) - at(value - 1e-5)) / 2e-5, 4)
        }
      }
    }))

  it("gives all possible results a total probability of 1 in each class", () =>
    seeds((seed) => {
      const totals = [0, 0, 0]
      for (const calls of everyCall) {
        const pattern = patterns[0].slice()
        assay.withCalls(state, pattern, calls)
        for (const [k, p] of probabilities(drawn(seed), pattern).entries()) totals[k] += p
      }
      for (const total of totals) expect(total).toBeCloseTo(1, 12)
      for (const p of probabilities(drawn(seed), patterns[4])) expect(p).toBeCloseTo(1, 12)
    }))
})

describe("dependent", () => {
  const { state, patterns, probabilities, drawn } = open(dependentAssay, { separate: true })
  const independent = open(independentAssay, {})

  it("keeps each stated rate as the marginal one, up to the largest correlation", () =>
    seeds((seed) => {
      const values = drawn(seed).with(-1, 0.9)
      for (const t of [0, 1, 2]) {
        const alone = patterns[0].map((code, at) => (at === t ? code : -1))
        const expected = independent.probabilities(values, alone)
        for (const [k, p] of probabilities(values, alone).entries()) expect(p).toBeCloseTo(expected[k], 6)
      }
    }))

  it("is the independent model when the correlation is 0", () => {
    const none = open(dependentAssay, { correlation: 0 })
    for (const pattern of patterns) {
      const expected = independent.probabilities(none.drawn(3), pattern)
      for (const [k, p] of none.probabilities(none.drawn(3), pattern).entries())
        expect(p).toBeCloseTo(expected[k], 9)
    }
  })

  it("gives Sheppard's orthant probability for three tests with rates of one half", () => {
    const half = {
      ...context,
      subtypes: [],
      tests: ["a", "b", "c"].map((result) => ({ result, ...unknown })),
    }
    const { probabilities } = open(dependentAssay, { separate: true }, half)
    const found = probabilities([...Array(6).fill(0.5), 0.3, 0.9], Float64Array.of(1, 1, 1))
    for (const [k, r] of [0.3, 0.9].entries())
      expect(found[k]).toBeCloseTo(1 / 8 + (3 * Math.asin(r)) / (4 * Math.PI), 4)
  })

  it("matches a simulation of the tests' shared effect", () => {
    // sensitivity[a,old], specificity[a], sensitivity[b], sensitivity[c], specificity[c], then the correlations
    const values = [0.7, 0.8, 0.6, 0.85, 0.75, 0.2, 0.5]
    const rng = stream(5)
    const size = 100_000
    let hits = 0
    for (let i = 0; i < size; i++) {
      const shared = rng.normal()
      const positive = (rate) => normalCdf(Math.sqrt(0.5) * (shared + rng.normal())) < rate
      // In subtype y, test a should be negative, and tests b and c positive.
      hits += +(positive(1 - 0.8) && !positive(0.6) && positive(0.85))
    }
    expect(state.parameters).toHaveLength(values.length)
    const p = probabilities(values, patterns[0])[2]
    expect(Math.abs(hits / size - p)).toBeLessThan(4 * Math.sqrt((p * (1 - p)) / size))
  })

  it("stays finite at rates next to 0 and 1", () => {
    const values = Float64Array.of(1e-14, 1 - 1e-15, 1e-9, 1, 0.5, 1e-12, 0.9)
    const gradient = new Float64Array(values.length)
    for (const pattern of patterns)
      dependentAssay.gradient(state, values, pattern, Float64Array.of(1, 1, 1), gradient)
    expect(gradient.every(Number.isFinite)).toBe(true)
  })

  it.each([
    [{ tests: ["a"] }, /two or more tests/],
    [{ tests: ["a", "cc"] }, /"cc" is not the result column/],
    [{ correlation: 0.95 }, /at most 0.9/],
  ])("refuses %j", (options, message) => expect(() => open(dependentAssay, options)).toThrow(message))
})

describe("varying", () => {
  it("matches a hand calculation", () => {
    const { names, patterns, probabilities, drawn } = open(varyingAssay, { ...varying, tests: ["b", "c"] })
    const values = drawn(2)
    const at = (name) => values[names.indexOf(name)]
    // Ages 20, 30, 70 and 40 have mean 40 and variance 1400 / 3. One subject in five is dense.
    const [age, dense] = [-20 / Math.sqrt(1400 / 3), 0.8]
    const sensitivity = (test) =>
      expit(
        logit(at(`sensitivity[${test}]`)) +
          at(`sensitivity_slope[${test},age]`) * age +
          at(`sensitivity_slope[${test},dense]`) * dense,
      )
    const specificity = expit(logit(at("specificity[c]")) + at("specificity_slope[c,age]") * age)
    const found = probabilities(values, patterns[0])
    expect(found[0]).toBeCloseTo((1 - at("specificity[a]")) * (1 - specificity), 12)
    expect(found[1]).toBeCloseTo(at("sensitivity[a,old]") * sensitivity("c"), 12)
    expect(found[2]).toBeCloseTo((1 - at("specificity[a]")) * (1 - sensitivity("b")) * sensitivity("c"), 12)
    expect(names).not.toContain("specificity_slope[b,age]")
  })

  it("takes a missing covariate to be average", () => {
    const { patterns, probabilities, drawn } = open(varyingAssay, { sensitivity: ["age"] })
    expect(probabilities(drawn(1), patterns[2])).toEqual(
      open(independentAssay, {}).probabilities(drawn(1), patterns[2]),
    )
  })

  it.each([
    [{}, /No error rate varies/],
    [{ specificity: ["age"], tests: ["b"] }, /No error rate varies/],
    [{ sensitivity: ["c"] }, /is a test's result/],
    [{ sensitivity: ["agee"] }, /no such column/],
    [{ sensitivity: ["kit"] }, /"old"/],
  ])("refuses %j", (options, message) => expect(() => open(varyingAssay, options)).toThrow(message))
})
