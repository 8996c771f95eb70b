import { portable, variance } from "@cupel/numerics"
import type { Target } from "@cupel/plugin"
import { symmetrise } from "../matrices.ts"
import type { Coordinate } from "../priors.ts"

/**
 * The surrogate log likelihood: a quadratic about `centre`, plus `hits × ln x + misses × ln(1 − x)` for each
 * probability x. Those counts take up the skew that a quadratic misses when a rate rests on few subjects.
 */
export interface Expansion {
  readonly centre: Float64Array
  readonly slope: Float64Array
  readonly curvature: Float64Array
  readonly hits: Float64Array
  readonly misses: Float64Array
}

/** The surrogate that is 0 everywhere, on which a walk follows the prior. */
export const flatExpansion = (size: number): Expansion => {
  const zeros = new Float64Array(size)
  return { centre: zeros, slope: zeros, curvature: new Float64Array(size * size), hits: zeros, misses: zeros }
}

/** Returns the surrogate at a position, and sets `slope` to the gradient of its quadratic part. */
export const evaluate = (expansion: Expansion, position: Float64Array, slope: Float64Array): number => {
  const { centre, curvature, hits, misses } = expansion
  const size = centre.length
  slope.set(expansion.slope)
  for (let j = 0; j < size; j++) {
    const offset = position[j]! - centre[j]!
    for (let i = 0, at = j * size; i < size; i++, at++) slope[i]! += curvature[at]! * offset
  }
  let value = 0
  for (let i = 0; i < size; i++) {
    value += ((slope[i]! + expansion.slope[i]!) * (position[i]! - centre[i]!)) / 2
    if (hits[i]! > 0) value += hits[i]! * portable.log(position[i]!)
    if (misses[i]! > 0) value += misses[i]! * portable.log(1 - position[i]!)
  }
  return value
}

/**
 * Moves part of each probability's curvature into counts that match its third derivative. Curvature that it
 * shares with another place stays in the quadratic, or the counts would cut across the ridge between them.
 */
const withCounts = (
  centre: Float64Array,
  slope: Float64Array,
  curvature: Float64Array,
  thirds: Float64Array,
): Expansion => {
  const size = centre.length
  const own = centre.map((_, i) => -curvature[i * size + i]!)
  const hits = new Float64Array(size)
  const misses = new Float64Array(size)
  for (const [i, third] of thirds.entries()) {
    if (!third) continue
    const shared = own.map((other, j) =>
      j !== i && other > 0 ? (curvature[i * size + j]! * curvature[i * size + j]!) / other : 0,
    )
    const distance = third > 0 ? centre[i]! : 1 - centre[i]!
    const bend = Math.max(0, Math.min((Math.abs(third) * distance) / 2, own[i]! - Math.max(...shared)))
    ;(third > 0 ? hits : misses)[i] = bend * distance * distance
    slope[i]! -= Math.sign(third) * bend * distance
    curvature[i * size + i]! += bend
  }
  return { centre, slope, curvature, hits, misses }
}

/** Expands the log likelihood about `centre`, by differences of its gradient. */
export const expand = (
  target: Target,
  coordinates: ReadonlyArray<Coordinate>,
  centre: Float64Array,
): Expansion => {
  const { size } = target
  const firstWeight = coordinates.length

  // A weight moves towards its corner of the simplex, so that no position leaves it.
  const slopeAt = (axis: number, step: number): Float64Array => {
    const position = centre.map((x, i) => (axis >= firstWeight && i >= firstWeight ? x * (1 - step) : x))
    const gradient = new Float64Array(size)
    position[axis]! += step
    target.approximate(position, gradient)
    const inward = gradient.reduce((total, g, i) => (i < firstWeight ? total : total + g * centre[i]!), 0)
    return gradient.map((g, i) => (i < firstWeight ? g : g - inward))
  }

  const slope = slopeAt(0, 0)
  const curvature = new Float64Array(size * size)
  const thirds = new Float64Array(size)
  for (let axis = 0; axis < size; axis++) {
    const x = centre[axis]!
    const kind = coordinates[axis]?.kind
    const room = kind === "beta" ? Math.min(x, 1 - x) / 4 : kind === "logNormal" ? x / 4 : kind ? 1 : 0.02
    const rough = Math.abs(slopeAt(axis, room / 100)[axis]! - slope[axis]!) / (room / 100)
    const step = Math.min(room, (kind ? 0.3 : 0.05) / Math.sqrt(rough))
    const ahead = slopeAt(axis, step)
    const behind = kind ? slopeAt(axis, -step) : slope
    for (let i = 0; i < size; i++)
      curvature[axis * size + i] = (ahead[i]! - behind[i]!) / (kind ? 2 * step : step)
    if (kind === "beta") thirds[axis] = (ahead[axis]! - 2 * slope[axis]! + behind[axis]!) / (step * step)
  }
  return withCounts(centre, slope, symmetrise(curvature, size), thirds)
}

/**
 * Tilts an expansion so that its gradient is right on average over some draws, and not just at their mean.
 * That cancels the part of the likelihood's skew which a line can follow.
 */
export const level = (
  target: Target,
  expansion: Expansion,
  draws: ReadonlyArray<Float64Array>,
): Expansion => {
  const { hits, misses } = expansion
  const tilted = expansion.slope.slice()
  const actual = new Float64Array(target.size)
  const assumed = new Float64Array(target.size)
  const values = draws.map((draw) => {
    const value = target.approximate(draw, actual)
    evaluate(expansion, draw, assumed)
    for (let i = 0; i < target.size; i++) {
      const counted = (hits[i]! && hits[i]! / draw[i]!) - (misses[i]! && misses[i]! / (1 - draw[i]!))
      tilted[i]! += (actual[i]! - assumed[i]! - counted) / draws.length
    }
    return value
  })
  const first = target.parameters.length
  const inward = tilted.reduce((total, g, i) => (i < first ? total : total + g * expansion.centre[i]!), 0)
  const levelled = { ...expansion, slope: tilted.map((g, i) => (i < first ? g : g - inward)) }
  // One draw with a huge gradient can spoil the average.
  const error = (candidate: Expansion) =>
    variance(draws.map((draw, d) => values[d]! - evaluate(candidate, draw, assumed)))
  return error(levelled) < error(expansion) ? levelled : expansion
}
