import { stream } from "@cupel/numerics"
import fc from "fast-check"
import { expect, it } from "vitest"
import { countColumns, grouping, naiveBayesModel, predict, train } from "../src/index.ts"

/** The probability of a sequence of values under a uniform Dirichlet prior, one value at a time. */
const sequenceProbability = (values, levels) => {
  const seen = new Array(levels).fill(1)
  return values
    .filter((value) => value >= 0)
    .reduce((product, value, i) => (product * seen[value]++) / (i + levels), 1)
}

/** The joint probability of the training rows and one more, summed over every structure, for each class of that row. */
const bruteForce = (columns, labels, classes, row, prior) => {
  const joint = Array.from({ length: classes }, (_, c) => {
    const allLabels = [...labels, c]
    let total = 0
    for (let structure = 0; structure < 1 << columns.length; structure++) {
      total += columns.reduce(
        (product, { codes, levels }, i) => {
          const values = [...codes, row[i]]
          if (!(structure & (1 << i))) return product * (1 - prior) * sequenceProbability(values, levels)
          const byClass = Array.from({ length: classes }, (_, k) =>
            values.filter((_, j) => allLabels[j] === k),
          )
          return byClass.reduce((all, own) => all * sequenceProbability(own, levels), product * prior)
        },
        sequenceProbability(allLabels, classes),
      )
    }
    return total
  })
  return joint.map((value) => value / joint.reduce((a, b) => a + b))
}

it("equals the average over all structures, for any classes and levels and with missing values", () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 2, max: 4 }),
      fc.constantFrom(0.3, 1, 20),
      (seed, features, classes, expected) => {
        const rng = stream(seed)
        const labels = Array.from({ length: 25 }, (_, j) => (j < classes ? j : rng.integer(classes)))
        const columns = Array.from({ length: features }, () => {
          const levels = 2 + rng.integer(3)
          return {
            kind: "category",
            levels,
            codes: labels.map((label) => (rng.integer(2) ? label % levels : rng.integer(levels + 1) - 1)),
          }
        })
        const row = columns.map(({ levels }) => rng.integer(levels + 1) - 1)
        const rows = row.map((code) => [code])
        const pairs = [
          [
            train(columns, labels, { classic: true, expected }).predict(rows),
            Math.min(0.5, expected / features),
          ],
          [predict(naiveBayesModel(countColumns(columns, grouping(labels, classes))), rows), 1],
        ]
        for (const [found, prior] of pairs)
          for (const [c, p] of bruteForce(columns, labels, classes, row, prior).entries())
            expect(found[c]).toBeCloseTo(p, 11)
      },
    ),
    { seed: 1, numRuns: 40 },
  )
})

it("does not underflow with 2,000 features", () => {
  const labels = Array.from({ length: 40 }, (_, j) => j % 2)
  const columns = Array.from({ length: 2000 }, () => ({ kind: "category", levels: 2, codes: labels }))
  expect([...train(columns, labels, { classic: true }).predict(columns.map(() => [0, 1]))]).toEqual([
    1, 0, 0, 1,
  ])
})
