import * as portable from "./portable.ts"
import { logBeta, logGamma, solveRising } from "./special.ts"

/** 1 / (b(0) + a(1) / (b(1) + a(2) / …)), by Lentz's method. */
const continuedFraction = (a: (n: number) => number, b: (n: number) => number): number => {
  let value = b(0)
  let c = value
  let d = 0
  for (let n = 1; n < 100_000; n++) {
    const [an, bn] = [a(n), b(n)]
    d = 1 / (bn + an * d || 1e-300)
    c = bn + an / c || 1e-300
    value *= c * d
    if (!(Math.abs(c * d - 1) > 4e-16)) break
  }
  return 1 / value
}

/** The incomplete beta function's continued fraction (DLMF 8.17.22), by forward recurrence, two terms a step. */
const betaFraction = (x: number, a: number, b: number): number => {
  // The last two convergents are top / bottom and value / 1.
  let top = 0
  let bottom = 1
  let value = 1
  for (let m = 0, change = 1; m < 100_000 && change > 4e-16 * Math.abs(value); m++) {
    const odd = (-(a + m) * (a + b + m) * x) / ((a + 2 * m) * (a + 2 * m + 1))
    const even = ((m + 1) * (b - m - 1) * x) / ((a + 2 * m + 1) * (a + 2 * m + 2))
    const scale = 1 / (1 + odd * bottom + even)
    top = (value + odd * top) * scale
    bottom = (1 + odd * bottom) * scale
    const next = top + even * value * scale
    change = Math.abs(next - value)
    value = next
  }
  return value / a
}

/** A beta link asks for the same shapes once for each subject, so their normalising constant is kept. */
const lastShapes = { a: Number.NaN, b: Number.NaN, logBeta: Number.NaN }

/** P(X ≤ x) for X ~ Beta(a, b). */
export const betaCdf = (x: number, a: number, b: number): number => {
  if (x <= 0) return 0
  if (x >= 1) return 1
  if (a !== lastShapes.a || b !== lastShapes.b) Object.assign(lastShapes, { a, b, logBeta: logBeta(a, b) })
  const front = portable.exp(a * portable.log(x) + b * portable.log1p(-x) - lastShapes.logBeta)
  // The fraction converges quickly only on the near side of the mean.
  return x > (a + 1) / (a + b + 2) ? 1 - front * betaFraction(1 - x, b, a) : front * betaFraction(x, a, b)
}

export const betaQuantile = (p: number, a: number, b: number): number =>
  solveRising((x) => betaCdf(x, a, b), p, 0, 1)

/** P(X > x) for a unit-scale gamma variable. */
const gammaTail = (x: number, shape: number): number => {
  if (x <= 0) return 1
  if (x === Infinity) return 0
  const front = portable.exp(shape * portable.log(x) - x - logGamma(shape))
  if (x > shape + 1) {
    return (
      front *
      continuedFraction(
        (n) => n * (shape - n),
        (n) => x + 2 * n + 1 - shape,
      )
    )
  }
  let sum = 0
  for (let n = 1, term = 1 / shape; term > sum * 1e-17; term *= x / (shape + n++)) sum += term
  return 1 - front * sum
}

/** P(X > x) for a chi-squared variable. */
export const chiSquaredTail = (x: number, degrees: number): number => gammaTail(x / 2, degrees / 2)

export const normalCdf = (z: number): number => {
  const tail = gammaTail((z * z) / 2, 0.5) / 2
  return z < 0 ? tail : 1 - tail
}

/** The standard normal quantile, to rounding error: Halley's iteration from a tail approximation. */
export const normalQuantile = (p: number): number => {
  if (p > 0.5) return -normalQuantile(1 - p)
  if (p === 0) return -Infinity
  const t = Math.sqrt(-2 * portable.log(p))
  let z = (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t)) - t
  for (let step = 0; step < 2; step++) {
    const error = (normalCdf(z) - p) * Math.sqrt(2 * Math.PI) * portable.exp((z * z) / 2)
    z -= error / (1 + (z * error) / 2)
  }
  return z
}
