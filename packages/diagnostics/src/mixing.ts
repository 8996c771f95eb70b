import { portable, variance } from "@cupel/numerics"
import { autocovariance } from "./autocovariance.ts"

/** Chains about their own means, with the variance estimates of Vehtari et al. (2021), equations 2 and 3. */
export interface Spread {
  readonly centred: Float64Array
  readonly length: number
  readonly within: number
  readonly pooled: number
}

/** Centres, in place, chains of `length` draws that lie end to end. */
export const spreadOf = (draws: Float64Array, length: number): Spread => {
  const means = new Float64Array(draws.length / length)
  let squares = 0
  for (let chain = 0; chain < means.length; chain++) {
    const start = chain * length
    // Offsets from the first draw keep a constant chain's variance at exactly 0.
    const first = draws[start]!
    let total = 0
    for (let i = start; i < start + length; i++) total += draws[i]! - first
    const centre = first + total / length
    for (let i = start; i < start + length; i++) {
      const deviation = draws[i]! - centre
      draws[i] = deviation
      squares += deviation * deviation
    }
    means[chain] = centre
  }
  const within = squares / (draws.length - means.length)
  return { centred: draws, length, within, pooled: squares / draws.length + variance(means) }
}

/** The potential scale reduction, √(pooled / within). */
export const scaleReduction = ({ within, pooled }: Spread): number => Math.sqrt(pooled / within)

/**
 * Draws over the autocorrelation time, which sums pairs of autocorrelations while they stay positive and
 * falling (Geyer 1992; Vehtari et al. 2021, section 3.2). At most S log₁₀ S for S draws.
 */
export const effectiveSize = ({ centred, length, within, pooled }: Spread): number => {
  if (!(pooled > 0)) return Number.NaN
  const covariance = autocovariance(centred, length)
  const correlation = (lag: number): number => 1 - (within - covariance(lag)) / pooled
  let time = -1
  let lag = 0
  let even = 1
  let pair = even + correlation(1)
  for (let lowest = pair; lag < length - 5 && pair > 0; ) {
    lowest = Math.min(lowest, pair)
    time += 2 * lowest
    lag += 2
    even = correlation(lag)
    pair = even + correlation(lag + 1)
  }
  // With no pair to sum, claim half the draws, as R's posterior does.
  time = lag === 0 ? 2 : time + (pair >= 0 || even > 0 ? even : 0)
  return centred.length / Math.max(time, 1 / portable.log10(centred.length))
}
