import { readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, it } from "vitest"
import { cupel, scratch } from "../apps/cli/test/cupel.ts"
import { parseYaml } from "../packages/engine/src/study/yaml.ts"
import { quantileSorted } from "../packages/numerics/src/index.ts"
import { memorySource, readTable } from "../packages/tables/src/index.ts"
import { shared } from "./shared.ts"

const { path, write } = scratch()
const read = (file) => readTable(memorySource(file, readFileSync(file)))

const evaluate = (study, ...flags) => {
  const file = write("study.json", JSON.stringify(study))
  const run = cupel("evaluate", file, "--out", path("out"), "--quiet", "--json", ...flags)
  expect(run.stderr).toBe("")
  return JSON.parse(run.stdout)
}
const caseStudy = (...parts) => {
  const file = shared("cases", ...parts)
  const study = structuredClone(parseYaml(readFileSync(file), file).value)
  return { ...study, data: join(dirname(file), study.data) }
}
const data = (name) => shared("data", name, `${name}.csv`)
const unknown = (...results) =>
  results.map((result) => ({ result, sensitivity: "unknown", specificity: "unknown" }))
const codes = ({ findings }) => findings.map(({ code }) => code)
const parameter = ({ parameters }, name) => parameters.find((row) => row.parameter === name)
const figure = ({ metrics }, score, metric, stratum = "all") =>
  metrics.find(
    (row) =>
      row.score === score && row.metric === metric && row.stratum === stratum && row.target === "truth",
  )
const holds = ({ lower, upper }, value) =>
  expect([lower, value, upper].toSorted((a, b) => a - b)[1]).toBe(value)

describe("Strongyloides (Joseph, Gyorkos and Coupal 1995)", () => {
  const stool = {
    result: "stool",
    sensitivity: { beta: [4.44, 13.31] },
    specificity: { beta: [71.25, 3.75] },
  }
  const serology = {
    result: "serology",
    sensitivity: { beta: [21.96, 5.49] },
    specificity: { beta: [4.1, 1.76] },
  }

  // Medians and 95% limits from importance sampling, with four million draws from the priors.
  it.each([
    [
      "both tests",
      [stool, serology],
      {
        prevalence: [0.774, 0.516, 0.924],
        "sensitivity[stool]": [0.305, 0.223, 0.43],
        "specificity[stool]": [0.96, 0.907, 0.988],
        "sensitivity[serology]": [0.888, 0.791, 0.953],
        "specificity[serology]": [0.698, 0.37, 0.956],
      },
    ],
    [
      "stool alone",
      [stool],
      {
        prevalence: [0.759, 0.396, 0.988],
        "sensitivity[stool]": [0.301, 0.21, 0.478],
        "specificity[stool]": [0.951, 0.884, 0.986],
      },
    ],
  ])("has the reference posterior for %s", async (_, tests, expected) => {
    const run = evaluate({ data: data("strongyloides"), tests, sampler: { draws: 10_000 } })
    expect(codes(run)).toEqual([])
    const draws = await read(path("out", "draws.csv"))
    for (const [name, quantiles] of Object.entries(expected)) {
      const sorted = draws.numbers(name).sort()
      const { sd, essTail } = parameter(run, name)
      // A 2.5% quantile's standard error is about 2.7 sd / √ESS; the reference has an ESS of 76,000.
      const tolerance = 0.0005 + 4 * 2.7 * sd * Math.sqrt(1 / essTail + 1 / 76_000)
      for (const [i, p] of [0.5, 0.025, 0.975].entries())
        expect(Math.abs(quantileSorted(sorted, p) - quantiles[i]), `${name} at ${p}`).toBeLessThan(tolerance)
    }
  })
})

describe("Hui and Walter (1980)", () => {
  const study = { data: data("hui-walter-1980"), tests: unknown("mantoux", "tine"), strata: ["population"] }

  it("is within 0.6 standard deviations of the maximum likelihood estimates", () => {
    const run = evaluate({ ...study, covariates: ["population"] })
    expect(codes(run)).toEqual([])
    for (const [name, expected] of Object.entries({
      "sensitivity[mantoux]": 0.9661,
      "specificity[mantoux]": 0.9933,
      "sensitivity[tine]": 0.9688,
      "specificity[tine]": 0.9841,
    })) {
      const { mean, sd } = parameter(run, name)
      expect(Math.abs(mean - expected), name).toBeLessThan(0.6 * sd)
    }
    expect(figure(run, "", "prevalence", "population=1").estimate).toBeCloseTo(0.0268, 2)
    expect(figure(run, "", "prevalence", "population=2").estimate).toBeCloseTo(0.7168, 2)
  })

  it("is refused when the populations are not in the model", () => {
    const run = cupel("evaluate", write("pooled.json", JSON.stringify(study)), "--out", path("refused"))
    expect(run.status).toBe(2)
    expect(run.stderr).toContain('"strata" alone does not enter the model')
  })
})

describe("several readers and no score", () => {
  it("flags the dentists' independent model, and not the dependent one", () => {
    const study = { data: data("dentistry"), tests: unknown(...[1, 2, 3, 4, 5].map((i) => `dentist${i}`)) }
    const run = evaluate(study)
    expect(codes(run)).toEqual(["tests-dependent"])
    const count = (words) =>
      run.checks.predictive.find(({ statistic }) => statistic === `${words} on all 5 tests`)
    // The expected counts are those of randomLCA's vignette, at the maximum likelihood.
    expect([count("Positive").observed, count("Negative").observed]).toEqual([100, 1880])
    expect(Math.abs(count("Positive").estimate - 58.39)).toBeLessThan(3)
    expect(Math.abs(count("Negative").estimate - 1836.27)).toBeLessThan(15)
    expect(codes(evaluate({ ...study, assay: "dependent", sampler: { chains: 2, draws: 400 } }))).toEqual([])
  })

  it("holds the two-class estimates for myocardial infarction", () => {
    const run = evaluate({ data: data("myocardial"), tests: unknown("q_wave", "history", "ldh", "cpk") })
    expect(codes(run)).toEqual([])
    holds(parameter(run, "prevalence"), 0.4578)
    for (const [test, expected] of Object.entries({ q_wave: 0.7668, history: 0.7914, ldh: 0.8279 }))
      holds(parameter(run, `sensitivity[${test}]`), expected)
  })

  it("holds the two-class prevalence of carcinoma, and flags it, as three classes fit better", () => {
    const run = evaluate({ data: data("carcinoma"), tests: unknown(..."ABCDEFG") })
    holds(parameter(run, "prevalence"), 0.5012)
    expect(codes(run)).toEqual(["tests-dependent"])
  })
})

it("gives ranges on the ECG calls that hold the adjudicated figures, which the intervals miss", async () => {
  const study = caseStudy("ecg", "study.yaml")
  const run = evaluate(study)
  const table = await read(study.data)
  const gold = table.numbers("gold")
  const mean = (values) => values.reduce((a, b) => a + b) / values.length
  const adjudicated = [
    ["", "prevalence", mean(gold)],
    ...study.scores.map((score) => [
      score,
      "brier",
      mean(table.numbers(score).map((s, j) => (s - gold[j]) ** 2)),
    ]),
  ]
  for (const [score, metric, value] of adjudicated) {
    expect(figure(run, score, metric).lower).toBeGreaterThan(value)
    holds(
      run.checks.ranges.find((row) => row.score === score && row.metric === metric),
      value,
    )
  }
  expect(run.range).toContain("may not hold the truth")
})

it("finds that aso leans on the combiner, and sweeps the carriers' rates as a full refit would", () => {
  const study = { ...caseStudy("carriers", "flexible.yaml"), strata: [] }
  const run = evaluate(study)
  expect(codes(run)).toEqual(["rate-unidentified"])
  expect(run.findings[0].message).toContain("sensitivity[gene1_result,aso] and sensitivity[gene2_result,aso]")
  expect(run.checks.sweeps.map(({ points }) => points.length)).toEqual(new Array(12).fill(17))

  const { points } = run.checks.sweeps.find((sweep) => sweep.parameter === "sensitivity[gene1_result,sscp]")
  const [first, second] = study.tests
  const refit = evaluate({
    ...study,
    tests: [{ ...first, sensitivity: { ...first.sensitivity, sscp: 0.3 } }, second],
  })
  for (const { score, metric, estimate } of points.find(({ value }) => value === 0.3).figures) {
    const full = figure(refit, score, metric)
    expect(Math.abs(estimate - full.estimate) / (full.upper - full.lower), score).toBeLessThan(0.15)
  }
})
