import { dot, logAddExp, mean, order, portable } from "@cupel/numerics"

export interface Psis {
  /** The smoothed log weights. The weights sum to 1. */
  readonly logWeights: Float64Array
  /** The shape of the ratios' tail. Above 0.7, estimates from the weights are unreliable. */
  readonly paretoK: number
  /** The effective sample size of the weights. */
  readonly ess: number
  readonly note?: string
}

const SHORTEST_TAIL = 5

/** Zhang and Stephens's (2009) estimate from ascending exceedances, with the shape drawn a little to 1/2. */
const fitGeneralisedPareto = (excess: Float64Array): { shape: number; scale: number } => {
  const n = excess.length
  const points = 30 + Math.floor(Math.sqrt(n))
  const quartile = excess[Math.floor(n / 4 + 0.5) - 1]!
  const shapeAt = (theta: number): number => mean(excess.map((x) => portable.log1p(-theta * x)))
  const grid = Float64Array.from(
    { length: points },
    (_, j) => 1 / excess[n - 1]! + (1 - Math.sqrt(points / (j + 0.5))) / (3 * quartile),
  )
  const profile = grid.map((theta) => {
    const shape = shapeAt(theta)
    return n * (portable.log(-theta / shape) - shape - 1)
  })
  const evidence = profile.reduce(logAddExp)
  const theta = dot(
    grid,
    profile.map((x) => portable.exp(x - evidence)),
  )
  const shape = shapeAt(theta)
  return { shape: (n * shape + 5) / (n + 10), scale: -shape / theta }
}

/** Replaces the largest log ratios, which are at most 0, by the fitted quantiles. */
const smoothTail = (logRatios: Float64Array, length: number): Pick<Psis, "paretoK" | "note"> => {
  if (length < SHORTEST_TAIL) return { paretoK: Infinity, note: "Too few draws to fit the tail." }
  const places = order(logRatios).subarray(-length - 1)
  const cutoff = portable.exp(logRatios[places[0]!]!)
  const tail = places.subarray(1)
  const excess = Float64Array.from(tail, (i) => portable.exp(logRatios[i]!) - cutoff)
  if (excess[0] === excess[length - 1]) {
    return { paretoK: -Infinity, note: "The largest ratios are all equal, so there is no tail to smooth." }
  }
  const { shape, scale } = fitGeneralisedPareto(excess)
  if (!Number.isFinite(shape)) return { paretoK: Infinity, note: "The tail has too many ties to be fitted." }
  for (const [rank, i] of tail.entries()) {
    const quantile = (scale * portable.expm1(-shape * portable.log1p(-(rank + 0.5) / length))) / shape
    logRatios[i] = Math.min(0, portable.log(cutoff + quantile))
  }
  return { paretoK: shape }
}

/**
 * Pareto smoothed importance sampling. `relativeEfficiency` is the draws' effective size over their number.
 *
 * @see Vehtari, Simpson, Gelman, Yao and Gabry (2024), Journal of Machine Learning Research 25(72), 1-58.
 */
export const psis = (logRatios: ArrayLike<number>, { relativeEfficiency = 1 } = {}): Psis => {
  const raw = Float64Array.from(logRatios)
  const largest = raw.reduce((a, b) => Math.max(a, b), -Infinity)
  if (!Number.isFinite(largest)) {
    const note = "The ratios are missing, infinite or all zero."
    return { logWeights: raw.fill(Number.NaN), paretoK: Infinity, ess: Number.NaN, note }
  }
  const shifted = raw.map((x) => x - largest)
  const tailLength = Math.ceil(Math.min(raw.length / 5, 3 * Math.sqrt(raw.length / relativeEfficiency)))
  const fit = smoothTail(shifted, tailLength)
  const total = shifted.reduce(logAddExp)
  const logWeights = shifted.map((x) => x - total)
  const weights = logWeights.map(portable.exp)
  return { logWeights, ess: relativeEfficiency / dot(weights, weights), ...fit }
}
