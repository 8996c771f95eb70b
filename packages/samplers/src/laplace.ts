import { dot, type Rng } from "@cupel/numerics"
import { factorise, identity, invert, multiply, symmetrise, times, transpose } from "./matrices.ts"
import type { Space } from "./space.ts"

/** A normal distribution: `centre + factor × z`, with `factor` lower triangular. */
export interface Normal {
  readonly centre: Float64Array
  readonly factor: Float64Array
}

/** A mode, with the log density there and a rough inverse curvature. */
export interface Peak {
  readonly point: Float64Array
  readonly height: number
  readonly covariance: Float64Array
}

/** The BFGS update of an inverse curvature, after a `step` that lowered the gradient by `drop`. */
const learnCurvature = (covariance: Float64Array, step: Float64Array, drop: Float64Array): void => {
  const bend = dot(step, drop)
  if (!(bend > 1e-10)) return
  const image = times(covariance, drop)
  const gain = 1 + dot(drop, image) / bend
  for (let i = 0, at = 0; i < step.length; i++) {
    for (let j = 0; j < step.length; j++) {
      covariance[at++]! += (gain * step[i]! * step[j]! - step[i]! * image[j]! - image[i]! * step[j]!) / bend
    }
  }
}

/** Climbs to a mode by BFGS. A nearby peak's covariance, as `guess`, saves most of the steps. */
export const climb = (space: Space, start: Float64Array, guess = identity(space.size)): Peak => {
  const covariance = guess.slice()
  let point = start
  let gradient = new Float64Array(space.size)
  let height = space.logDensity(point, gradient)
  for (let round = 0; round < 200 + 10 * space.size; round++) {
    const direction = times(covariance, gradient)
    const promise = dot(direction, gradient)
    if (!(promise > 0.002)) break
    const nextGradient = new Float64Array(space.size)
    let length = Math.min(1, 2 / Math.sqrt(dot(direction, direction)))
    let next = point
    let rise = 0
    for (let tries = 0; tries < 20; tries++) {
      next = point.map((y, i) => y + length * direction[i]!)
      rise = space.logDensity(next, nextGradient) - height
      if (rise > 0.01 * length * promise) break
      // The top of the parabola through what has been seen.
      length *= Math.max(0.05, (length * promise) / (2 * (length * promise - rise)) || 0)
    }
    if (!(rise > 0)) break
    learnCurvature(
      covariance,
      next.map((y, i) => y - point[i]!),
      gradient.map((g, i) => g - nextGradient[i]!),
    )
    point = next
    gradient = nextGradient
    height += rise
  }
  return { point, height, covariance }
}

/** Measures the curvature along the peak's rough axes, where single-precision gradients are accurate enough. */
const sharpen = (space: Space, { point, covariance }: Peak): Normal => {
  const { size } = space
  const rough = factorise(covariance, size)
  const curvature = new Float64Array(size * size)
  const gradient = new Float64Array(size)
  const across = transpose(rough, size)
  for (let axis = 0; axis < size; axis++) {
    for (const step of [0.05, -0.05]) {
      space.logDensity(
        point.map((y, i) => y + step * rough[i * size + axis]!),
        gradient,
      )
      const whitened = times(across, gradient)
      for (let i = 0; i < size; i++) curvature[axis * size + i]! -= whitened[i]! / (2 * step)
    }
  }
  const correction = factorise(invert(symmetrise(curvature, size), size), size)
  return { centre: point, factor: multiply(rough, correction, size) }
}

/**
 * The Laplace approximation for one chain. Each chain climbs from a random start of its own, so that rival
 * modes show up in R-hat; it settles for that mode unless the one above the prior's middle is far higher.
 */
export const laplace = (space: Space, rng: Rng): Normal => {
  const usual = climb(space, space.middle())
  const own = climb(
    space,
    space.middle().map((y) => y + 2 * rng.uniform() - 1),
  )
  return sharpen(space, own.height > usual.height - 6 ? own : usual)
}

/** A draw from the approximation, pulled towards its centre until the posterior is not far below it. */
export const startNear = (space: Space, { centre, factor }: Normal, rng: Rng): Float64Array => {
  const gradient = new Float64Array(space.size)
  const top = space.logDensity(centre, gradient)
  const offset = times(
    factor,
    centre.map(() => rng.normal()),
  )
  for (let reach = 1; reach > 1e-3; reach /= 2) {
    const point = centre.map((y, i) => y + reach * offset[i]!)
    if (space.logDensity(point, gradient) > top - 5 - 2 * space.size) return point
  }
  return centre
}
