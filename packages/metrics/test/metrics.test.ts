import { expit, stream, sum } from "@cupel/numerics"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import * as metrics from "../src/index.ts"

const twentieths = (min, max) => fc.integer({ min, max }).map((k) => k / 20)
const subject = fc.record({ s: twentieths(0, 20), g: twentieths(1, 19), w: twentieths(1, 60) })
const holds = (check, maxLength = 30) => {
  const property = fc.property(fc.array(subject, { minLength: 2, maxLength }), (rows) =>
    check(...["s", "g", "w"].map((key) => rows.map((row) => row[key]))),
  )
  fc.assert(property, { seed: 1, numRuns: 60 })
}

/** The mean of `figure` over every way to draw 0/1 statuses with these probabilities. */
const overDraws = (probabilities, figure) => {
  let total = 0
  for (let bits = 0; bits < 1 << probabilities.length; bits++) {
    const statuses = probabilities.map((_, j) => (bits >> j) & 1)
    total += probabilities.reduce((chance, p, j) => chance * (statuses[j] ? p : 1 - p), 1) * figure(statuses)
  }
  return total
}

describe("accuracy", () => {
  it("matches a hand calculation", () => {
    const levels = metrics.tally([0.2, 0.9], [0.25, 1])
    expect(metrics.brier(levels)).toBeCloseTo((0.25 * 0.64 + 0.75 * 0.04 + 0.01) / 2, 12)
    expect(metrics.bias(levels)).toBeCloseTo(-0.075, 12)
    expect(metrics.rmseDebiased(levels)).toBeCloseTo(Math.sqrt(0.1 - 0.075 * 0.075), 12)
    const logs = 0.25 * Math.log(0.2) + 0.75 * Math.log(0.8) + Math.log(0.9)
    expect(metrics.logLoss(levels)).toBeCloseTo(-logs / 2, 12)
  })

  it("keeps subjects who score exactly 0 or 1", () => {
    const levels = metrics.tally([0, 1, 0, 1, 0, 1], [1, 0, 0, 1, 0, 1])
    expect(metrics.logLoss(levels)).toBeCloseTo(-Math.log(1e-6) / 3, 5)
    expect(metrics.calibrationSlope(levels)).toBeCloseTo(Math.log(2) / Math.log(999_999), 9)
    expect(metrics.calibrationIntercept(levels)).toBeCloseTo(0, 6)
  })

  it("takes a weight of 2 as a subject counted twice", () => {
    const weighted = metrics.tally([0.1, 0.4, 0.5, 0.8], [0, 1, 0, 1], [2, 1, 1, 2])
    const repeated = metrics.tally([0.1, 0.1, 0.4, 0.5, 0.8, 0.8], [0, 0, 1, 0, 1, 1])
    const { brier, logLoss, auc, averagePrecision, calibrationSlope } = metrics
    for (const measure of [brier, logLoss, auc, averagePrecision, calibrationSlope]) {
      expect(measure(weighted)).toBeCloseTo(measure(repeated), 9)
    }
  })

  it("refuses missing values, uneven lengths and scores that are not risks", () => {
    expect(() => metrics.auc([0.1, Number.NaN], [0, 1])).toThrow("scores[1] is NaN")
    expect(() => metrics.auc([0.1, 0.2], [0, null])).toThrow("statuses[1] is null")
    expect(() => metrics.auc([0.1, 0.2], [0])).toThrow("2 scores but 1 statuses")
    expect(() => metrics.auc([0.1, 0.2], [0, 1], [1, -1])).toThrow("negative")
    expect(() => metrics.brier([10, 20], [0, 1])).toThrow("from 0 to 1")
  })
})

describe("discrimination", () => {
  it("is the weighted share of ordered pairs of different subjects", () =>
    holds((s, g, w) => {
      const overPairs = (credit) =>
        sum(
          s.flatMap((_, i) =>
            s.map((_, j) => (i === j ? 0 : w[i] * g[i] * w[j] * (1 - g[j]) * credit(i, j))),
          ),
        )
      const expected = overPairs((i, j) => (1 + Math.sign(s[i] - s[j])) / 2) / overPairs(() => 1)
      expect(metrics.auc(s, g, w)).toBeCloseTo(expected, 10)
    }))

  it("averages precision over the statuses that probabilities stand for", () =>
    holds((s, g, w) => {
      const above = (i, values) => sum(values.filter((_, j) => s[j] >= s[i]))
      const precisionSum = (y) => {
        const cases = y.map((status, j) => status * w[j])
        return sum(cases.map((mass, i) => (mass * above(i, cases)) / above(i, w)))
      }
      const expected = overDraws(g, precisionSum) / sum(g.map((p, j) => p * w[j]))
      expect(metrics.averagePrecision(s, g, w)).toBeCloseTo(expected, 10)
    }, 6))

  it("moves through a tie in one step, for half credit", () => {
    const levels = metrics.tally([1, 2, 2, 3], [0, 0, 1, 1])
    expect(metrics.auc(levels)).toBe(0.875)
    expect(metrics.rocCurve(levels).flatMap(Object.values)).toEqual([
      Infinity,
      0,
      0,
      3,
      0,
      0.5,
      2,
      0.5,
      1,
      1,
      1,
      1,
    ])
  })

  it("fixes the direction, and is undefined with one class", () => {
    expect(metrics.auc([1, 2, 3], [1, 0, 0])).toBe(0)
    expect(metrics.auc([1, 2, 3], [0, 0, 0])).toBeNaN()
    expect(metrics.aucInterval([1, 2, 3], [1, 1, 1]).lower).toBeNaN()
    expect(metrics.rocCurve([1, 2, 3], [0, 0, 0])).toEqual([])
  })

  it("gives DeLong's variance by hand", () => {
    // The cases' placements are 1/2, 1 and 1; the controls' are 1 and 2/3.
    const [scores, statuses] = [
      [1, 2, 3, 4, 5],
      [0, 1, 0, 1, 1],
    ]
    expect(metrics.aucInterval(scores, statuses).standardError).toBeCloseTo(Math.sqrt(1 / 36 + 1 / 36), 12)
    expect(metrics.aucDifference(scores, scores, statuses)).toMatchObject({ estimate: 0, pValue: 1 })
  })

  it("handles 200,000 subjects, and thins their curve", () => {
    const rng = stream("large")
    const scores = Float64Array.from({ length: 200_000 }, () => rng.uniform())
    const statuses = scores.map((risk) => +(rng.uniform() < risk))
    const { estimate, standardError } = metrics.aucInterval(scores, statuses)
    expect(Math.abs(estimate - 5 / 6)).toBeLessThan(4 * standardError)
    const curve = metrics.thinnedRocCurve(metrics.perfectlyCalibrated(scores, statuses), 100)
    expect(curve.length).toBeGreaterThan(90)
    expect(curve.length).toBeLessThanOrEqual(100)
    for (const { threshold, truePositiveRate } of curve.slice(1)) {
      expect(truePositiveRate).toBeCloseTo(1 - threshold * threshold, 2)
    }
  })
})

describe("calibration", () => {
  it("recovers the line that made the probabilities", () => {
    const logits = Array.from({ length: 50 }, (_, i) => i / 2 - 12)
    const fit = (measure, line) => measure(logits.map(expit), logits.map(line).map(expit))
    expect(fit(metrics.calibrationSlope, (z) => 0.3 * z - 6)).toBeCloseTo(0.3, 8)
    expect(fit(metrics.calibrationSlope, (z) => -5 * z)).toBeCloseTo(-5, 7)
    expect(fit(metrics.calibrationIntercept, (z) => z - 9)).toBeCloseTo(-9, 8)
  })

  it("has no slope for a constant score or separated classes", () => {
    expect(metrics.calibrationSlope([0.3, 0.3, 0.3], [0, 1, 0])).toBeNaN()
    expect(metrics.calibrationSlope([0.1, 0.3, 0.3, 0.8], [0, 0, 1, 1])).toBeNaN()
  })

  it("gives a two-by-two table's odds ratio, with Woolf's variance", () => {
    const levels = metrics.tally([0, 0, 1, 1], [0, 1, 0, 1], [40, 10, 20, 30])
    const { estimate, influence } = metrics.fitLogOddsRatio(levels)
    expect(Math.exp(estimate)).toBeCloseTo(6, 8)
    const squares = {
      ifCase: influence.ifCase.map((x) => x * x),
      ifControl: influence.ifControl.map((x) => x * x),
    }
    expect(metrics.meanLoss(levels, squares) / 100).toBeCloseTo(1 / 40 + 1 / 10 + 1 / 20 + 1 / 30, 4)
  })

  it("keeps tied scores in one decile", () => {
    const scores = Array.from({ length: 100 }, (_, i) => Math.max(i, 34) / 100)
    const bins = metrics.deciles(scores, scores)
    expect(bins.map((bin) => bin.n)).toEqual([35, 5, 10, 10, 10, 10, 10, 10])
  })

  it("takes Hosmer and Lemeshow's groups from fixed intervals", () => {
    const { statistic, degrees, pValue } = metrics.hosmerLemeshow(
      [0, 0.1, 0.1, 0.5, 0.8, 1],
      [0, 0, 1, 1, 1, 1],
    )
    expect(statistic).toBeCloseTo((2 * 0.16) / 0.09 + 1 + 0.25, 10)
    expect(degrees).toBe(3)
    expect(pValue).toBeCloseTo(0.1866, 3)
  })

  it("recalibrates by the max-min formula of isotonic regression", () =>
    holds((s, g, w) => {
      const levels = metrics.tally(s, g, w)
      const between = (i, j) => {
        const [cases, controls] = [
          sum(levels.cases.subarray(i, j + 1)),
          sum(levels.controls.subarray(i, j + 1)),
        ]
        return cases / (cases + controls)
      }
      const all = [...levels.scores.keys()]
      for (const k of all) {
        const lowest = (i) => Math.min(...all.slice(k).map((j) => between(i, j)))
        expect(metrics.recalibrated(levels)[k]).toBeCloseTo(Math.max(...all.slice(0, k + 1).map(lowest)), 10)
      }
    }))
})

it("counts a score equal to the threshold as positive, at both ends too", () => {
  const [none, fifth, all] = metrics.decisionCurve([0, 0.2, 1], [0, 0.2, 0.2, 0.7, 1], [1, 0, 1, 0, 1])
  expect(none).toMatchObject({ sensitivity: 1, specificity: 0, negativePredictiveValue: Number.NaN })
  expect(fifth.netBenefit).toBeCloseTo(0.4 - 0.4 / 4, 12)
  expect(fifth.netBenefitTreatAll).toBeCloseTo(0.6 - 0.4 / 4, 12)
  expect(fifth.sensitivity).toBeCloseTo(2 / 3, 12)
  expect(all).toMatchObject({ specificity: 1, positivePredictiveValue: 1, netBenefit: Number.NaN })
})
