import { stream } from "@cupel/numerics"
import { tableFromColumns } from "@cupel/tables"
import { describe, expect, it } from "vitest"
import graded from "../../../examples/graded-assay/index.js"
import { evaluationFiles, openWorld } from "../src/index.ts"
import { evaluate } from "../src/node/index.ts"

const sampler = { chains: 2, draws: 400 }
const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length
const codes = ({ findings }) => findings.map(({ code }) => code)
const named = (rows, score, metric) => rows.find((row) => row.score === score && row.metric === metric)
const figure = ({ assessment }, score, metric) =>
  named(
    assessment.metrics.filter(({ target, stratum }) => target === "truth" && stratum === "all"),
    score,
    metric,
  )

const fit = (study, columns, options) =>
  evaluate(
    { data: "made", sampler, ...study },
    { table: tableFromColumns("made", columns), threads: 1, ...options },
  )

const simulated = (world) => {
  const simulator = openWorld({ subjects: 1500, prevalence: 0.3, ...world })
  const { columns, status } = simulator.cohort(1)
  return { study: simulator.study, columns: Object.fromEntries(columns), status }
}

describe("one test with known rates", async () => {
  const rates = { sensitivity: 0.6, specificity: 0.95 }
  const scores = [{ name: "calibrated" }, { name: "trained", trainedOnTest: true }]
  const { study, columns } = simulated({ tests: [rates], scores })
  const run = await fit(study, columns)
  const calls = Array.from(columns.test1)
  const brierOf = (score, statuses) =>
    mean(Array.from(columns[score], (s, j) => statuses[j] * (1 - s) ** 2 + (1 - statuses[j]) * s ** 2))

  it("raises no finding", () => expect(run.findings).toEqual([]))

  it("has the Rogan-Gladen estimate as its cross-check, with the binomial interval", () => {
    const standIns = calls.map((call) => (call - 0.05) / 0.55)
    const { estimate, lower, upper } = named(run.checks.crossCheck, "", "prevalence")
    expect(estimate).toBeCloseTo(mean(standIns), 10)
    expect(named(run.checks.crossCheck, "trained", "brier").estimate).toBeCloseTo(
      brierOf("trained", standIns),
      10,
    )
    const error = Math.sqrt((mean(calls) * (1 - mean(calls))) / calls.length) / 0.55
    // The standard deviation of 256 resamples is good to 4.4%.
    expect(Math.abs((upper - lower) / 3.92 / error - 1)).toBeLessThan(0.15)
  })

  it("has a range that reaches the figure from the predictive values alone", () => {
    const prevalence = (mean(calls) - 0.05) / 0.55
    const statuses = calls.map((call) =>
      call ? (0.6 * prevalence) / mean(calls) : (0.4 * prevalence) / (1 - mean(calls)),
    )
    const own = figure(run, "calibrated", "brier")
    const range = named(run.checks.ranges, "calibrated", "brier")
    expect(range.lower).toBe(own.lower)
    expect(range.upper - own.upper + own.estimate).toBeCloseTo(brierOf("calibrated", statuses), 3)
  })

  it("sweeps both known rates as full refits would, and finds where the ranking flips", async () => {
    const [sensitivity, specificity] = run.checks.sweeps
    expect([sensitivity.points.length, specificity.points.length]).toEqual([17, 17])
    for (const [sweep, kind, at] of [
      [sensitivity, "sensitivity", 14],
      [specificity, "specificity", 16],
    ]) {
      const { value, figures, best } = sweep.points[at]
      const refit = await fit({ ...study, tests: [{ ...study.tests[0], [kind]: value }] }, columns)
      expect(best).toBe(refit.assessment.rankings[0].scores[0].score)
      for (const { score, metric, estimate } of figures) {
        const { estimate: full, lower, upper } = figure(refit, score, metric)
        expect(Math.abs(estimate - full) / (upper - lower), `${kind} ${score}`).toBeLessThan(0.15)
      }
    }
    expect(sensitivity.flips.at(-1)).toMatchObject({ from: "calibrated", to: "trained", ruledOut: false })
    expect(sensitivity.points[0].ruledOut).toBe(true)
  })

  it("compares the rerun under uniform priors with the stated one", async () => {
    const both = await fit(study, columns, { uniformPriors: true })
    const { parameters, measures, metrics, subjects } = both.uniform
    expect(parameters.find(({ parameter }) => parameter === "sensitivity[test1]").sd).toBeGreaterThan(0.05)
    expect(subjects).toMatchObject([{ target: "truth", n: calls.filter((call) => call === 0).length }])
    const changes = scores.map(({ name }) =>
      Math.abs(named(metrics, name, "bias").estimate - figure(run, name, "bias").estimate),
    )
    expect(measures[0]).toMatchObject({ metric: "bias", largestChange: Math.max(...changes) })
    expect(Object.keys(await evaluationFiles(both))).toEqual(
      expect.arrayContaining(["uniform_metrics.csv", "uniform_agreement.csv"]),
    )
  })
})

it("keeps the stated order of the protocols in a sweep", async () => {
  const { study, columns } = simulated({
    subjects: 400,
    tests: [{ sensitivity: 0.8, specificity: 1 }],
    scores: 1,
  })
  const lab = Array.from(columns.test1, (_, j) => (j % 2 ? "old" : "new"))
  const tests = [
    {
      result: "test1",
      protocol: "lab",
      sensitivity: { old: 0.7, new: { beta: [40, 10] } },
      specificity: 1,
      order: [["old", "new"]],
    },
  ]
  const { checks } = await fit({ ...study, tests }, { ...columns, lab })
  const values = checks.sweeps
    .find(({ parameter }) => parameter === "sensitivity[test1,new]")
    .points.map(({ value }) => value)
  expect(values).toHaveLength(17)
  expect(values[0]).toBeGreaterThanOrEqual(0.7)
})

it("does not take an outside model's unsure results for untested subjects", async () => {
  const { study, columns, status } = simulated({
    tests: [{ sensitivity: 0.85, specificity: 0.95 }],
    scores: 1,
  })
  const rng = stream("unsure")
  const test1 = Array.from(columns.test1, (call, j) =>
    rng.uniform() < (status[j] ? 0.4 : 0.1) ? "unsure" : String(call),
  )
  const run = await fit({ ...study, assay: "graded" }, { ...columns, test1 }, { plugins: [graded] })
  expect([run.findings, run.checks.crossCheck]).toEqual([[], []])
  expect(run.checks.sweeps.map(({ parameter }) => parameter)).toEqual([
    "sensitivity[test1]",
    "specificity[test1]",
  ])
})

describe("findings", () => {
  const exact = { sensitivity: 0.6, specificity: 1 }
  const reader = {
    sensitivity: "unknown",
    specificity: "unknown",
    actual: { sensitivity: 0.8, specificity: 0.9 },
  }
  const verifying = (stated) => {
    const { study, columns, status } = simulated({
      tests: [{ ...exact, sensitivity: stated, actual: exact }],
      scores: 1,
    })
    return fit(
      { ...study, verified: "biopsy" },
      { ...columns, biopsy: Array.from(status, (g, j) => (j < 400 ? g : null)) },
    )
  }

  it("say when verified rows contradict a known rate, and not when they bear it out", async () => {
    expect(codes(await verifying(0.9))).toContain("verified-conflict")
    const sound = await verifying(0.6)
    expect([sound.findings, sound.checks.ranges]).toEqual([[], []])
  })

  it("say when verified rows overrule a prior", async () => {
    expect(codes(await verifying({ correct: 95, of: 100 }))).toContain("prior-overruled")
  })

  it("say when one reader copies another", async () => {
    const { study, columns } = simulated({ tests: [reader, reader, reader, reader], scores: 0 })
    const test2 = Array.from(columns.test2, (call, j) => (j % 3 === 0 ? columns.test1[j] : call))
    expect(codes(await fit(study, { ...columns, test2 }))).toEqual(["tests-dependent"])
  })

  it("say when the populations that should identify two tests are alike", async () => {
    const { study, columns, status } = simulated({ subjects: 400, tests: [reader, reader], scores: 0 })
    const given = async (population) =>
      codes(
        await fit(
          { ...study, covariates: ["population"], sampler: { chains: 2, draws: 5000 } },
          { ...columns, population },
        ),
      )
    // Subjects with the same results go to each population in turn.
    const seen = [0, 0, 0, 0]
    expect(
      await given(Array.from(status, (_, j) => seen[2 * columns.test1[j] + columns.test2[j]]++ % 2)),
    ).toContain("populations-alike")
    expect(await given(Array.from(status, (g, j) => (j % 3 ? g : 1 - g)))).toEqual([])
  })

  it("do not mistake a second opinion on the positives for misfit", async () => {
    const { study, columns } = simulated({ tests: [{ ...exact, specificity: 0.9 }, reader], scores: 1 })
    const test2 = Array.from(columns.test2, (call, j) => (columns.test1[j] || j % 5 === 0 ? call : null))
    expect(codes(await fit(study, { ...columns, test2 }))).toEqual([])
  })

  it("say when a score is noise or runs backwards, and when results or clusters are few", async () => {
    const { study, columns } = simulated({ subjects: 300, tests: [exact], scores: [{ name: "score" }] })
    const rng = stream("noise")
    const altered = async (change, more) => codes(await fit({ ...study, ...more }, { ...columns, ...change }))
    expect(await altered({ score: Array.from(columns.score, () => rng.uniform()) })).toEqual([
      "no-score-helps",
    ])
    expect(await altered({ score: Array.from(columns.score, (s) => 1 - s) })).toEqual(["score-reversed"])
    expect(await altered({ test1: Array.from(columns.test1, (call, j) => (j < 15 ? call : 0)) })).toContain(
      "few-results",
    )
    expect(
      await altered({ centre: Array.from(columns.score, (_, j) => j % 8) }, { cluster: "centre" }),
    ).toEqual(["few-clusters"])
  })
})
