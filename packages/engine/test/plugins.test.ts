import { stream } from "@cupel/numerics"
import { pluginLayer } from "@cupel/plugin"
import { tableFromColumns } from "@cupel/tables"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { expect, test } from "vitest"
import { guardPlugin, loadRegistry } from "../src/index.ts"
import { evaluate } from "../src/node/index.ts"
import { combiner, measure, sound, structure, walk } from "./made-plugins.ts"

const rng = stream("plugins")
const x = Array.from({ length: 120 }, () => rng.uniform())
const table = tableFromColumns("made", { x, result: x.map((risk) => Number(rng.uniform() < risk)) })
const study = {
  data: "made",
  scores: [{ model: "mine" }],
  tests: [{ result: "result", sensitivity: 0.8, specificity: 0.8 }],
  combiner: "mine",
  assay: "mine",
  sampler: { name: "mine", chains: 2, draws: 1500 },
  measures: ["mine"],
}

const pluginWith = (point?, change?) => ({
  name: "outside",
  ...Object.fromEntries(
    Object.entries(sound).map(([key, one]) => [key, [key === point ? { ...one, ...change } : one]]),
  ),
})
// With no URL the plugin stays in this thread, however many are asked for.
const evaluateWith = (plugin) => evaluate(study, { table, threads: 2, plugins: [plugin] })

test("all five points work from a plain object", async () => {
  const { fit, assessment } = await evaluateWith(pluginWith())
  expect(fit.sampler).toBe("mine")
  expect(fit.draws.parameters).toEqual(["accuracy", "a", "b", "mean_risk"])
  expect(assessment.metrics.some(({ score, metric }) => score === "mine" && metric === "mine")).toBe(true)
})

const fail = () => {
  throw new Error("oh dear")
}
const linked = (link) => ({ structure: () => ({ ...structure, link }) })
const shrunk = (change) => {
  const shrinkage = [{ first: 0, count: 2, strength: 1, scale: 1, ...change }]
  return { structure: () => ({ ...structure, weights: { ...structure.weights, shrinkage } }) }
}
const stepping = (change) => ({
  bind: (target) => ({ ...walk(target), step: (state) => ({ state, position: state, ...change }) }),
})

test.each([
  ["combiners", { design: undefined }, "needs a function design"],
  ["combiners", { prepare: fail }, "threw in prepare: oh dear"],
  ["combiners", { prepare: async () => fail() }, "must not be async"],
  [
    "combiners",
    { prepare: () => ({ means: new Float64Array(2) }) },
    "state.means is an object of type Float64Array",
  ],
  ["combiners", { options: { spread: "number" } }, "not an Effect 4 Schema"],
  ["combiners", { options: Schema.Struct({}).check(Schema.makeFilter(fail)) }, "could not be decoded"],
  ["combiners", { design: () => [[1], [2]] }, "1 values for column 0 of the design, instead of 120"],
  ["combiners", { design: () => [x] }, "1 columns for 2 weights"],
  ["combiners", { design: () => [x, x.with(3, Number.NaN)] }, "NaN at index 3"],
  ["combiners", linked(fail), "threw in link: oh dear"],
  ["combiners", linked(() => Number.NaN), "returned NaN from link"],
  ["combiners", linked(() => 1.5), "returned 1.5 from link"],
  ["combiners", linked(() => {}), "returned undefined from link"],
  ["combiners", linked("identity"), "its risk can leave [0, 1]"],
  ["combiners", linked("probit"), 'has the link "probit"'],
  ["combiners", { structure: () => ({ ...structure, range: () => [0, 2] }) }, "returned 2 from range"],
  ["combiners", { structure: () => ({ parameters: [], risk: () => -0.1 }) }, "returned -0.1 from risk"],
  ["combiners", shrunk({ first: 1 }), "lie among its terms"],
  ["combiners", shrunk({ scale: 0 }), "a scale above 0"],
  ["assays", { parameters: () => [{ name: "a", prior: { beta: [0, 1] } }] }, 'gave "a" no proper prior'],
  [
    "assays",
    { parameters: () => [{ name: "a", prior: { beta: [1, 1] }, above: [{ name: "a" }] }] },
    "in a circle",
  ],
  ["assays", { decode: () => ({ columns: [], calls: [] }) }, "calls of 0 tests, instead of 1"],
  ["assays", { probabilities: (_, __, ___, out) => out.set([0.5]) }, "set NaN for class 1"],
  ["assays", { probabilities: (_, __, ___, out) => out.fill(2) }, "set 2 for class 0"],
  ["assays", { probabilities: fail }, "threw in probabilities"],
  ["samplers", { bind: fail }, "threw in bind"],
  ["samplers", stepping({ position: [0.5] }), "1 values for the position, instead of 3"],
  ["samplers", stepping({ position: [2, 0, 0] }), "accuracy = 2, which its prior rules out"],
  ["samplers", { bind: (target) => ({ ...walk(target), adapt: () => fail }) }, "cloning its state"],
  ["measures", { compute: () => Number.NaN }, "returned NaN from compute"],
  ["measures", { compute: fail }, "threw in compute"],
  ["scoreModels", { score: async () => fail() }, "threw in score: oh dear"],
  ["scoreModels", { score: () => Effect.fail("no luck") }, "threw in score: no luck"],
  ["scoreModels", { score: () => ({ values: [0.5] }) }, "1 values"],
  ["scoreModels", { score: () => ({ values: x.with(7, 12) }) }, "12 at index 7"],
])("fault %#, among the %s, is blamed on its plugin", async (point, change, reason) => {
  await expect(evaluateWith(pluginWith(point, change))).rejects.toMatchObject({
    _tag: "PluginError",
    plugin: "outside",
    reason: expect.stringContaining(reason),
  })
})

test("a sampler is not blamed for the combiner that it calls", async () => {
  const { combiners, ...rest } = pluginWith(
    "combiners",
    linked((pooled) => (pooled > 1.5 ? 7 : 0.5)),
  )
  const plugins = [rest, { name: "guilty", combiners }]
  await expect(evaluate(study, { table, plugins })).rejects.toMatchObject({ plugin: "guilty" })
})

test("a formula that overflows only at absurd points is not at fault", async () => {
  const link = (pooled, [power]) => Math.exp(pooled * power) / (1 + Math.exp(pooled * power))
  const parameters = [{ name: "power", prior: { logNormal: [0, 0.5] } }]
  const plugin = pluginWith("combiners", { structure: () => ({ ...structure, parameters, link }) })
  const guarded = (await guardPlugin(plugin, undefined, "")).combiners[0].structure({})
  expect(guarded.link(1e4, [1])).toBeNaN()
  expect(guarded.link(2, [1e6])).toBeNaN()
  expect(guarded.link(0, [1])).toBe(0.5)
})

test("a combiner that sorts its input in place leaves the scores as they were", async () => {
  const sorting = { prepare: ({ scores }) => void scores[0].values.sort() }
  const [plain, sorted] = [
    await evaluateWith(pluginWith()),
    await evaluateWith(pluginWith("combiners", sorting)),
  ]
  expect(sorted.assessment.metrics).toEqual(plain.assessment.metrics)
})

const registryOf = (names, ...plugins) =>
  Effect.runPromise(Effect.provide(loadRegistry(names, "study.yaml"), pluginLayer(...plugins)))

test("a host without modules runs only the plugins bundled into it", async () => {
  expect((await registryOf(["outside"], pluginWith())).plugins.map(({ name }) => name)).toEqual([
    "cupel",
    "outside",
  ])
  await expect(registryOf(["./other.js"])).rejects.toThrow(/only the plugins that are bundled/)
})

test("a malformed plugin, or one that takes a name in use, is named", async () => {
  await expect(registryOf([], { name: "p", combiner: [] })).rejects.toThrow(
    /"p" is malformed.*Did you mean "combiners"/,
  )
  await expect(registryOf([], { name: "p", combiners: combiner })).rejects.toThrow(
    /"p" is malformed: combiners must be a list/,
  )
  await expect(registryOf([], { name: "p", measures: [{ ...measure, name: "auc" }] })).rejects.toThrow(
    /"p" supplies the measure "auc", as "cupel" does/,
  )
})

test("combiners that are each other's pilots, or their own, are refused", async () => {
  const piloted = (name, pilot) => ({ name, combiners: [{ ...combiner, name, pilot }] })
  await expect(registryOf([], piloted("a", "b"), piloted("b", "a"))).rejects.toThrow(/"a" lead back to it/)
  await expect(registryOf([], piloted("a", "a"))).rejects.toThrow(/"a" lead back to it/)
  expect((await registryOf([], piloted("a", "b"), piloted("b", "manb"))).plugins).toHaveLength(3)
})
