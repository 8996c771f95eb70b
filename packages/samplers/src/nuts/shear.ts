import { concatenate, dot, expit, mean, rowsOf, variance } from "@cupel/numerics"
import { blend, identity, invert, multiply, transpose } from "../matrices.ts"
import { countOf, type Sightings, seriesOf } from "./sightings.ts"

/**
 * How the other coordinates move with one loose probability p: by `withLinear × u + withSquare × u²`, where u is
 * p standardised. In a large cohort the data fix products such as ceiling × sensitivity and leave the factors
 * loose. That ridge is sharply curved in the logits, and nearly straight in p.
 */
export interface Shear {
  readonly index: number
  readonly mean: number
  readonly sd: number
  readonly withLinear: Float64Array
  readonly withSquare: Float64Array
}

/** Shears a point in place, or with `direction` −1 undoes that. No shear moves a coordinate that leads one. */
export const shear = (shears: ReadonlyArray<Shear>, point: Float64Array, direction: 1 | -1): Float64Array => {
  for (const { index, mean, sd, withLinear, withSquare } of shears) {
    const u = (expit(point[index]!) - mean) / sd
    for (let i = 0; i < point.length; i++) point[i]! += direction * u * (withLinear[i]! + u * withSquare[i]!)
  }
  return point
}

/** Turns a gradient by the point into that by the unsheared point, in place. */
export const shearSlopes = (
  shears: ReadonlyArray<Shear>,
  point: Float64Array,
  gradient: Float64Array,
): Float64Array => {
  for (const { index, mean, sd, withLinear, withSquare } of shears) {
    const p = expit(point[index]!)
    const along = dot(gradient, withLinear) + ((2 * (p - mean)) / sd) * dot(gradient, withSquare)
    gradient[index]! += (along * p * (1 - p)) / sd
  }
  return gradient
}

const standardised = (values: Float64Array): Float64Array => {
  const sd = Math.sqrt(variance(values))
  return blend(1 / sd, values, -mean(values) / sd, new Float64Array(values.length).fill(1))
}

/**
 * Regresses each other coordinate on the leads. Their slopes go in too: those are unrelated to the leads, and
 * take up nearly all the noise.
 */
export const fitShears = (sightings: Sightings, leads: ReadonlyArray<number>): Array<Shear> => {
  const series = seriesOf(sightings)
  const count = countOf(sightings)
  const probabilities = leads.map((lead) => series[lead]!.values.map(expit))
  const powers = probabilities.map(standardised).flatMap((u) => [u, u.map((value) => value * value)])
  const slopes = series.filter((_, i) => !leads.includes(i)).map(({ slopes }) => standardised(slopes))
  const regressors = concatenate([...powers, ...slopes, new Float64Array(count).fill(1)])
  const width = regressors.length / count
  const gram = blend(1, multiply(regressors, transpose(regressors, count), count), 1e-4, identity(width))
  const fits = rowsOf(
    multiply(invert(gram, width), multiply(regressors, sightings.points, count), width),
    sightings.size,
  )
  for (const fit of fits) for (const lead of leads) fit[lead] = 0
  return leads.map((index, k) => ({
    index,
    mean: mean(probabilities[k]!),
    sd: Math.sqrt(variance(probabilities[k]!)),
    withLinear: fits[2 * k]!.slice(),
    withSquare: fits[2 * k + 1]!.slice(),
  }))
}
