import * as metrics from "@cupel/metrics"
import { mean, quantileSorted, stream, sum, variance } from "@cupel/numerics"
import { definePlugin } from "@cupel/plugin"
import { describe, expect, it } from "vitest"
import { builtInMeasures } from "../src/assess/measures.ts"
import { openPosterior, prepareHeadline } from "../src/index.ts"
import { assessed, madeColumns, perfectTest } from "./assessed.ts"

const columns = madeColumns(900)
const where = (values, keep) => values.filter((_, j) => keep(j))
const width = ({ lower, upper }) => upper - lower

/** A 2.5% quantile of 1,000 draws has a standard error of 0.085 standard deviations. */
const expectSameInterval = (actual, expected, deviations = 0.4) => {
  const tolerance = (deviations * width(expected)) / 3.92
  expect(Math.abs(actual.lower - expected.lower)).toBeLessThan(tolerance)
  expect(Math.abs(actual.upper - expected.upper)).toBeLessThan(tolerance)
}

describe("with a perfect test", async () => {
  const keys = { scores: ["coarse", "good", "partial"], tests: perfectTest("truth"), covariates: ["site"] }
  const found = await assessed(columns, { ...keys, strata: ["site"], thresholds: [0.25] })

  it("gives the plug-in values, against the truth and the test alike", () => {
    const [scores, statuses] = [columns.coarse, columns.truth].map((all) => where(all, (j) => j % 2 === 1))
    const flagged = where(statuses, (j) => scores[j] >= 0.25)
    for (const target of ["truth", "test"]) {
      const figure = (score, metric) => found.figure(score, metric, { stratum: "site=1", target })
      expect(figure("coarse", "brier").estimate).toBeCloseTo(
        mean(scores.map((s, j) => (s - statuses[j]) ** 2)),
        12,
      )
      expect(figure("coarse", "ppv[0.25]").estimate).toBeCloseTo(mean(flagged), 12)
      expect(figure("", "prevalence").estimate).toBeCloseTo(mean(statuses), 12)
      expect(figure("", "brier").estimate).toBeCloseTo(mean(statuses) * (1 - mean(statuses)), 12)
      expect(figure("partial", "auc").n).toBe(300)
    }
  })

  it("agrees with DeLong's intervals, and pairs scores on the subjects they share", () => {
    expectSameInterval(found.figure("good", "auc"), metrics.aucInterval(columns.good, columns.truth))
    const shared = [columns.good, columns.partial, columns.truth].map((all) => where(all, (j) => j % 3 > 0))
    const expected = metrics.aucDifference(...shared)
    const difference = found.difference("good", "partial", "auc")
    expect(difference.n).toBe(600)
    expect(difference.estimate).toBeCloseTo(expected.estimate, 12)
    expectSameInterval(difference, expected)
  })

  it("ranks the calibrated score first, as the headline does", () => {
    const { scores } = found.ranking()
    expect(scores[0]).toMatchObject({
      score: "good",
      clearlyBeats: ["coarse", "partial"],
      probabilityBest: 1,
    })
    const { study, cohort, registry } = found.input
    const headline = prepareHeadline(study, cohort, registry)(Float64Array.from(columns.truth))
    expect(headline.scores.map(({ score, value }) => [score, value])).toEqual(
      scores.map((s) => [s.score, s.estimate]),
    )
    expect(headline.prevalence).toBeCloseTo(mean(columns.truth), 12)
  })

  it("gives the odds ratio of the two-by-two table, with Woolf's interval", () => {
    const count = (site, truth) =>
      where(columns.truth, (j) => j % 2 === site && columns.truth[j] === truth).length
    const cells = [count(1, 1), count(0, 0), count(1, 0), count(0, 1)]
    const centre = Math.log((cells[0] * cells[1]) / (cells[2] * cells[3]))
    const reach = 1.96 * Math.sqrt(sum(cells.map((n) => 1 / n)))
    const [{ estimate, lower, upper }] = found.oddsRatios
    expect(Math.log(estimate)).toBeCloseTo(centre, 8)
    expectSameInterval(
      { lower: Math.log(lower), upper: Math.log(upper) },
      { lower: centre - reach, upper: centre + reach },
    )
  })

  it("gives each decile a binomial interval", () => {
    const { deciles } = found.curves.find(({ score }) => score === "good")
    const { estimate, n } = deciles[6]
    const reach = 1.96 * Math.sqrt((estimate * (1 - estimate)) / n)
    expectSameInterval(deciles[6], { lower: estimate - reach, upper: estimate + reach })
    expect(deciles.map((bin) => bin.n)).toEqual(new Array(10).fill(90))
  })
})

it("agrees with drawing statuses and weights one resample at a time", async () => {
  const tests = [{ result: "result", sensitivity: { beta: [35, 15] }, specificity: 1 }]
  const found = await assessed(columns, { tests })
  const posterior = openPosterior(found.input.fitted, found.input.cohort, found.input.registry)
  const rng = stream("brute force")
  const [risk, affected] = [new Float64Array(900), new Float64Array(900)]
  const tallies = Array.from({ length: 1200 }, (_, d) => {
    posterior.at(d % posterior.draws, risk, affected)
    const statuses = affected.map((p) => +(rng.uniform() < p))
    return metrics.tally(
      columns.good,
      statuses,
      statuses.map(() => rng.exponential()),
    )
  })
  const { bias, brier, auc, calibrationSlope } = metrics
  for (const [metric, measure] of Object.entries({ bias, brier, auc, calibration_slope: calibrationSlope })) {
    const values = Float64Array.from(tallies, (tally) => measure(tally)).sort()
    const figure = found.figure("good", metric)
    expect(Math.abs(figure.estimate - mean(values)), metric).toBeLessThan(0.25 * Math.sqrt(variance(values)))
    expectSameInterval(
      figure,
      { lower: quantileSorted(values, 0.025), upper: quantileSorted(values, 0.975) },
      0.6,
    )
  }
})

describe("the kernel and a measure's own compute", () => {
  const exact = ["bias", "rmse_debiased", "brier", "log_loss", "auc", "average_precision"]
  const plain = builtInMeasures.map(({ fromSums, ...measure }) => ({
    ...measure,
    name: `plain_${measure.name}`,
  }))
  const plugins = [definePlugin({ name: "plain", measures: plain })]
  const rng = stream("design")
  const more = {
    ...columns,
    // One tie is too large for a chunk of the kernel.
    good: columns.good.map((score) => Math.max(score, 0.2)),
    weight: columns.site.map(() => 0.2 + rng.exponential()),
    family: columns.site.map((_, j) => j >> 2),
    chance: columns.site.map(() => 0.25),
    checked: columns.truth.map((truth, j) => (j % 4 === 0 ? truth : Number.NaN)),
  }

  it.each([
    ["drawn statuses", "checked"],
    ["stand-ins", { column: "checked", probability: "chance" }],
  ])("give the same intervals for %s", async (_, verified) => {
    const measures = [...exact.map((name) => `plain_${name}`), { name: "plain_npv", threshold: 0.4 }]
    const keys = {
      scores: ["good"],
      weight: "weight",
      cluster: "family",
      verified,
      thresholds: [0.4],
      measures,
    }
    const found = await assessed(more, keys, { plugins })
    for (const metric of [...exact, "npv[0.4]"]) {
      const [fast, slow] = [found.figure("good", metric), found.figure("good", `plain_${metric}`)]
      for (const end of ["estimate", "lower", "upper"]) expect(fast[end], metric).toBeCloseTo(slow[end], 5)
    }
  })
})

it("gains no precision from copies of a subject that share a cluster", async () => {
  const few = { ...madeColumns(200), family: Array.from({ length: 200 }, (_, j) => j) }
  const copies = Object.fromEntries(
    Object.entries(few).map(([name, all]) => [name, [all, all, all, all].flat()]),
  )
  const keys = { tests: perfectTest("truth") }
  const [once, clustered] = [
    await assessed(few, keys),
    await assessed(copies, { ...keys, cluster: "family" }),
  ]
  expectSameInterval(clustered.figure("good", "brier"), once.figure("good", "brier"), 0.5)
})

it("gives a mean over few clusters Student's interval, and resamples a lone cluster by subject", async () => {
  const centre = columns.site.map((_, j) => j % 10)
  const keys = { scores: [], tests: perfectTest("truth"), cluster: "centre", strata: ["group"] }
  const found = await assessed({ ...columns, centre, group: centre }, keys)
  const means = [...new Set(centre)].map((c) => mean(where(columns.truth, (j) => centre[j] === c)))
  const about = (middle, reach) => ({ lower: middle - reach, upper: middle + reach })
  expectSameInterval(
    found.figure("", "prevalence"),
    about(mean(means), 2.262 * Math.sqrt(variance(means) / 10)),
  )
  const binomial = about(means[3], 1.96 * Math.sqrt((means[3] * (1 - means[3])) / 90))
  expectSameInterval(found.figure("", "prevalence", { stratum: "group=3" }), binomial)
})

describe("verified subjects", () => {
  const wrong = [{ result: "result", sensitivity: 0.98, specificity: 1 }]
  const verify = (chance, chosen) =>
    assessed(
      {
        ...columns,
        chance: columns.truth.map(() => chance),
        checked: columns.truth.map((truth, j) => (chosen(j) ? truth : Number.NaN)),
      },
      { tests: wrong, verified: { column: "checked", probability: "chance" } },
      { extent: "headline" },
    )

  it("give the truth's own figures when everyone is verified", async () => {
    const found = await verify(1, () => true)
    expect(found.designCorrected).toBe(true)
    expect(found.figure("good", "auc").estimate).toBeCloseTo(metrics.auc(columns.good, columns.truth), 12)
    expect([...found.subjects.posterior]).toEqual(columns.truth)
    expect(found.measures.map(({ metric }) => metric)).toEqual(["brier", "auc"])
  })

  it("undo a wrong model, on average over the samples that the design could draw", async () => {
    const samples = await Promise.all([0, 1, 2, 3].map((k) => verify(0.25, (j) => j % 4 === k)))
    const average = (score, metric) => mean(samples.map((found) => found.figure(score, metric).estimate))
    expect(mean(columns.truth) - mean(columns.result)).toBeGreaterThan(0.07)
    expect(average("", "prevalence")).toBeCloseTo(mean(columns.truth), 2)
    expect(average("good", "brier")).toBeCloseTo(metrics.brier(columns.good, columns.truth), 2)
  })
})

it("judges a score for one subtype among those who did not test positive for another", async () => {
  const tests = ["first", "second"].map((name) => ({ ...perfectTest(name)[0], detects: `type_${name}` }))
  const found = await assessed(columns, {
    tests,
    scores: ["coarse", { column: "good", predicts: "type_first" }],
  })
  const [scores, statuses] = [columns.good, columns.first].map((all) => where(all, (j) => !columns.second[j]))
  for (const target of ["truth", "test", "type_first"]) {
    const { estimate, n } = found.figure("good", "auc", { target })
    expect(estimate).toBeCloseTo(metrics.auc(scores, statuses), 12)
    expect(n).toBe(scores.length)
  }
  expect(found.figure("good", "auc", { target: "type_second" })).toBeUndefined()
  expect(found.ranking().scores.map(({ score }) => score)).toEqual(["coarse"])
  expect(found.ranking({ target: "type_first" }).scores).toHaveLength(2)
  expect([...found.subjects.subtypes[1].posterior]).toEqual(columns.second)
})

describe("awkward data", () => {
  it("gives a reason for each undefined cell, and reports the rest", async () => {
    const odd = { ...madeColumns(60), flat: new Array(60).fill(0.3) }
    const keys = { scores: ["good", "flat"], tests: perfectTest("truth"), strata: ["group"] }
    const found = await assessed({ ...odd, group: odd.truth }, keys)
    const healthy = { stratum: "group=0" }
    expect(found.figure("good", "auc", healthy)).toMatchObject({ estimate: Number.NaN, lower: Number.NaN })
    expect(found.figure("good", "auc", healthy).note).toMatch(/both affected and unaffected/)
    expect(found.figure("good", "brier", healthy).estimate).toBeGreaterThan(0)
    expect(found.figure("", "prevalence", healthy).upper).toBeGreaterThan(0.03)
    expect(found.figure("flat", "auc").estimate).toBe(0.5)
    expect(found.figure("flat", "calibration_slope").note).toMatch(/varies/)
    for (const row of [...found.metrics, ...found.differences]) {
      expect(
        Number.isNaN(row.estimate) ? !!row.note : row.lower <= row.estimate && row.estimate <= row.upper,
      ).toBe(true)
    }
  })

  it("splits the chance of being best between identical scores", async () => {
    const ten = madeColumns(10)
    const { scores } = (await assessed({ ...ten, copy: ten.good }, { scores: ["good", "copy"] })).ranking()
    expect(scores.map((s) => [s.probabilityBest, s.clearlyBeats])).toEqual([
      [0.5, []],
      [0.5, []],
    ])
  })

  it("gives just the prevalence when there are no scores", async () => {
    const found = await assessed(columns, { scores: [] })
    expect(found.figure("", "prevalence").estimate).toBeCloseTo(mean(columns.result) / 0.7, 2)
    expect([found.rankings, found.differences, found.curves]).toEqual([[], [], []])
  })
})

describe("an outside measure", () => {
  const using = (compute, keys = { measures: ["mine"] }) => {
    const measures = [{ name: "mine", description: "", better: "higher", compute }]
    return assessed(madeColumns(40), keys, { plugins: [definePlugin({ name: "extras", measures })] })
  }

  it("can rank the scores", async () => {
    const found = await using((scores) => new Set(scores).size, { rankBy: "mine" })
    expect(found.ranking()).toMatchObject({ metric: "mine", scores: [{ score: "good", estimate: 40 }, {}] })
  })

  it("is averaged over drawn statuses if it is not linear in them", async () => {
    const found = await using((s, g, w) => sum(w.map((weight, j) => weight * (s[j] - g[j]) ** 2)))
    const [mine, brier] = [found.figure("good", "mine"), found.figure("good", "brier")]
    expect(Math.abs(mine.estimate - brier.estimate)).toBeLessThan((0.1 * width(brier)) / 3.92)
  })

  it.each([
    [() => JSON.parse("{"), "threw"],
    [() => "0.5", 'returned "0.5"'],
    [async () => 1, "returned a promise"],
    [() => Number.NaN, "returned NaN"],
  ])("is named when it misbehaves", async (compute, how) => {
    await expect(using(compute)).rejects.toThrow(new RegExp(`^Plugin "extras" .*"mine".* ${how}`))
  })
})
