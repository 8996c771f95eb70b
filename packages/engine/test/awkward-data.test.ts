import { tableFromColumns } from "@cupel/tables"
import { expect, it } from "vitest"
import { evaluate } from "../src/node/index.ts"

const PERFECT = { result: "result", sensitivity: 1, specificity: 1 }
const FALLIBLE = {
  result: "result",
  sensitivity: { correct: 85, of: 100 },
  specificity: { correct: 97, of: 100 },
}
const column = (length, value) => Array.from({ length }, (_, i) => value(i))
const rising = (length) => column(length, (i) => (i + 0.5) / length)
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

/** Every figure must be a number or have a reason. Gives a look-up of the figures against the truth. */
const evaluated = async (columns, study = {}) => {
  const scores = Object.keys(columns).filter((name) => !["result", "group"].includes(name))
  const { assessment, subjects } = await evaluate(
    { data: "cohort", scores, tests: [PERFECT], ...study },
    { table: tableFromColumns("cohort", columns), threads: 1 },
  )
  const { metrics, differences } = assessment
  expect(
    [...metrics, ...differences].filter(({ estimate, note }) => !Number.isFinite(estimate) && !note),
  ).toEqual([])
  expect([...subjects.risk, ...subjects.posterior].every((p) => p >= 0 && p <= 1)).toBe(true)
  const find =
    (rows) =>
    (score, metric, stratum = "all") =>
      rows.find(
        (row) =>
          row.score === score && row.metric === metric && row.stratum === stratum && row.target === "truth",
      )
  return { metric: find(metrics), assessment }
}

const result = column(40, (i) => Number(i >= 28 || i % 9 === 0))

it("constant, identical, all-or-nothing and backward scores get the figures that arithmetic gives", async () => {
  const a = rising(40)
  const call = a.map((p) => Number(p > 0.5))
  const { metric, assessment } = await evaluated({
    result,
    a,
    twin: a,
    flat: a.map(() => 0.3),
    call,
    backward: a.map((p) => 1 - p),
  })
  expect(metric("flat", "auc").estimate).toBeCloseTo(0.5, 9)
  expect(metric("flat", "brier").estimate).toBeCloseTo(mean(result.map((y) => (y - 0.3) ** 2)), 9)
  expect(metric("flat", "calibration_slope")).toMatchObject({
    estimate: Number.NaN,
    note: expect.stringContaining("varies"),
  })
  const twins = assessment.differences.filter(
    ({ score, versus, metric }) => [score, versus].sort().join() === "a,twin" && metric === "brier",
  )
  expect(twins[0]).toMatchObject({ estimate: 0, lower: 0, upper: 0 })
  expect(metric("call", "log_loss").n).toBe(40)
  expect(metric("call", "brier").estimate).toBeCloseTo(mean(result.map((y, i) => (y - call[i]) ** 2)), 9)
  expect(metric("backward", "auc").estimate).toBeCloseTo(1 - metric("a", "auc").estimate, 9)
  expect(metric("backward", "auc").estimate).toBeLessThan(0.5)
})

it("with no positives, AUC is undefined and says why", async () => {
  const { metric } = await evaluated({ result: column(40, () => 0), a: rising(40) }, { tests: [FALLIBLE] })
  expect(metric("a", "auc")).toMatchObject({
    estimate: Number.NaN,
    note: expect.stringContaining("affected"),
  })
  expect(metric("", "prevalence").estimate).toBeLessThan(0.05)
})

it("a stratum with one class has an undefined AUC, and the rest is reported", async () => {
  const group = column(40, (i) => (i < 28 && !result[i] && i % 2 ? "none" : "mixed"))
  const { metric } = await evaluated({ result, a: rising(40), group }, { strata: ["group"] })
  expect(metric("a", "auc", "group=none")).toMatchObject({
    estimate: Number.NaN,
    note: expect.stringContaining("both"),
  })
  expect(metric("a", "brier", "group=none").estimate).toBeCloseTo(
    mean(rising(40).flatMap((p, i) => (group[i] === "none" ? p * p : []))),
    9,
  )
  expect(metric("a", "auc", "group=mixed").estimate).toBeGreaterThan(0.5)
})

it("a subject with no score is counted out, not given a figure", async () => {
  const { metric } = await evaluated({ result, a: rising(40).map((p, i) => (i < 5 ? null : p)) })
  expect([metric("a", "auc").n, metric("", "prevalence").n]).toEqual([35, 40])
})

it("ten subjects give an interval at least as wide as a perfect test would", async () => {
  const { metric } = await evaluated(
    { result: [0, 0, 0, 1, 0, 0, 0, 0, 1, 1], a: rising(10) },
    { tests: [FALLIBLE] },
  )
  const { lower, upper } = metric("", "prevalence")
  // The central 95% of Beta(3, 7) runs from 0.075 to 0.600.
  expect(upper - lower).toBeGreaterThan(0.5)
})

it("more scores than positives single out no winner", async () => {
  const scores = Object.fromEntries(
    column(6, (k) => [`s${k}`, column(30, (i) => (((i + 1) * (3 * k + 5)) % 31) / 31)]),
  )
  const { assessment } = await evaluated(
    { result: column(30, (i) => Number(i % 11 === 3)), ...scores },
    { tests: [FALLIBLE] },
  )
  const { scores: ranked } = assessment.rankings.find(
    ({ stratum, target }) => stratum === "all" && target === "truth",
  )
  expect(Math.max(...ranked.map(({ probabilityBest }) => probabilityBest))).toBeLessThan(0.9)
})

it("one cluster is refused, since resampling it would show no uncertainty", () =>
  expect(
    evaluated({ result, a: rising(40), group: column(40, () => "A") }, { cluster: "group" }),
  ).rejects.toThrow("one cluster"))
