import { rowsOf, stream } from "@cupel/numerics"
import fc from "fast-check"
import { expect, it } from "vitest"
import { eigenvectors, multiply, scatter, times, transpose } from "../src/matrices.ts"

const rng = stream("matrices")
const random = (length) => Float64Array.from({ length }, () => rng.normal())
const side = fc.integer({ min: 1, max: 21 })

it("multiplies and transposes matrices of any shape", () =>
  fc.assert(
    fc.property(side, side, side, (rows, inner, columns) => {
      const [left, right] = [random(rows * inner), random(inner * columns)]
      const product = multiply(left, right, inner)
      const flipped = transpose(product, columns)
      expect(product.length).toBe(rows * columns)
      for (let at = 0; at < product.length; at++) {
        const [i, j] = [Math.floor(at / columns), at % columns]
        let expected = 0
        for (let k = 0; k < inner; k++) expected += left[i * inner + k] * right[k * columns + j]
        expect(product[at]).toBeCloseTo(expected, 12)
        expect(flipped[j * rows + i]).toBe(product[at])
      }
    }),
    { seed: 1, numRuns: 30 },
  ))

it("makes room for a larger matrix than any before", () => {
  const ones = new Float64Array(100_000).fill(1)
  expect(multiply(ones, ones, ones.length)).toEqual(Float64Array.of(100_000))
})

it("sums squares and products about the mean", () => {
  // The rows less their mean (2, 5) are (−1, −3), (0, 0) and (1, 3).
  for (const [at, value] of scatter(Float64Array.of(1, 2, 2, 5, 3, 8), 2).entries())
    expect(value).toBeCloseTo([2, 6, 6, 18][at], 12)
})

it("finds eigenvectors, largest eigenvalue first", () => {
  const matrix = Float64Array.of(2, 1, 0, 1, 2, 0, 0, 0, 5)
  for (const [k, vector] of rowsOf(eigenvectors(matrix, 3), 3).entries()) {
    expect(Math.hypot(...vector)).toBeCloseTo(1, 9)
    for (const [i, value] of times(matrix, vector).entries())
      expect(value).toBeCloseTo([5, 3, 1][k] * vector[i], 9)
  }
})
