import { choleskySolve, dot, expit, mean, quantileSorted, variance } from "@cupel/numerics"
import type { Normal } from "../laplace.ts"
import { average, covariance, factorise, invert, multiplyLower } from "../matrices.ts"
import type { Space } from "../space.ts"
import {
  type Chart,
  fold,
  type Lead,
  pullBack,
  shearedSlope,
  straighten,
  unwarp,
  type Warp,
  warpedSlope,
} from "./chart.ts"

/** A warm-up draw, with the gradient of the log density there. */
export interface Sighting {
  readonly point: Float64Array
  readonly gradient: Float64Array
}

/** A logit with a smaller standard deviation than this is near enough to linear in its probability. */
const LOOSE = 0.6
const MOST_LEADS = 6

const chooseLeads = (space: Space, sightings: ReadonlyArray<Sighting>): Array<number> =>
  space.coordinates
    .filter(({ kind }) => kind === "beta")
    .map(({ index }) => ({ index, sd: Math.sqrt(variance(sightings.map(({ point }) => point[index]!))) }))
    .filter(({ sd }) => sd > LOOSE)
    .sort((a, b) => b.sd - a.sd)
    .slice(0, MOST_LEADS)
    .map(({ index }) => index)

/** The Laplace covariance of the other coordinates given the leads. Each lead gets unit variance. */
const givenLeads = ({ factor, centre }: Normal, leads: ReadonlyArray<number>): Float64Array => {
  const size = centre.length
  const row = (i: number) => factor.subarray(i * size, (i + 1) * size)
  const matrix = factor.map((_, at) => dot(row(Math.floor(at / size)), row(at % size)))
  for (const lead of leads) {
    const column = matrix.slice(lead * size, (lead + 1) * size)
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) matrix[i * size + j]! -= (column[i]! * column[j]!) / column[lead]!
    }
    matrix[lead * size + lead] = 1
  }
  return matrix
}

/**
 * Regresses the other coordinates on the leads. Each is first moved by a Newton step to its mode given the
 * leads, which removes most of the noise that so few draws would leave.
 */
const fitShears = (
  sightings: ReadonlyArray<Sighting>,
  leads: ReadonlyArray<number>,
  conditional: Float64Array,
) => {
  const size = sightings[0]!.point.length
  const features = leads
    .flatMap((lead) => {
      const logits = Float64Array.from(sightings, ({ point }) => point[lead]!)
      return [logits, logits.map(expit)]
    })
    .map((values) => {
      const centre = mean(values)
      return values.map((value) => value - centre)
    })
  const count = features.length
  const gram = new Float64Array(count * count).map(
    (_, at) =>
      dot(features[Math.floor(at / count)]!, features[at % count]!) * (at % (count + 1) === 0 ? 1.001 : 1),
  )
  const factor = factorise(gram, count)
  const shears = leads.map((index) => ({
    index,
    withLogit: new Float64Array(size),
    withProbability: new Float64Array(size),
  }))
  for (let i = 0; i < size && count > 0; i++) {
    if (leads.includes(i)) continue
    const row = conditional.subarray(i * size, (i + 1) * size)
    const modes = Float64Array.from(sightings, ({ point, gradient }) => point[i]! + dot(row, gradient))
    const slopes = choleskySolve(
      factor,
      features.map((feature) => dot(feature, modes)),
    )
    for (const [k, shear] of shears.entries()) {
      shear.withLogit[i] = slopes[2 * k]!
      shear.withProbability[i] = slopes[2 * k + 1]!
    }
  }
  return shears
}

/** var(v) × var(gradient) is at least 1, and is 1 only for a normal distribution; so take the least. */
const fitWarp = (values: Float64Array, slopes: Float64Array): Warp => {
  const sorted = values.slice().sort()
  const scale = Math.sqrt(variance(values))
  const candidates = [-0.95, -0.85, -0.7, -0.5, -0.25, 0, 0.25, 0.5, 0.7, 0.85, 0.95].flatMap((skew) =>
    [0.3, 0.5, 0.7].map((p) => {
      const candidate = { centre: quantileSorted(sorted, p), scale, skew }
      const v = values.map((y) => unwarp(candidate, y))
      return {
        candidate,
        misfit: variance(v) * variance(v.map((x, i) => warpedSlope(candidate, x, slopes[i]!))),
      }
    }),
  )
  return candidates.reduce((best, next) => (next.misfit < best.misfit ? next : best)).candidate
}

/** The M with M B M = A, as the limit of the arithmetic and harmonic means of A and B⁻¹. */
const balance = (a: Float64Array, b: Float64Array, size: number): Float64Array => {
  const midway = (x: Float64Array, y: Float64Array) => x.map((value, at) => (value + y[at]!) / 2)
  let [upper, lowerInverse] = [a, b]
  for (let round = 0; round < 4; round++) {
    ;[upper, lowerInverse] = [
      midway(upper, invert(lowerInverse, size)),
      midway(lowerInverse, invert(upper, size)),
    ]
  }
  return midway(upper, invert(lowerInverse, size))
}

/**
 * Fits a chart to warm-up draws. Its linear map balances the covariance of the draws against that of their
 * gradients, which is exact for a normal posterior from very few draws.
 */
export const survey = (space: Space, approximation: Normal, sightings: ReadonlyArray<Sighting>): Chart => {
  const { size } = space
  const chosen = chooseLeads(space, sightings)
  const conditional = givenLeads(approximation, chosen)
  const leads = fitShears(sightings, chosen, conditional).map((shear): Lead => {
    const values = Float64Array.from(sightings, ({ point }) => point[shear.index]!)
    const slopes = values.map((y, s) => shearedSlope(shear, y, sightings[s]!.gradient))
    return { ...shear, ...fitWarp(values, slopes) }
  })
  const straight = sightings.map(({ point }) => straighten(leads, point))
  const guess: Chart = { leads, centre: average(straight), factor: factorise(conditional, size) }
  const draws = sightings.map(({ point }) => fold(guess, point))
  const gradients = sightings.map(({ point, gradient }, s) =>
    pullBack(guess, straight[s]!, point, gradient.slice(), new Float64Array(size)),
  )
  const pseudo = 2 + size / 8
  const correction = factorise(balance(covariance(draws, pseudo), covariance(gradients, pseudo), size), size)
  return { ...guess, factor: multiplyLower(guess.factor, correction, size) }
}
