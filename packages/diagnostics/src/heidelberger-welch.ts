import { mean, portable } from "@cupel/numerics"
import { spectrumAtZero } from "./spectrum.ts"
import { whyUnusable } from "./unusable.ts"

export interface HeidelbergerWelch {
  /** Whether the chain is stationary from `start` on. Undefined when that cannot be tested. */
  readonly stationary: boolean | undefined
  /** The first draw to keep, counting from 1. */
  readonly start: number
  readonly pValue: number
  /** The mean of the kept draws. */
  readonly mean: number
  /** Half the width of the mean's 95% interval. */
  readonly halfWidth: number
  /** Whether `halfWidth` is within `tolerance` of the mean, as a share of it. */
  readonly precise: boolean | undefined
  readonly note?: string
}

const UNTESTED = {
  stationary: undefined,
  start: Number.NaN,
  pValue: Number.NaN,
  mean: Number.NaN,
  halfWidth: Number.NaN,
  precise: undefined,
}

/** The Bessel function K of order 1/4: ∫ exp(−x cosh t) cosh(t/4) dt, by the trapezium rule. */
const besselKQuarter = (x: number): number => {
  const step = 0.1
  let total = portable.exp(-x) / 2
  for (let k = 1; x * portable.cosh(k * step) < 50; k++) {
    total += portable.exp(-x * portable.cosh(k * step)) * portable.cosh((k * step) / 4)
  }
  return total * step
}

/** The upper tail of the Cramér-von Mises statistic (Anderson and Darling 1952, equation 4.35). */
const cramerVonMisesTail = (statistic: number): number => {
  // The tail is below rounding error from here on.
  if (statistic > 8) return 0
  let total = 0
  for (let k = 0, binomial = 1; k < 20; k++, binomial *= (k - 0.5) / k) {
    const u = ((4 * k + 1) * (4 * k + 1)) / (16 * statistic)
    total += binomial * Math.sqrt(4 * k + 1) * portable.exp(-u) * besselKQuarter(u)
  }
  return Math.max(0, 1 - total / (Math.PI * Math.sqrt(statistic)))
}

/** The integrated square of the chain's Brownian bridge. */
const bridgeStatistic = (chain: Float64Array, density: number): number => {
  const centre = mean(chain)
  let bridge = 0
  let squares = 0
  for (let i = 0; i < chain.length; i++) {
    bridge += chain[i]! - centre
    squares += bridge * bridge
  }
  return squares / (chain.length * chain.length * density)
}

/**
 * Drops tenths from the start of one chain, up to half of it, until the rest passes a test of stationarity
 * at `level`; then asks whether the rest pins its mean down.
 *
 * @see Heidelberger and Welch (1983), Operations Research 31(6), 1109-1144.
 */
export const heidelbergerWelch = (
  draws: ArrayLike<number>,
  { level = 0.05, tolerance = 0.1 } = {},
): HeidelbergerWelch => {
  const chain = Float64Array.from(draws)
  const note = whyUnusable(chain, 20)
  if (note) return { ...UNTESTED, note }
  const n = chain.length
  const density = spectrumAtZero(chain.subarray(Math.ceil(n / 2) - 1))
  if (density === 0) return { ...UNTESTED, note: "The second half of the chain is constant." }
  let pValue = Number.NaN
  for (let tenths = 0; tenths < 5; tenths++) {
    const dropped = Math.ceil((tenths * n) / 10)
    const kept = chain.subarray(dropped)
    pValue = cramerVonMisesTail(bridgeStatistic(kept, density))
    if (pValue <= level) continue
    const centre = mean(kept)
    const halfWidth = 1.96 * Math.sqrt(spectrumAtZero(kept) / kept.length)
    const precise = halfWidth <= tolerance * Math.abs(centre)
    return { stationary: true, start: dropped + 1, pValue, mean: centre, halfWidth, precise }
  }
  return { ...UNTESTED, stationary: false, pValue, note: "No part of the chain is stationary." }
}
