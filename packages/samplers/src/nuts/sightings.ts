import { concatenate, rowsOf } from "@cupel/numerics"
import { multiply, transpose } from "../matrices.ts"

/** Warm-up draws of `size` coordinates, and the gradients of the log density there, a row each. */
export interface Sightings {
  readonly size: number
  readonly points: Float64Array
  readonly gradients: Float64Array
}

/** One coordinate's draws, and the log density's slopes along it. */
export interface Series {
  readonly values: Float64Array
  readonly slopes: Float64Array
}

/** More than this many, evenly spaced, tell little more. */
const MOST_SIGHTINGS = 700

export const countOf = ({ size, points }: Sightings): number => points.length / size

/** The sightings of all the chains. */
export const pooled = (parts: ReadonlyArray<Sightings>): Sightings => {
  const { size } = parts[0]!
  const thinned = (of: "points" | "gradients") => {
    const rows = parts.flatMap((part) => rowsOf(part[of], size))
    return concatenate(rows.filter((_, s) => (s * MOST_SIGHTINGS) % rows.length < MOST_SIGHTINGS))
  }
  return { size, points: thinned("points"), gradients: thinned("gradients") }
}

export const seriesOf = (sightings: Sightings): Array<Series> => {
  const columnsOf = (matrix: Float64Array) => rowsOf(transpose(matrix, sightings.size), countOf(sightings))
  const slopes = columnsOf(sightings.gradients)
  return columnsOf(sightings.points).map((values, i) => ({ values, slopes: slopes[i]! }))
}

/** A copy in which `change` has been made to each point and its gradient. */
export const changed = (
  sightings: Sightings,
  change: (point: Float64Array, gradient: Float64Array) => void,
): Sightings => {
  const { size } = sightings
  const [points, gradients] = [sightings.points.slice(), sightings.gradients.slice()]
  for (let at = 0; at < points.length; at += size)
    change(points.subarray(at, at + size), gradients.subarray(at, at + size))
  return { size, points, gradients }
}

/** The sightings in the coordinates x for which a point is `axes` × x. */
export const alongAxes = (
  { size, points, gradients }: Sightings,
  axes: Float64Array,
  inverse: Float64Array,
): Sightings => ({
  size,
  points: multiply(points, transpose(inverse, size), size),
  gradients: multiply(gradients, axes, size),
})
