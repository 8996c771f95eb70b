import { fileURLToPath } from "node:url"
import { aucInterval } from "@cupel/metrics"
import { mean, variance } from "@cupel/numerics"
import { describe, expect, it } from "vitest"
import { mergeSimulation, openWorld, simulateCohort, simulateStudy } from "../src/index.ts"
import { run } from "../src/node/index.ts"
import { summariseScenario } from "../src/simulate/summary.ts"

const here = (useCase) => run(useCase, { threads: 1 })
const tests = [{ sensitivity: 0.7, specificity: 0.9 }]

const expectMean = (values, expected) =>
  expect(Math.abs(mean(values) - expected)).toBeLessThan(4 * Math.sqrt(variance(values) / values.length))

describe("a world", () => {
  const { known, cohort } = openWorld({
    prevalence: 0.2,
    risk: { ceiling: 0.8, floor: 0.03, bend: -0.3 },
    scores: [
      { auc: 0.82, shift: 1 },
      { auc: 0.7, slope: 2 },
      { auc: 0.75, trainedOnTest: true },
    ],
    tests: [
      { ...tests[0], followsScores: 1.5 },
      { ...tests[0], tested: 0.3 },
    ],
  })
  const { table, status, risk } = cohort(1, 100_000)

  it("has the population values that a large cohort shows", () => {
    expectMean(status, 0.2)
    expect(known.filter(({ metric }) => metric === "auc").map(({ value }) => value.toFixed(3))).toEqual([
      "0.820",
      "0.700",
      "0.750",
    ])
    for (const { score, metric, value } of known.slice(1)) {
      const scores = table.numbers(score)
      if (metric === "brier")
        expectMean(
          scores.map((s, j) => (s - status[j]) ** 2),
          value,
        )
      else {
        const { estimate, lower, upper } = aucInterval(scores, status)
        expect(Math.abs(estimate - value)).toBeLessThan(upper - lower)
      }
    }
  })

  it("keeps a test's rates when its mistakes follow the scores", () => {
    const calls = table.numbers("test1")
    expectMean(
      calls.filter((_, j) => status[j]),
      0.7,
    )
    expectMean(
      calls.filter((_, j) => !status[j]),
      0.1,
    )
    expect(mean(calls.filter((_, j) => !status[j] && risk[j] > 0.3))).toBeGreaterThan(0.25)
  })

  it("leaves some subjects untested", () =>
    expectMean(
      table.numbers("test2").map((call) => +(call >= 0)),
      0.3,
    ))

  it("starts a larger cohort with the subjects of a smaller one", () => {
    expect(cohort(1, 50).table.numbers("score2")).toEqual(table.numbers("score2").slice(0, 50))
    expect(cohort(2, 50).status).not.toEqual(status.slice(0, 50))
  })

  it("draws each cohort's rates from the study's statement, unless they are given", () => {
    const stated = { sensitivity: { beta: [6, 4] }, specificity: "unknown", actual: { specificity: 0.99 } }
    const world = openWorld({ prevalence: 0.2, scores: 0, tests: [stated] })
    const rates = Array.from({ length: 1000 }, (_, seed) => world.cohort(seed, 20).rates[0])
    expectMean(
      rates.map(({ sensitivity }) => sensitivity),
      0.6,
    )
    expectMean(
      rates.map(({ sensitivity }) => (sensitivity - 0.6) ** 2),
      24 / 1100,
    )
    expect(new Set(rates.map(({ specificity }) => specificity))).toEqual(new Set([0.99]))
  })

  it.each([0.0001, 0.2, 0.99])("reaches the extremes at a prevalence of %d", (prevalence) => {
    const extremes = openWorld({ prevalence, scores: [{ auc: 0.99 }, { auc: 0.5 }], tests }).known
    expect([extremes[2].value, extremes[4].value]).toEqual([expect.closeTo(0.99, 3), expect.closeTo(0.5, 2)])
  })

  it.each([
    [{ risk: { ceiling: 0.1 } }, /risk: A risk from 0 to 0.1 cannot give/],
    [{ risk: { ceiling: 0.3 }, auc: 0.95 }, /auc: .*cannot reach/],
    [{ auc: 0.7, scores: [{ auc: 0.8 }] }, /scores\[0\].auc: No score can beat/],
    [{ scores: [{ name: "ID" }] }, /scores\[0\].name/],
    [{ tests: [{ sensitivity: "unknown", specificity: 1 }] }, /tests\[0\].sensitivity: .*true value/],
    [{ tests: [{ sensitivity: 0.3, specificity: 0.6 }] }, /no better than chance/],
    [{ prevalance: 0.1 }, /prevalance: .*prevalence/],
    [{ version: 2 }, /format 2/],
  ])("refuses %j", async (change, message) => {
    await expect(here(simulateCohort({ prevalence: 0.2, tests, ...change }))).rejects.toThrow(message)
  })
})

describe("a simulation", () => {
  it("sums up as a hand calculation does, with failures counted", () => {
    const replicate = (estimate, lower, upper, score, clear) => ({
      figures: [{ corrected: { estimate, lower, upper }, naive: { estimate: Number.NaN } }],
      winners: { corrected: { score, clear } },
    })
    const { failed, performance, verdicts } = summariseScenario(
      [
        replicate(0.3, 0.25, 0.35, "a", false),
        replicate(0.2, 0.1, 0.4, "b", true),
        { failure: "No.", figures: [] },
      ],
      [{ score: "", metric: "prevalence", value: 0.2 }],
      ["a"],
    )
    expect(failed).toBe(1)
    expect(performance[0]).toMatchObject({
      answered: 2,
      bias: expect.closeTo(0.05, 10),
      rmse: expect.closeTo(Math.sqrt(0.005), 10),
      coverage: 0.5,
      width: expect.closeTo(0.2, 10),
    })
    expect(performance[1].answered).toBe(0)
    expect(verdicts[0]).toMatchObject({ rankedFirst: 1 / 3, clearlyFirst: 0, clearlyWrong: 1 / 3 })
  })

  it("counts chains that do not converge", async () => {
    const world = { prevalence: 0.2, subjects: 50, tests, sampler: { chains: 1, maxDraws: 10 } }
    const { scenarios, replicates } = await here(simulateStudy(world, { verified: [0, 10], replicates: 2 }))
    expect(scenarios.map(({ failed }) => failed)).toEqual([2, 2])
    expect(replicates[0].failure).toMatch(/^Not converged/)
  })

  it("counts verified statuses that contradict a rate stated as exact", async () => {
    const overstated = [{ sensitivity: 0.7, specificity: 1, actual: { specificity: 0.6 } }]
    const world = { prevalence: 0.2, subjects: 60, scores: 0, tests: overstated }
    const { scenarios, replicates } = await here(simulateStudy(world, { verified: [0, 60], replicates: 1 }))
    expect(scenarios.map(({ failed }) => failed)).toEqual([0, 1])
    expect(replicates[1].failure).toMatch(/^Refused.*zero probability/)
  })

  it("refuses a study that evaluate would refuse", async () => {
    const unknown = [{ sensitivity: "unknown", specificity: "unknown", actual: tests[0] }]
    const simulation = simulateStudy({ prevalence: 0.2, subjects: 100, tests: unknown })
    await expect(here(simulation)).rejects.toThrow(/cannot be identified/)
  })

  it("opens a stored shard of format 1", async () => {
    const shard = fileURLToPath(new URL("fixtures/simulation-v1.shard", import.meta.url))
    const { grid, scenarios } = await here(mergeSimulation([shard]))
    expect(grid).toEqual({ subjects: [100], verified: [0], replicates: 2, seed: 1 })
    expect(scenarios[0].performance[0]).toMatchObject({ metric: "prevalence", truth: 0.2, answered: 2 })
  })
})
