import { expect, test } from "vitest"
import { combiner, measure, sound, structure, walk } from "../../engine/test/made-plugins.ts"
import { checkPlugin } from "../src/index.ts"

test("plain objects with no imports can conform", async () => {
  const plugin = {
    name: "sound",
    ...Object.fromEntries(Object.entries(sound).map(([point, one]) => [point, [one]])),
  }
  expect(new Set((await checkPlugin(plugin)).map(({ extension }) => extension)).size).toBe(5)
})

const named = { ...structure, link: "logistic" }
const quick = { structure: () => named }
let calls = 0

test.each([
  ["combiners", "gives risks from 0 to 1", { structure: () => ({ ...structure, link: (x) => 0.5 + x }) }],
  ["combiners", "gives the same answer twice", { ...quick, prepare: () => ({ calls: calls++ }) }],
  [
    "combiners",
    "whoever else is predicted",
    {
      ...quick,
      design: (state, subjects) => combiner.design(state, subjects).map((x) => x.map((v) => v - x[0])),
    },
  ],
  ["combiners", "by a linear map", { structure: () => ({ ...named, reported: (w) => w.map(Math.exp) }) }],
  [
    "combiners",
    "recovers known parameters",
    {
      ...quick,
      design: (state, subjects, training) =>
        combiner.design(state, subjects).map((x) => x.map((v) => (training ? -v : v))),
    },
  ],
  ["assays", "sum to 1", { probabilities: (_, [accuracy], __, out) => out.fill(accuracy) }],
  [
    "assays",
    "matches finite differences",
    { gradient: (_, __, ___, adjoint, out) => void out.set([adjoint[0]]) },
  ],
  ["assays", "as decode would have made it", { withCalls: () => {} }],
  [
    "samplers",
    "recovers a known posterior",
    { bind: (target) => walk(target, (x) => target.approximate(x, x.slice())) },
  ],
  [
    "samplers",
    "the same draws twice",
    { bind: (target) => walk(target, (x) => target.logLikelihood(x) + Math.random()) },
  ],
  [
    "samplers",
    "move between threads",
    {
      bind: (target) => {
        let steps = 0
        const kernel = walk(target)
        return {
          ...kernel,
          step: (state, rng) => kernel.step(steps++ % 2 ? kernel.step(state, rng).state : state, rng),
        }
      },
    },
  ],
  ["measures", "within its range", { range: [0.9, 1] }],
  ["measures", "wrong way round", { better: "higher" }],
  [
    "measures",
    "part affected",
    { compute: (s, g, w) => s.reduce((sum, x, j) => sum + w[j] * (x - g[j]) ** 2, 0) },
  ],
  [
    "measures",
    "copes with",
    { compute: (s, g, w) => s.reduce((sum, x, j) => sum - w[j] * g[j] * Math.log(x), 0) },
  ],
  [
    "scoreModels",
    "own result",
    { score: (context) => ({ values: Array.from(context.calls, (call) => 0.5 + call / 4) }) },
  ],
  [
    "scoreModels",
    "whoever else",
    { score: ({ table }) => ({ values: table.numbers("x").map((x, _, all) => x * all[0]) }) },
  ],
  [
    "scoreModels",
    "from 0 to 1",
    { score: ({ table }) => ({ values: table.numbers("x").map((x) => 100 * x) }) },
  ],
])("%s: a broken one fails the check that says %s", async (point, claim, change) => {
  const error = await checkPlugin({ name: "broken", [point]: [{ ...sound[point], ...change }] }).catch(
    (thrown) => thrown,
  )
  expect(error.message).toMatch(new RegExp(`^✗ .*"mine".*${claim}`, "m"))
})

test("a clash with a built-in, a plugin with nothing in it and a misnamed example all fail", async () => {
  await expect(checkPlugin({ name: "p", combiners: [{ ...combiner, name: "log" }] })).rejects.toThrow(
    /"p" supplies the combiner "log"/,
  )
  await expect(checkPlugin({ name: "p" })).rejects.toThrow(/nothing to check/)
  await expect(checkPlugin({ name: "p", measures: [measure] }, { measures: { mien: {} } })).rejects.toThrow(
    /"mien"/,
  )
})
