import { order, sum } from "@cupel/numerics"

/**
 * The share of the correction's variance, as the model expects it, that is added to what the sample shows: a
 * quarter, and more when the sample is expected to hold only a few surprises, and so may well hold none.
 */
const shareToAdd = (modelled: Float64Array, chance: Float64Array): number => {
  const surprises = sum(modelled.map((p, j) => p * (1 - p) * chance[j]! * (1 - chance[j]!)))
  return Math.min(1, 0.25 * (1 + 1 / surprises))
}

/**
 * The bootstrap of stand-ins sees only the surprises that were verified. When those happen to be few, as missed
 * cases of a rare condition often are, the estimate is off and its interval is narrow too. So the spread is
 * taken from stand-ins that also carry some of the variance that the model expects, p (1 − p) (1/π − 1), much
 * as a pseudo-count widens a binomial interval. Signs alternate in order of p, so that they nearly cancel.
 */
export const jitter = (
  standIns: Float64Array,
  modelled: Float64Array,
  chance: Float64Array,
): Float64Array => {
  const share = shareToAdd(modelled, chance)
  const jittered = standIns.slice()
  for (const [place, j] of order(modelled).entries()) {
    const p = modelled[j]!
    jittered[j]! += (place % 2 ? 1 : -1) * Math.sqrt(share * p * (1 - p) * (1 / chance[j]! - 1))
  }
  return jittered
}

/** Resampled figures, moved from around one estimate to around another. */
export const recentred = (resampled: Float64Array, from: number, to: number): Float64Array =>
  resampled.map((value) => value - from + to)
