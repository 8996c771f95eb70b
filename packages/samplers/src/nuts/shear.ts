import { choleskySolve, dot, expit, mean, variance } from "@cupel/numerics"
import { factorise } from "../matrices.ts"
import type { Series } from "./spine.ts"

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
  const [centre, sd] = [mean(values), Math.sqrt(variance(values))]
  return values.map((value) => (value - centre) / sd)
}

/**
 * Regresses each other coordinate on the leads. Their slopes go in too: those are unrelated to the leads, and
 * take up nearly all the noise.
 */
export const fitShears = (series: ReadonlyArray<Series>, leads: ReadonlyArray<number>): Array<Shear> => {
  const probabilities = leads.map((lead) => series[lead]!.values.map(expit))
  const powers = probabilities.map(standardised).flatMap((u) => [u, u.map((value) => value * value)])
  const slopes = series.filter((_, i) => !leads.includes(i)).map(({ slopes }) => standardised(slopes))
  const regressors = [...powers, ...slopes, series[0]!.values.map(() => 1)]
  const count = regressors.length
  const gram = new Float64Array(count * count)
  for (let i = 0; i < count; i++) {
    for (let j = 0; j <= i; j++)
      gram[i * count + j] = dot(regressors[i]!, regressors[j]!) + (i === j ? 1e-4 : 0)
  }
  const factor = factorise(gram, count)
  const fits = series.map(({ values }, i) =>
    leads.includes(i)
      ? undefined
      : choleskySolve(
          factor,
          regressors.map((regressor) => dot(regressor, values)),
        ),
  )
  return leads.map((index, k) => ({
    index,
    mean: mean(probabilities[k]!),
    sd: Math.sqrt(variance(probabilities[k]!)),
    withLinear: Float64Array.from(fits, (fit) => fit?.[2 * k] ?? 0),
    withSquare: Float64Array.from(fits, (fit) => fit?.[2 * k + 1] ?? 0),
  }))
}
