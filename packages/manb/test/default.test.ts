import { expit, mean, stream } from "@cupel/numerics"
import { expect, it } from "vitest"
import { pairSums, stratifiedFolds, train } from "../src/index.ts"

const genotypes = (rng, subjects, frequency = 0.35) =>
  Array.from({ length: subjects }, () => (rng.uniform() < frequency) + (rng.uniform() < frequency))

/** Trains on one draw of the outcomes, and gives the expected log loss, on a fresh one, above that of the true risks. */
const regret = (rng, codes, risks, options = {}) => {
  const labels = risks.map((risk) => +(rng.uniform() < risk))
  const trained = train(
    codes.map((own) => ({ kind: "genotype", levels: 3, codes: own })),
    labels,
    options,
  )
  const p = trained.predict(codes)
  const excess = risks.map(
    (risk, j) => risk * Math.log(risk / p[2 * j + 1]) + (1 - risk) * Math.log((1 - risk) / p[2 * j]),
  )
  return { ...trained, p, regret: mean(excess) }
}

// Estimating k known parameters from n subjects costs about χ²ₖ / 2n in log loss. Each bound is a far tail of that.

it("counts ten copies of a variant once, where the classic model counts them ten times", () => {
  const rng = stream(1)
  const causal = genotypes(rng, 2000)
  const codes = [...Array(10).fill(causal), ...Array.from({ length: 50 }, () => genotypes(rng, 2000))]
  const risks = causal.map((copies) => expit(copies - 1))
  expect(regret(rng, codes, risks).regret).toBeLessThan(20 / 4000)
  expect(regret(rng, codes, risks, { classic: true }).regret).toBeGreaterThan(0.3)
})

it("predicts next to nothing from noise", () => {
  const rng = stream(2)
  const codes = Array.from({ length: 500 }, () => genotypes(rng, 800))
  expect(regret(rng, codes, Array(800).fill(0.3)).regret).toBeLessThan(15 / 1600)
})

it("estimates how many variants matter", () => {
  const rng = stream(3)
  const codes = Array.from({ length: 400 }, () => genotypes(rng, 4000))
  const risks = codes[0].map((_, j) =>
    expit(codes.slice(0, 12).reduce((total, own) => total + 0.5 * (own[j] - 0.7), 0)),
  )
  const { model, features } = regret(rng, codes, risks)
  expect([...features.filter((_, i) => model.arcLogOdds[i] > 2)]).toEqual([...Array(12).keys()])
  expect(model.expected).toBeLessThan(24)
})

it("follows a recessive effect", () => {
  const rng = stream(4)
  const codes = Array.from({ length: 20 }, () => genotypes(rng, 4000))
  expect(
    regret(
      rng,
      codes,
      codes[0].map((copies) => (copies === 2 ? 0.7 : 0.2)),
    ).regret,
  ).toBeLessThan(30 / 8000)
})

it("does not overstate a rare, strong variant of an uncommon condition", () => {
  const rng = stream(5)
  const codes = [genotypes(rng, 20_000, 0.005), ...Array.from({ length: 5 }, () => genotypes(rng, 20_000))]
  const risks = codes[0].map((copies, j) => expit(-3.5 + 2.5 * copies + 0.5 * codes[1][j]))
  const { p } = regret(rng, codes, risks)
  const carriers = [...risks.keys()].filter((j) => codes[0][j] === 1)
  // 200 carriers give their risk a standard error of 0.034.
  expect(Math.abs(mean(carriers.map((j) => p[2 * j + 1] - risks[j])))).toBeLessThan(0.12)
})

it("sums products as a plain loop does, from codes and from packed levels", () => {
  const rng = stream(6)
  const groups = Int32Array.from({ length: 2051 }, () => rng.integer(4) - 1)
  const terms = Array.from({ length: 7 }, () => ({
    values: Int16Array.of(2047, -2047, 5, -300),
    codes: groups.map(() => rng.integer(4)),
  }))
  const pack = (codes) =>
    Uint8Array.from({ length: 513 }, (_, at) =>
      codes.subarray(4 * at, 4 * at + 4).reduceRight((byte, code) => 4 * byte + code, 0),
    )
  const expected = terms.flatMap((a, i) =>
    terms
      .slice(0, i + 1)
      .map((b) =>
        groups.reduce(
          (total, group, j) => total + (group < 0 ? 0 : a.values[a.codes[j]] * b.values[b.codes[j]]),
          0,
        ),
      ),
  )
  const mixed = terms.map((term, i) => (i % 2 ? { values: term.values, packed: pack(term.codes) } : term))
  for (const first of terms.keys())
    expect([...pairSums(mixed, groups, first)]).toEqual(expected.slice((first * (first + 1)) / 2))
})

it("deals the same folds whatever the order of the subjects", () => {
  const keys = Array.from({ length: 53 }, (_, j) => `id${j}`)
  const labels = keys.map((_, j) => +(j % 4 === 0))
  expect(stratifiedFolds(keys.toReversed(), labels.toReversed(), 2, 5, 1).reverse()).toEqual(
    stratifiedFolds(keys, labels, 2, 5, 1),
  )
  expect(stratifiedFolds(keys, labels, 2, 5, 2)).not.toEqual(stratifiedFolds(keys, labels, 2, 5, 1))
})

it("smooths the class shares when there is nothing to learn", () => {
  const { predict } = train([{ kind: "category", levels: 2, codes: [0, 0, 0, 0] }], [0, 0, 0, 2])
  for (const [c, share] of [4 / 7, 1 / 7, 2 / 7].entries()) expect(predict([[0]])[c]).toBeCloseTo(share, 2)
})
