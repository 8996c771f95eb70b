import { clamp, dot, portable, sum, variance } from "@cupel/numerics"
import type { Expansion } from "./expansion.ts"
import { PICKS, type Proposals } from "./walk.ts"

/** Fills a table with places from `first` on, in proportion to `shares`, and with each of them at least once. */
const tableOf = (shares: ReadonlyArray<number>, first: number): Int32Array => {
  const table = new Int32Array(PICKS)
  const perShare = (PICKS - shares.length) / sum(shares)
  let filled = 0
  for (const [i, share] of shares.entries()) {
    table.fill(first + i, Math.round(filled))
    filled += 1 + share * perShare
  }
  return table
}

/** The moves of one sweep, for each parameter and for each weight. */
const MOVES = { parameter: 10, weight: 11 }

/** How often to move each place, before anything is known of how quickly each one mixes. */
export const usualShares = (parameters: number, size: number): Array<number> =>
  Array.from({ length: size }, (_, i) => (i < parameters ? MOVES.parameter : MOVES.weight))

/**
 * Gives more moves to the places that mix slowly. `series` holds each place's values along a walk with these
 * shares, at intervals short enough to leave them correlated.
 */
export const reshare = (shares: ReadonlyArray<number>, series: ReadonlyArray<Float64Array>): Array<number> =>
  series.map((values, i) => {
    const jumps = values.subarray(1).map((value, d) => value - values[d]!)
    const correlation = 1 - dot(jumps, jumps) / (2 * jumps.length * variance(values))
    return shares[i]! / -portable.log(clamp(correlation || 0, 0.15, 0.85))
  })

/** Proposals that suit a surrogate and the draws seen so far. The weights that vary most are the usual partners. */
export const propose = (
  { slope, curvature }: Expansion,
  steps: Float64Array,
  shares: ReadonlyArray<number>,
  draws: ReadonlyArray<Float64Array>,
): Proposals => {
  const size = slope.length
  const firstWeight = steps.length
  const spreads = Array.from({ length: size - firstWeight }, (_, m) =>
    Math.sqrt(variance(draws.map((draw) => draw[firstWeight + m]!)) || 0),
  )
  const typical = sum(spreads) / spreads.length || 1
  const reaches = curvature.map((_, at) => {
    const [i, j] = [Math.floor(at / size), at % size]
    const bend = Math.max(0, 2 * curvature[at]! - curvature[i * size + i]! - curvature[j * size + j]!)
    const tilt = slope[i]! - slope[j]!
    return 3.5 / Math.sqrt(bend + (tilt * tilt) / 2)
  })
  const picks = tableOf(shares, 0)
  const partners = tableOf(
    spreads.map((spread) => spread / typical + 0.1),
    firstWeight,
  )
  const count = (table: Int32Array, i: number) => table.lastIndexOf(i) - table.indexOf(i) + 1
  return {
    picks,
    partners,
    leanings: slope.map((_, i) => count(picks, i) / count(partners, i)),
    steps,
    reaches,
  }
}
