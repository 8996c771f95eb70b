import { order, stream } from "@cupel/numerics"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { autocovariance } from "../src/autocovariance.ts"
import * as diagnostics from "../src/index.ts"

const { essBulk, essTail, geweke, heidelbergerWelch, mcse, psis, rafteryLewis, rhat, summarise } = diagnostics

const autoregression = (key, length, memory = 0) => {
  const rng = stream(key)
  let x = 0
  return Float64Array.from({ length }, () => (x = memory * x + rng.normal()))
}
const fourChains = (length, memory) => [1, 2, 3, 4].map((chain) => autoregression(chain, length, memory))

describe("summarise", () => {
  it.each([0, 0.5, 0.9])("finds the known efficiency of an autoregression with memory %f", (memory) => {
    const chains = fourChains(20_000, memory)
    const expected = (80_000 * (1 - memory)) / (1 + memory)
    expect(Math.abs(essBulk(chains) / expected - 1)).toBeLessThan(0.12)
    expect(Math.abs(mcse(chains) * (1 - memory) * Math.sqrt(80_000) - 1)).toBeLessThan(0.06)
    expect(rhat(chains)).toBeLessThan(1.01)
  })

  it("sees chains that differ in place, and chains that differ only in spread", () => {
    const [first, ...rest] = fourChains(1000, 0)
    expect(rhat([first.map((x) => x + 1), ...rest])).toBeGreaterThan(1.05)
    expect(rhat([first.map((x) => x * 3), ...rest])).toBeGreaterThan(1.05)
  })

  it("gives effective sizes that no rising transformation changes", () => {
    const chains = fourChains(501, 0.7)
    const stretched = chains.map((chain) => chain.map(Math.exp))
    expect([essBulk(stretched), essTail(stretched)]).toEqual([essBulk(chains), essTail(chains)])
  })

  it("tells a fixed parameter from a stuck chain, and names the chain", () => {
    const fixed = new Float64Array(100).fill(0.1)
    expect(summarise([fixed, fixed])).toMatchObject({
      mean: 0.1,
      sd: 0,
      rhat: Number.NaN,
      note: expect.stringMatching(/Constant/),
    })
    const stuck = summarise([autoregression(1, 100), fixed, autoregression(2, 100)])
    expect(stuck).toMatchObject({ essBulk: Number.NaN, essTail: Number.NaN, mcse: Number.NaN })
    expect(stuck.note).toMatch(/Chain 2 is stuck/)
    expect(rhat([fixed, fixed.map(() => 1)])).toBe(Infinity)
  })

  it("allows for a rare indicator that some chains never set", () => {
    const chains = [10, 500, -1, -1].map((hit) => Float64Array.from({ length: 1000 }, (_, i) => +(i === hit)))
    const summary = summarise(chains)
    expect(summary.note).toMatch(/Chains 3, 4 are constant/)
    expect(summary.mcse).toBeCloseTo(Math.sqrt(2) / 4000, 4)
  })

  it.each([Number.NaN, Infinity])("gives no figures for draws that include %f", (bad) => {
    const chains = fourChains(100, 0)
    chains[2][7] = bad
    const { note, ...figures } = summarise(chains)
    expect(note).toBe("1 of 400 draws are missing or infinite.")
    expect(Object.values(figures).every(Number.isNaN)).toBe(true)
  })

  it("says when there are too few draws, and refuses uneven chains", () => {
    expect(summarise([[1, 2, 3]])).toMatchObject({ mean: 2, sd: 1, rhat: Number.NaN })
    expect(summarise([[1, 2, 3]]).note).toMatch(/Too few/)
    expect(summarise([]).note).toMatch(/no draws/)
    expect(() => summarise([[1, 2], [1]])).toThrow(/differ in length/)
  })
})

it("computes autocovariances by their definition, on both sides of the switch to a transform", () => {
  const x = autoregression("lags", 3 * 150, 0.9)
  const covariance = autocovariance(x, 150)
  for (let lag = 0; lag < 150; lag++) {
    const total = x.reduce((sum, value, i) => ((i % 150) + lag < 150 ? sum + value * x[i + lag] : sum), 0)
    expect(covariance(lag)).toBeCloseTo(total / x.length, 10)
  }
})

it("orders any numbers as a stable comparison sort does", () => {
  const crowded = fc.integer({ min: -3, max: 3 }).map((k) => 1e6 + k * 1e-9)
  const lists = fc.array(fc.oneof(fc.double({ noNaN: true }), crowded, fc.constantFrom(0, -0)), {
    size: "medium",
  })
  const agrees = (values) => {
    const expected = [...values.keys()].sort((a, b) => +(values[a] > values[b]) - +(values[a] < values[b]))
    expect([...order(values)]).toEqual(expected)
  }
  fc.assert(fc.property(lists, agrees), { seed: 1, numRuns: 300 })
})

describe("single-chain checks", () => {
  const steady = autoregression("steady", 5000).map((x) => x + 10)

  it("pass a stationary chain", () => {
    expect(Math.abs(geweke(steady).z)).toBeLessThan(3)
    expect(heidelbergerWelch(steady)).toMatchObject({ stationary: true, start: 1, precise: true })
    expect(rafteryLewis(steady).minimum).toBe(3746)
    expect(rafteryLewis(steady).dependence).toBeCloseTo(1, 0)
  })

  it("find where a slow start ends, however far off it is", () => {
    const late = steady.map((x, i) => (i < 900 ? x + 50 : x))
    expect(geweke(late).z).toBeGreaterThan(10)
    expect(heidelbergerWelch(late)).toMatchObject({ stationary: true, start: 1001 })
  })

  it.each([geweke, heidelbergerWelch, rafteryLewis])("say why they are undefined", (check) => {
    expect(check(steady.slice(0, 10)).note).toMatch(/Too few/)
    expect(check(steady.map(() => 1)).note).toMatch(/constant/)
    expect(check(steady.with(3, Number.NaN)).note).toMatch(/missing/)
  })
})

describe("psis", () => {
  it.each([0.2, 0.9])("recovers a Pareto tail of shape %f", (shape) => {
    const rng = stream("pareto")
    const { paretoK, logWeights } = psis(Array.from({ length: 100_000 }, () => shape * rng.exponential()))
    // The standard error is (1 + shape) over the root of the tail's length.
    expect(Math.abs(paretoK - shape)).toBeLessThan((3 * (1 + shape)) / Math.sqrt(949))
    expect(logWeights.reduce((sum, x) => sum + Math.exp(x), 0)).toBeCloseTo(1, 9)
  })

  it("trusts equal ratios, and distrusts missing ones", () => {
    const equal = psis(new Float64Array(100))
    expect(equal.paretoK).toBeLessThan(0.7)
    expect(equal.ess).toBeCloseTo(100, 9)
    expect(psis([0, Number.NaN, 1])).toMatchObject({ paretoK: Infinity, ess: Number.NaN })
  })
})
