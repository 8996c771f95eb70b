import { betaQuantile, quantileSorted } from "@cupel/numerics"
import type { Interval } from "@cupel/schema"

export const UNDEFINED: Interval = { estimate: Number.NaN, lower: Number.NaN, upper: Number.NaN }

const TAIL = 0.025

/** Of normal values, about twice as many as a tail needs lie more than this many deviations out. */
const SCREEN = 1.6

let defined = new Float64Array(0)
let outlying = new Float64Array(0)

/** The lower 2.5% quantile of `sign` × the first `count` defined values, sorting only those below `limit`. */
const lowQuantile = (count: number, sign: number, limit: number): number => {
  let found = 0
  for (let d = 0; d < count; d++) {
    const value = sign * defined[d]!
    outlying[found] = value
    found += +(value < limit)
  }
  const position = TAIL * (count - 1)
  if (found < position + 2 && found < count) return lowQuantile(count, sign, Infinity)
  return quantileSorted(outlying.subarray(0, found).sort(), position / Math.max(1, found - 1))
}

/**
 * The estimate with the central 95% of `resampled`, less `minus` if that is given. Resamples in which the
 * figure is undefined are passed over; if they are the majority, the figure is undefined.
 */
export const intervalOf = (estimate: number, resampled: Float64Array, minus?: Float64Array): Interval => {
  if (!Number.isFinite(estimate)) return UNDEFINED
  if (defined.length < resampled.length) [defined, outlying] = [resampled.slice(), resampled.slice()]
  let count = 0
  let total = 0
  let squares = 0
  for (let d = 0; d < resampled.length; d++) {
    const value = minus ? resampled[d]! - minus[d]! : resampled[d]!
    if (!Number.isFinite(value)) continue
    defined[count++] = value
    total += value
    squares += value * value
  }
  if (2 * count <= resampled.length) return UNDEFINED
  const centre = total / count
  const reach = SCREEN * Math.sqrt(Math.max(0, squares / count - centre * centre))
  const lower = lowQuantile(count, 1, centre - reach)
  return { estimate, lower, upper: 0 - lowQuantile(count, -1, -centre - reach) }
}

/**
 * Cuts an interval off at the ends of a range, and makes sure that it holds its estimate. It may not when
 * single precision rounds a figure that is the same in every resample.
 */
export const within = ({ estimate, lower, upper }: Interval, [least, most] = [-Infinity, Infinity]) => ({
  estimate,
  lower: Math.min(estimate, Math.max(lower, least)),
  upper: Math.max(estimate, Math.min(upper, most)),
})

/** For a share of `n` subjects. No bootstrap can vary a share of 0 or 1, so that gets Jeffreys's bound. */
export const shareInterval = (estimate: number, resampled: Float64Array, n: number): Interval => {
  const interval = within(intervalOf(estimate, resampled), [0, 1])
  if (estimate !== 0 && estimate !== 1) return interval
  const reach = betaQuantile(1 - TAIL, 0.5, n + 0.5)
  return estimate === 0 ? { ...interval, upper: reach } : { ...interval, lower: 1 - reach }
}
