import { order } from "@cupel/numerics"

/**
 * Subjects sorted by score, with tied scores pooled into one level. Every measure is a function of this, so
 * make one with {@link tally} to compute several measures for the price of one sort.
 */
export interface Tally {
  /** The number of subjects. */
  readonly size: number
  /** The distinct scores, ascending. */
  readonly scores: Float64Array
  /** The number of subjects at each score. */
  readonly counts: Int32Array
  /** Σ weight × status at each score. Cases and controls together sum to 1. */
  readonly cases: Float64Array
  /** Σ weight × (1 − status) at each score. */
  readonly controls: Float64Array
  /** Σ weight² × status × (1 − status): the pairs that subjects would form with themselves. */
  readonly selfPairs: Float64Array
}

/**
 * What every measure takes: scores, statuses and optional weights, or a {@link Tally} of them. A status is 1
 * or 0, the probability of being a case, or any unbiased stand-in, even one outside [0, 1].
 */
export type Observations =
  | readonly [scores: ArrayLike<number>, statuses: ArrayLike<number>, weights?: ArrayLike<number> | undefined]
  | readonly [tally: Tally]

const requireNumbers = (name: string, values: ArrayLike<number>, size: number): void => {
  if (values.length !== size) throw new RangeError(`There are ${size} scores but ${values.length} ${name}.`)
  for (let j = 0; j < size; j++) {
    if (Number.isFinite(values[j])) continue
    throw new RangeError(`${name}[${j}] is ${values[j]}, not a finite number. Leave that subject out.`)
  }
}

const requireWeights = (weights: ArrayLike<number>, size: number): void => {
  requireNumbers("weights", weights, size)
  let total = 0
  for (let j = 0; j < size; j++) {
    if (weights[j]! < 0) throw new RangeError(`weights[${j}] is negative.`)
    total += weights[j]!
  }
  if (total === 0) throw new RangeError("Every weight is 0.")
}

const isAscending = (values: ArrayLike<number>): boolean => {
  for (let j = 1; j < values.length; j++) if (values[j]! < values[j - 1]!) return false
  return true
}

/**
 * Makes tallies of up to `capacity` subjects without allocating, for a caller who needs hundreds in turn.
 * Each one lasts only until the next is made. It trusts that the values are finite.
 */
export const reusableTally = (capacity: number) => {
  const [scores, counts] = [new Float64Array(capacity), new Int32Array(capacity)]
  const [cases, controls, selfPairs] = [scores.slice(), scores.slice(), scores.slice()]
  /** `places` lists the subjects in ascending order of score; without it, all of them are in that order. */
  return (
    values: ArrayLike<number>,
    statuses: ArrayLike<number>,
    weights?: ArrayLike<number>,
    places?: ArrayLike<number>,
  ): Tally => {
    const size = (places ?? values).length
    let total = weights ? 0 : size
    for (let i = 0; weights && i < size; i++) total += weights[places ? places[i]! : i]!
    const unit = 1 / total
    let level = -1
    let previous = Number.NaN
    for (let i = 0, count = 0, asCases = 0, asControls = 0, pairs = 0; i < size; i++) {
      const j = places ? places[i]! : i
      // Ties fall at random, so multiplying by 0 or 1 is faster than a branch.
      const tied = +(values[j] === previous)
      previous = values[j]!
      level += 1 - tied
      const weight = weights ? weights[j]! * unit : unit
      const asCase = weight * statuses[j]!
      count = tied * count + 1
      asCases = tied * asCases + asCase
      asControls = tied * asControls + (weight - asCase)
      pairs = tied * pairs + asCase * (weight - asCase)
      scores[level] = previous
      counts[level] = count
      cases[level] = asCases
      controls[level] = asControls
      selfPairs[level] = pairs
    }
    return {
      size,
      scores: scores.subarray(0, level + 1),
      counts: counts.subarray(0, level + 1),
      cases: cases.subarray(0, level + 1),
      controls: controls.subarray(0, level + 1),
      selfPairs: selfPairs.subarray(0, level + 1),
    }
  }
}

/** Throws a `RangeError` for a missing value, which would otherwise pass as a plausible answer. */
export const tally = (...observations: Observations): Tally => {
  if (observations.length === 1) return observations[0]
  const [values, statuses, weights] = observations
  const size = values.length
  if (size === 0) throw new RangeError("There are no subjects.")
  requireNumbers("scores", values, size)
  requireNumbers("statuses", statuses, size)
  if (weights) requireWeights(weights, size)
  return reusableTally(size)(values, statuses, weights, isAscending(values) ? undefined : order(values))
}

/** A measure that reads scores as probabilities. Its result is kept for as long as the tally is. */
export const ofRisks = <A>(measure: (tally: Tally) => A): ((...observations: Observations) => A) => {
  const known = new WeakMap<Tally, A>()
  return (...observations) => {
    const levels = tally(...observations)
    if (levels.scores[0]! < 0 || levels.scores.at(-1)! > 1) {
      throw new RangeError("This measure needs scores from 0 to 1.")
    }
    if (!known.has(levels)) known.set(levels, measure(levels))
    return known.get(levels)!
  }
}
