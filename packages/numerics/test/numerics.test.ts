import fc from "fast-check"
import { describe, expect, it } from "vitest"
import * as numerics from "../src/index.ts"

// Expected values are from R 4.2.
it.each([
  ["logGamma", [0.3], 1.09579799481808],
  ["logGamma", [7.5], 7.53436423675873],
  ["logGamma", [123456], 1323892.7688437],
  ["betaCdf", [0.2, 0.3, 10], 0.981886163323725],
  ["betaCdf", [0.61, 735, 435], 0.0993351979641905],
  ["betaQuantile", [0.025, 3.27, 0.39], 0.48063383095776],
  ["normalCdf", [-6], 9.86587645037698e-10],
  ["normalCdf", [0.4], 0.655421741610324],
  ["normalQuantile", [1e-9], -5.99780701500769],
  ["normalQuantile", [0.975], 1.95996398454005],
  ["chiSquaredTail", [3, 8], 0.93435754562155],
  ["chiSquaredTail", [60, 8], 4.66103200077929e-10],
])("%s(%j) agrees with R", (name, args, expected) => {
  expect({ ...numerics }[name](...args) / expected).toBeCloseTo(1, 10)
})

describe("a stream", () => {
  it("depends on its whole key and on nothing else", () => {
    const first = (...key) => numerics.stream(...key).uniform()
    expect(first(1, "chain", 2)).toBe(first(1, "chain", 2))
    expect(
      new Set([first(1, "chain", 2), first(2, "chain", 1), first(1, "chain2"), first(1, "fold", 2)]).size,
    ).toBe(4)
  })

  it.each([
    ["uniform", [], (x) => x],
    ["normal", [], numerics.normalCdf],
    ["gamma", [4], (x) => 1 - numerics.chiSquaredTail(2 * x, 8)],
    ["beta", [0.3, 2], (x) => numerics.betaCdf(x, 0.3, 2)],
  ])("draws from the %s distribution", (name, args, cdf) => {
    const rng = numerics.stream(name)
    const draws = Float64Array.from({ length: 20_000 }, () => cdf(rng[name](...args))).sort()
    const distance = draws.reduce((most, p, i) => Math.max(most, Math.abs(p - (i + 0.5) / draws.length)), 0)
    // Kolmogorov's 0.1% point.
    expect(distance * Math.sqrt(draws.length)).toBeLessThan(1.95)
  })
})

it("solves any positive definite system", () => {
  const property = fc.property(fc.integer(), fc.integer({ min: 1, max: 8 }), (seed, size) => {
    const rng = numerics.stream(seed)
    const rows = Array.from({ length: size }, () =>
      Float64Array.from({ length: size + 3 }, () => rng.normal()),
    )
    const matrix = rows.map((a) => Float64Array.from(rows, (b) => numerics.dot(a, b)))
    const x = Float64Array.from(rows, () => rng.normal())
    const factor = numerics.cholesky(Float64Array.from(matrix.flatMap((row) => [...row])), size)
    const solved = numerics.choleskySolve(
      factor,
      matrix.map((row) => numerics.dot(row, x)),
    )
    for (let i = 0; i < size; i++) expect(solved[i]).toBeCloseTo(x[i], 8)
  })
  fc.assert(property, { seed: 1 })
  expect(numerics.cholesky(Float64Array.of(1, 2, 2, 1), 2)).toBeUndefined()
})
