import { stream } from "@cupel/numerics"
import { defineAssay, definePlugin } from "@cupel/plugin"
import { tableFromColumns } from "@cupel/tables"
import * as Effect from "effect/Effect"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { loadCohort, loadStudy, surveyStudy } from "../src/index.ts"
import { run } from "../src/node/index.ts"

const SIZE = 400
const rng = stream("identification")
const made = (cell) => Array.from({ length: SIZE }, (_, j) => cell(j))
const score = made(() => rng.uniform())
const status = made((j) => +(rng.uniform() < score[j]))
const reading = () => made((j) => +(rng.uniform() < (status[j] ? 0.8 : 0.1)))
const [a, b, c] = [reading(), reading(), reading()]
const columns = {
  score,
  population: made((j) => +(score[j] > 0.5)),
  lab: made((j) => (j % 2 ? "old" : "new")),
  a,
  b,
  c,
  copy: a,
  another: a,
  afterPositive: made((j) => (a[j] ? b[j] : null)),
  biopsy: made((j) => (j < 80 ? status[j] : null)),
  fewBiopsies: made((j) => (j < 8 ? status[j] : null)),
  positivesBiopsied: made((j) => (a[j] ? status[j] : null)),
}

const test = (result, sensitivity = "unknown", specificity = "unknown", more) => ({
  result,
  sensitivity,
  specificity,
  ...more,
})

const survey = (study, { plugins, table = tableFromColumns("made", columns) } = {}) =>
  run(
    Effect.gen(function* () {
      const loaded = yield* loadStudy({ data: "made", ...study })
      return { ...loaded, ...(yield* loadCohort(loaded, table)) }
    }),
    { threads: 1, plugins },
  ).then((inputs) => surveyStudy(inputs).identification.unsettled)

// The expected answers come from counting degrees of freedom by hand (Hui and Walter 1980).
describe("a study that nothing anchors is refused", () => {
  it.each([
    ["one unknown test", { tests: [test("a")] }],
    ["one unknown test and a score", { scores: ["score"], tests: [test("a")] }],
    ["a perfect specificity alone", { scores: ["score"], tests: [test("a", "unknown", 1)] }],
    ["a prior that says nothing", { tests: [test("a", { beta: [0.5, 0.5] }, 1)] }],
    ["two tests in one population", { tests: [test("a"), test("b")] }],
    [
      "a second test of the positives only",
      { covariates: ["population"], tests: [test("a"), test("afterPositive")] },
    ],
    ["verified positives only", { tests: [test("a")], verified: "positivesBiopsied" }],
    [
      "two dependent tests with no priors, in one population",
      { assay: "dependent", tests: [test("a"), test("b")] },
    ],
    [
      "a known rate that nobody's protocol has",
      { tests: [test("a", { old: "unknown", new: "unknown", unused: 0.9 }, 1, { protocol: "lab" })] },
    ],
  ])("%s", async (_, study) => {
    await expect(survey(study)).rejects.toThrow(
      /cannot be identified.*sensitivity\[a.*informative prior.*verified/s,
    )
  })
})

describe("an identified study passes", () => {
  it.each([
    ["three tests", { tests: [test("a"), test("b"), test("c")] }],
    ["three tests that never disagree", { tests: [test("a"), test("copy"), test("another")] }],
    ["two tests in two populations", { covariates: ["population"], tests: [test("a"), test("b")] }],
    ["two tests and a score", { scores: ["score"], tests: [test("a"), test("b")] }],
    ["two tests with no false positives", { tests: [test("a", "unknown", 1), test("b", "unknown", 1)] }],
    ["a test beside a known one", { tests: [test("a", 0.8, 0.9), test("b")] }],
    ["informative priors", { tests: [test("a", { beta: [4.44, 13.31] }, { beta: [4.1, 1.76] })] }],
    ["verified rows", { tests: [test("a")], verified: "biopsy" }],
    [
      "verified positives in two populations",
      { covariates: ["population"], tests: [test("a")], verified: "positivesBiopsied" },
    ],
  ])("%s", async (_, study) => {
    expect(await survey(study)).toEqual([])
  })

  it("whichever rows of three tests there are, once they hold any disagreement", () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.integer({ min: 0, max: 7 }), { maxLength: 20 }), async (rows) => {
        const bit = (k) => [1, 6, ...rows].map((row) => (row >> k) & 1)
        const table = tableFromColumns("made", { a: bit(0), b: bit(1), c: bit(2) })
        expect(await survey({ tests: [test("a"), test("b"), test("c")] }, { table })).toEqual([])
      }),
      { seed: 1, numRuns: 15 },
    ))
})

describe("rates that lean on the combiner are named", () => {
  it.each([
    [
      ["sensitivity[a,new]"],
      { scores: ["score"], tests: [test("a", { old: 0.8, new: "unknown" }, 0.9, { protocol: "lab" })] },
    ],
    [["specificity[a]"], { scores: ["score"], tests: [test("a", 0.8)] }],
    [
      ["sensitivity[a]", "specificity[a]"],
      { scores: ["score"], tests: [test("a")], verified: "fewBiopsies" },
    ],
    [["sensitivity[a]"], { tests: [test("a", "unknown", 1)], sampler: { priorOnly: true } }],
  ])("%s", async (expected, study) => {
    expect(await survey(study)).toEqual(expected)
  })
})

it("judges an outside assay model, whose one rate has a name of its own", async () => {
  const symmetric = defineAssay({
    name: "symmetric",
    description: "Every test errs equally often either way.",
    prepare: ({ tests }) => tests.map(({ result }) => result),
    decode: (results, table) => {
      const calls = results.map((result) => table.binary(result))
      return { calls, columns: calls.map((each) => Float64Array.from(each)) }
    },
    parameters: () => [{ name: "accuracy", prior: { beta: [1, 1] }, within: [0.5, 1] }],
    probabilities: (_, [accuracy], pattern, out) => {
      for (const k of [0, 1])
        out[k] = pattern.reduce((p, call) => (call < 0 ? p : p * (call === k ? accuracy : 1 - accuracy)), 1)
    },
  })
  const plugins = [definePlugin({ name: "outside", assays: [symmetric] })]
  await expect(survey({ assay: "symmetric", tests: [test("a")] }, { plugins })).rejects.toThrow(
    /settles accuracy/,
  )
  expect(await survey({ assay: "symmetric", tests: [test("a"), test("b")] }, { plugins })).toEqual([])
})
