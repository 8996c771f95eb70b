import { summarise } from "@cupel/diagnostics"
import { stream } from "@cupel/numerics"
import { describe, expect, it } from "vitest"
import { nuts, surrogate } from "../src/index.ts"

/** A target from a log likelihood. Its approximation is off by `distortion`, which a sampler must undo. */
const targetOf = (parameters, simplex, logLikelihood, distortion = () => 0) => ({
  parameters,
  simplex,
  size: parameters.length + (simplex ? simplex.columns * (simplex.selectable ? 2 : 1) : 0),
  cost: 100,
  logLikelihood,
  approximate: (position, gradient) => {
    const rough = (x) => logLikelihood(x) + distortion(x)
    const value = rough(position)
    for (let i = 0; i < position.length; i++) {
      const step = position[i] > 0.5 ? -1e-8 : 1e-8
      gradient[i] = (rough(position.map((x, k) => (k === i ? x + step : x))) - value) / step
    }
    return value
  },
})

const chainsOf = (sampler, target, draws) => {
  const rng = stream("test")
  const kernel = sampler.bind(target, {})
  let states = []
  for (let next = [kernel.init(rng), kernel.init(rng)]; next; next = kernel.confer?.(states)) {
    states = next.map((state) => kernel.adapt(state, rng))
  }
  return states.map((state) => Array.from({ length: draws }, () => kernel.step(state, rng).position.slice()))
}

const expectMean = (chains, of, expected) => {
  const { mean, mcse, essBulk } = summarise(chains.map((chain) => Float64Array.from(chain, of)))
  expect(essBulk).toBeGreaterThan(300)
  expect(Math.abs(mean - expected)).toBeLessThan(4 * mcse)
}

const beta = (name, a, b, more) => ({ name, prior: { beta: [a, b] }, ...more })

describe.each([nuts, surrogate])("$name", (sampler) => {
  it("recovers conjugate posteriors, through a distorted approximation", () => {
    const parameters = [
      beta("p", 3, 0.4),
      { name: "m", prior: { normal: [1, 2] } },
      { name: "s", prior: { logNormal: [0, 0.5] } },
    ]
    const logLikelihood = ([p, m, , a, b]) =>
      4 * Math.log(p) - (m - 3) ** 2 / 2 + 9 * Math.log(a) + 2 * Math.log(b)
    const chains = chainsOf(
      sampler,
      targetOf(parameters, { columns: 3 }, logLikelihood, (x) => 0.4 * x[1]),
      3000,
    )
    expectMean(chains, (x) => x[0], 7 / 7.4)
    expectMean(chains, (x) => x[1], (1 / 4 + 3) / (1 / 4 + 1))
    expectMean(chains, (x) => (x[1] - 2.6) ** 2, 0.8)
    expectMean(chains, (x) => x[2], Math.exp(0.125))
    expectMean(chains, (x) => x[3], 10 / 14)
    expectMean(chains, (x) => x[5], 1 / 14)
  })

  it("truncates the joint prior by its constraints", () => {
    const parameters = [
      beta("top", 1, 1, { above: [{ name: "left" }, { name: "right" }] }),
      beta("left", 1, 1),
      beta("right", 1, 1),
      beta("sensitivity", 1, 1),
      beta("specificity", 1, 1, { above: [{ name: "sensitivity", complement: true }] }),
      beta("held", 1, 1, { within: [0.2, 0.6] }),
    ]
    const chains = chainsOf(
      sampler,
      targetOf(parameters, { columns: 2 }, () => 0),
      3000,
    )
    // The largest of three uniforms, one of the other two, and the corners of a triangle.
    for (const [i, mean] of [3 / 4, 3 / 8, 3 / 8, 2 / 3, 2 / 3, 0.4].entries())
      expectMean(chains, (x) => x[i], mean)
    expect(chains.flat().every(([top, left, right, a, b]) => top > left && top > right && a + b > 1)).toBe(
      true,
    )
  })
})

it("nuts follows a curved funnel", () => {
  const wide = (name) => ({ name, prior: { normal: [0, 1000] } })
  const parameters = [{ name: "t", prior: { normal: [0, 1] } }, ...["a", "b", "c", "d", "e", "f"].map(wide)]
  const z = (t, x) => (x - 3 * t - (t * t) / 4) * Math.exp(-t / 3)
  const logLikelihood = ([t, ...rest]) => rest.reduce((sum, x) => sum - z(t, x) ** 2 / 2 - t / 3, 0)
  const chains = chainsOf(nuts, targetOf(parameters, undefined, logLikelihood), 3000)
  expectMean(chains, ([t]) => t, 0)
  expectMean(chains, ([t]) => t * t, 1)
  expectMean(chains, ([t, x]) => z(t, x) ** 2, 1)
})

describe("reversible jump", () => {
  const terms = (x) => x.filter((weight) => weight > 0).length

  it("gives the number of terms its exact prior when the likelihood is off", () => {
    const chains = chainsOf(
      surrogate,
      targetOf([], { columns: 5, selectable: true }, () => 0),
      6000,
    )
    // C(5, k) 2^k of the 3^5 − 1 non-empty models have k terms.
    for (const [i, models] of [10, 40, 80, 80, 32].entries())
      expectMean(chains, (x) => Number(terms(x) === i + 1), models / 242)
    expect(chains.flat().every((x) => [0, 1, 2, 3, 4].every((m) => x[m] === 0 || x[m + 5] === 0))).toBe(true)
  })

  it("weighs models by their marginal likelihood", () => {
    const chains = chainsOf(
      surrogate,
      targetOf([], { columns: 2, selectable: true }, (x) => 3 * x[0]),
      6000,
    )
    // Alone, the first term scores e³; beside another, the mean of e^3w, twice over. The other five models score 1.
    const [alone, paired] = [Math.exp(3), (2 * (Math.exp(3) - 1)) / 3]
    expectMean(chains, (x) => Number(x[0] > 0), (alone + paired) / (alone + paired + 5))
    expectMean(chains, (x) => Number(x[2] > 0), 3 / (alone + paired + 5))
  })
})
