import { betaQuantile } from "@cupel/numerics"
import type { Interval } from "@cupel/schema"

export const UNDEFINED: Interval = { estimate: Number.NaN, lower: Number.NaN, upper: Number.NaN }

const TAIL = 0.025

/** The resamples from which the mean and deviation are guessed. */
const PILOT = 128

/** Of normal values, nearly three times as many as a tail needs lie more than this many deviations out. */
const SCREEN = 1.5

let zeros = new Float64Array(0)
let lows = new Float64Array(0)
let highs = new Float64Array(0)

/** Moves the value of this `rank` among the first `count` into its place, with none smaller after it. */
const select = (values: Float64Array, count: number, rank: number): number => {
  for (let left = 0, right = count - 1; left < right; ) {
    const pivot = values[rank]!
    let [i, j] = [left, right]
    while (i <= j) {
      while (values[i]! < pivot) i++
      while (values[j]! > pivot) j--
      if (i > j) break
      const held = values[i]!
      values[i++] = values[j]!
      values[j--] = held
    }
    if (j < rank) left = i
    if (rank < i) right = j
  }
  return values[rank]!
}

/** The value at a fractional rank among the first `count`, interpolated as R's quantiles are. */
const atPosition = (values: Float64Array, count: number, position: number): number => {
  const rank = Math.floor(position)
  const below = select(values, count, rank)
  let above = values[rank + 1]!
  for (let i = rank + 2; i < count; i++) above = Math.min(above, values[i]!)
  return below + (position - rank) * (above - below)
}

/** One pass keeps the values at least `reach` from `centre`. If that leaves a tail short, a second keeps all. */
const tails = (
  estimate: number,
  values: Float64Array,
  minus: Float64Array,
  centre: number,
  reach: number,
): Interval => {
  const below = lows
  const above = highs
  let defined = values.length
  let lowCount = 0
  let highCount = 0
  for (let d = 0; d < values.length; d++) {
    const value = values[d]! - minus[d]!
    if (Math.abs(value - centre) < reach) continue
    if (!Number.isFinite(value)) defined--
    else {
      if (reach === 0 || value < centre) below[lowCount++] = value
      if (reach === 0 || value > centre) above[highCount++] = -value
    }
  }
  if (2 * defined <= values.length) return UNDEFINED
  const position = TAIL * (defined - 1)
  if (Math.min(lowCount, highCount) < position + 2) return tails(estimate, values, minus, 0, 0)
  const lower = atPosition(below, lowCount, position)
  return { estimate, lower, upper: 0 - atPosition(above, highCount, position) }
}

/**
 * The estimate with the central 95% of `resampled`, less `minus` if that is given. Resamples in which the
 * figure is undefined are passed over; if they are the majority, the figure is undefined.
 */
export const intervalOf = (estimate: number, resampled: Float64Array, minus?: Float64Array): Interval => {
  if (!Number.isFinite(estimate)) return UNDEFINED
  const { length } = resampled
  if (zeros.length < length)
    [zeros, lows, highs] = [new Float64Array(length), new Float64Array(length), new Float64Array(length)]
  const other = minus ?? zeros
  const stride = Math.floor(length / PILOT)
  let total = 0
  let squares = 0
  for (let d = 0; d < PILOT * stride; d += stride) {
    const value = resampled[d]! - other[d]!
    total += value
    squares += value * value
  }
  const centre = total / PILOT
  const reach = SCREEN * Math.sqrt(Math.max(0, squares / PILOT - centre * centre))
  return tails(estimate, resampled, other, centre, reach || 0)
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
