import { expit, stream } from "@cupel/numerics"
import { tableFromColumns } from "@cupel/tables"
import { describe, expect, it } from "vitest"
import { loadCohort, loadStudy } from "../src/index.ts"
import { evaluate, run } from "../src/node/index.ts"

const row = (fit, name) => fit.parameters.find(({ parameter }) => parameter === name)

it("matches numerical integration when there is one imperfect test and no score", async () => {
  const result = Array.from({ length: 80 }, (_, j) => (j < 21 ? 1 : j < 70 ? 0 : null))
  const study = {
    data: "made",
    tests: [{ result: "result", sensitivity: { beta: [30, 10] }, specificity: 0.9 }],
  }
  const { fit } = await evaluate(study, { table: tableFromColumns("made", { result }), threads: 1 })
  const sums = [0, 0, 0]
  for (let p = 0.001; p < 1; p += 0.002) {
    for (let s = 0.101; s < 1; s += 0.002) {
      const positive = p * s + (1 - p) * 0.1
      const density = s ** 29 * (1 - s) ** 9 * positive ** 21 * (1 - positive) ** 49
      for (const [i, value] of [1, p, s].entries()) sums[i] += density * value
    }
  }
  for (const [i, name] of ["prevalence", "sensitivity[result]"].entries()) {
    const { mean, mcse } = row(fit, name)
    expect(Math.abs(mean - sums[i + 1] / sums[0])).toBeLessThan(4 * mcse)
  }
})

it("samples the prior alone, in which each of the 26 models of three columns is equally likely", async () => {
  const rng = stream("prior")
  const column = () => Array.from({ length: 50 }, () => rng.uniform())
  const a = column()
  const table = tableFromColumns("made", { a, b: column(), c: column(), result: a.map(Math.round) })
  const tests = [{ result: "result", sensitivity: { beta: [6, 2] }, specificity: 1 }]
  const { fit } = await evaluate(
    { data: "made", scores: ["a", "b", "c"], tests, combiner: "linear" },
    { table, threads: 1, priorOnly: true },
  )
  for (const [name, expected] of [
    ["included[a]", 9 / 26],
    ["included[1-a]", 9 / 26],
    ["sensitivity[result]", 0.75],
  ]) {
    expect(Math.abs(row(fit, name).mean - expected), name).toBeLessThan(4 * row(fit, name).mcse)
  }
})

it("names no best score when no subject has both", async () => {
  const rng = stream("disjoint")
  const risks = Array.from({ length: 80 }, () => rng.uniform())
  const half = (side) => risks.map((risk, j) => (j % 2 === side ? risk : null))
  const table = tableFromColumns("made", {
    a: half(0),
    b: half(1),
    result: risks.map((risk) => +(rng.uniform() < risk)),
  })
  const tests = [{ result: "result", sensitivity: 0.9, specificity: 0.95 }]
  const { assessment } = await evaluate({ data: "made", scores: ["a", "b"], tests }, { table, threads: 1 })
  expect(assessment.rankings[0].scores.map(({ probabilityBest }) => probabilityBest)).toEqual([
    Number.NaN,
    Number.NaN,
  ])
})

describe("a cohort", async () => {
  const table = tableFromColumns("made", {
    points: [9, 45, "n/a!", 0, 18],
    founder: ["yes", "yes", "no", "yes", "yes"],
    site: ["North", "south", "north", "", "East"],
    age: [40, 50, 60, 70, 80],
    consent: ["yes", "yes", "yes", "yes", "no"],
    one: [0, 1, 0, "", 0],
    two: [0, 0, 1, "", 0],
    biopsy: [0, "Gene1", 1, "", ""],
  })
  const rates = { sensitivity: 0.8, specificity: 1 }
  const loaded = await run(
    loadStudy({
      data: "made",
      exclude: [{ column: "consent", is: "no" }],
      scores: [
        { column: "points", range: [0, 45], appliesTo: "founder" },
        {
          name: "formula",
          model: { name: "logistic", intercept: -3, coefficients: { age: 0.05, founder: 1 } },
        },
      ],
      covariates: ["site"],
      tests: [
        { result: "one", detects: "gene1", ...rates },
        { result: "two", detects: "gene2", ...rates },
      ],
      verified: "biopsy",
      strata: [["founder", "site"]],
    }),
  )
  const { cohort, summary } = await run(loadCohort(loaded, table))

  it("counts those who are set aside", () => {
    expect(summary.flow.at(-1)).toEqual({ step: "consent is no", excluded: 1, remaining: 4 })
    expect([summary.tested, summary.positive, summary.verified]).toEqual([3, 2, 3])
  })

  it("rescales a score, and reads it only where it applies", () => {
    expect([...cohort.scores[0].values]).toEqual([0.2, 1, Number.NaN, 0])
  })

  it("computes a logistic formula", () => {
    expect([...cohort.scores[1].values]).toEqual([0, 0.5, 0, 1.5].map((x) => expect.closeTo(expit(x), 12)))
  })

  it("turns a category into indicators", () => {
    expect(cohort.covariates.map(({ name, values }) => [name, ...values])).toEqual([
      ["site=south", 0, 1, 0, Number.NaN],
    ])
  })

  it("reads a verified subtype, or an affected subject whose subtype is unknown", () => {
    expect([...cohort.verified.status]).toEqual([0, 1, -2, -1])
  })

  it("crosses strata, and leaves nobody out", () => {
    expect(cohort.strata.map(({ name, subjects }) => [name.toLowerCase(), ...subjects])).toEqual([
      ["founder=no,site=north", 2],
      ["founder=yes,site=north", 0],
      ["founder=yes,site=south", 1],
      ["founder=yes,site=(missing)", 3],
    ])
  })
})
