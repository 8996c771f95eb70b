import { stream, sum } from "@cupel/numerics"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { designVerification } from "../src/plan/design.ts"

const design = (candidates, budget, seed = 1) => designVerification(candidates, budget, stream(seed))
const close = (values) => values.map((value) => expect.closeTo(value, 10))

describe("a verification design", () => {
  // The worths are 0.002, 0.3 + 0.01 + 0.002, 0.5 + 0.05 + 0.002 and 0.1 + 0.002, which sum to 0.968.
  const posterior = Float64Array.of(0, 0.1, 0.5, 1)

  it("matches a hand calculation", () => {
    const shares = [0.002, 0.312, 0.552, 0.102].map((worth) => ((2 / 3) * worth) / 0.968 + 1 / 3 / 4)
    expect([...design({ posterior }, 1).probability]).toEqual(close(shares))
  })

  it("shares out what a capped subject cannot use", () => {
    // Each claim is the worth and half the mean worth, 0.121. The two smallest sum to 0.346.
    const expected = [0.123 / 0.346, 1, 1, 0.223 / 0.346]
    expect([...design({ posterior }, 3).probability]).toEqual(close(expected))
  })

  it("gives those of whom the model is sure a third of a random sample's chance", () => {
    const sure = new Float64Array(1000).fill(0.5, 0, 500)
    expect(Math.min(...design({ posterior: sure }, 90).probability)).toBeGreaterThan(0.03)
  })

  it("favours subjects who stand for more people", () => {
    const candidates = { posterior: new Float64Array(3).fill(0.3), weight: Float64Array.of(1, 2, 5) }
    expect([...design(candidates, 1).probability]).toEqual(close([1 / 8, 2 / 8, 5 / 8]))
  })

  it("chooses exactly the budget, or everyone, and gives everyone a chance", () => {
    const chance = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }))
    fc.assert(
      fc.property(
        fc.array(chance, { minLength: 1, maxLength: 80 }),
        fc.integer({ min: 1, max: 90 }),
        (p, budget) => {
          const { probability, selected } = design({ posterior: Float64Array.from(p) }, budget)
          expect(sum(selected)).toBe(Math.min(budget, p.length))
          expect(sum(probability)).toBeCloseTo(sum(selected), 8)
          expect(probability.every((value) => value > 0 && value <= 1)).toBe(true)
        },
      ),
      { seed: 1 },
    )
  })

  const REPEATS = 3000
  const spread = new Float64Array(30).map((_, j) => (j * j) / 900)

  /** Inverse probability weights must average to 1 for every subject. */
  const expectFair = (weightsOf) => {
    const all = Array.from({ length: REPEATS }, (_, seed) => weightsOf(seed))
    for (const j of spread.keys()) {
      const weights = all.map((row) => row[j])
      const error = Math.sqrt(sum(weights.map((weight) => (weight - 1) ** 2))) / REPEATS
      expect(Math.abs(sum(weights) / REPEATS - 1)).toBeLessThanOrEqual(4 * error)
    }
  }

  it("chooses each subject with the stated chance", () => {
    expectFair((seed) => {
      const { probability, selected } = design({ posterior: spread }, 12, seed)
      return probability.map((chance, j) => selected[j] / chance)
    })
  })

  it("tops up an earlier round, choosing nobody twice", () => {
    expectFair((seed) => {
      const first = design({ posterior: spread }, 8, seed)
      const earlier = { verified: first.selected, probability: first.probability }
      const second = design({ posterior: spread.toReversed(), earlier }, 6, seed + REPEATS)
      expect(sum(second.selected.filter((_, j) => !first.selected[j]))).toBe(6)
      return second.probability.map((chance, j) => (first.selected[j] + second.selected[j]) / chance)
    })
  })
})
