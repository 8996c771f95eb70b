import { normalQuantile, portable, quantileSorted } from "@cupel/numerics"
import { whyUnusable } from "./unusable.ts"

export interface RafteryLewis {
  /** Draws to discard. */
  readonly burnIn: number
  /** Draws to make, the burn-in included. */
  readonly total: number
  /** Draws that would do if they were independent. */
  readonly minimum: number
  /** `total / minimum`. Above 5 suggests strong autocorrelation. */
  readonly dependence: number
  readonly note?: string
}

/** Counts of each run of `span` bits among every `thin`th, indexed by the run read as a binary number. */
const countRuns = (bits: Uint8Array, thin: number, span: number): Float64Array => {
  const counts = new Float64Array(1 << span)
  for (let i = 0, run = 0; i < bits.length; i += thin) {
    run = ((run << 1) | bits[i]!) & (counts.length - 1)
    if (i >= (span - 1) * thin) counts[run]!++
  }
  return counts
}

/** Whether BIC prefers a first-order Markov chain to a second-order one. */
const isFirstOrder = (bits: Uint8Array, thin: number): boolean => {
  const triples = countRuns(bits, thin, 3)
  const pooled = (run: number, over: number): number => triples[run]! + triples[run ^ over]!
  let deviance = 0
  for (const [run, count] of triples.entries()) {
    const expected = (pooled(run, 1) * pooled(run, 4)) / (pooled(run, 1) + pooled(run ^ 4, 1))
    if (count > 0) deviance += 2 * count * portable.log(count / expected)
  }
  return deviance < 2 * portable.log(Math.ceil(bits.length / thin) - 2)
}

/**
 * How long one chain must be to estimate a `quantile` within ± `accuracy` with the given `probability`.
 *
 * @see Raftery and Lewis (1992), Bayesian Statistics 4, 763-773.
 */
export const rafteryLewis = (
  draws: ArrayLike<number>,
  { quantile = 0.025, accuracy = 0.005, probability = 0.95, tolerance = 0.001 } = {},
): RafteryLewis => {
  const chain = Float64Array.from(draws)
  const z = normalQuantile((1 + probability) / 2)
  const precision = (z * z) / (accuracy * accuracy)
  const minimum = Math.ceil(quantile * (1 - quantile) * precision)
  const unknown = { burnIn: Number.NaN, total: Number.NaN, minimum, dependence: Number.NaN }
  const note = whyUnusable(chain, minimum)
  if (note) return { ...unknown, note }
  const cut = quantileSorted(chain.slice().sort(), quantile)
  const bits = Uint8Array.from(chain, (x) => +(x <= cut))
  let thin = 1
  while (4 * thin < bits.length && !isFirstOrder(bits, thin)) thin++
  const pairs = countRuns(bits, thin, 2)
  const enter = pairs[1]! / (pairs[0]! + pairs[1]!)
  const leave = pairs[2]! / (pairs[2]! + pairs[3]!)
  const flow = enter + leave
  if (!(enter > 0 && leave > 0 && flow < 2)) {
    return { ...unknown, note: "The chain does not cross the quantile at random in both directions." }
  }
  const settling =
    portable.log((tolerance * flow) / Math.max(enter, leave)) / portable.log(Math.abs(1 - flow))
  const burnIn = Math.ceil(settling) * thin
  const total = burnIn + Math.ceil(((2 - flow) * enter * leave * precision) / (flow * flow * flow)) * thin
  return { burnIn, total, minimum, dependence: total / minimum }
}
