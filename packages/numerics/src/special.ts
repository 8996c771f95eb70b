import * as portable from "./portable.ts"
export const logit = (p: number): number => portable.log(p / (1 - p))

export const expit = (x: number): number => 1 / (1 + portable.exp(-x))

/** log(1 + eˣ), without overflow. */
export const softplus = (x: number): number => Math.max(x, 0) + portable.log1p(portable.exp(-Math.abs(x)))

/** log(eᵃ + eᵇ), without overflow. */
export const logAddExp = (a: number, b: number): number => (a === -Infinity ? b : a + softplus(b - a))

export const clamp = (x: number, low: number, high: number): number => Math.min(high, Math.max(low, x))

/** ln Γ(x) for x > 0: Stirling's series, after stepping x up to where the series is exact to rounding. */
export const logGamma = (value: number): number => {
  let x = value
  let skipped = 1
  for (; x < 15; x++) skipped *= x
  const r = 1 / (x * x)
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x
  return (x - 0.5) * portable.log(x) - x + 0.5 * portable.log(2 * Math.PI) + series - portable.log(skipped)
}

export const logBeta = (a: number, b: number): number => logGamma(a) + logGamma(b) - logGamma(a + b)

/** Where a rising function reaches `target` between `low` and `high`, by bisection to full precision. */
export const solveRising = (f: (x: number) => number, target: number, low: number, high: number): number => {
  let [left, right] = [low, high]
  for (let step = 0; step < 200; step++) {
    const middle = (left + right) / 2
    if (middle === left || middle === right) break
    if (f(middle) < target) left = middle
    else right = middle
  }
  return (left + right) / 2
}
