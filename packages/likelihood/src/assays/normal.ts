import { normalCdf, portable } from "@cupel/numerics"

const PER_UNIT = 128
/** Beyond this many deviations the tail is below 1e-18, and is held there so that it can be divided by. */
const REACH = 9

export const normalDensity = (z: number): number => portable.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)

let knots: Float64Array | undefined

const makeKnots = () =>
  new Float64Array(2 * (REACH * PER_UNIT + 1)).map((_, at) =>
    (at & 1 ? normalDensity : normalCdf)(-(at >> 1) / PER_UNIT),
  )

/**
 * Sets `out` to Φ(−|x|) and φ(x), from Taylor series about the nearest knot of a table. They are good to seven
 * significant figures even far out, and cost no exponential.
 */
export const normalTail = (x: number, out: Float64Array): void => {
  knots ??= makeKnots()
  const depth = Math.min(Math.abs(x), REACH)
  const knot = Math.round(depth * PER_UNIT)
  const z = knot / PER_UNIT
  const h = z - depth
  const density = knots[2 * knot + 1]!
  // The derivatives of φ at −z are φ times the Hermite polynomials at z.
  const second = z * z - 1
  const third = z * (second - 2)
  out[0] = knots[2 * knot]! + density * h * (1 + h * (z / 2 + h * (second / 6 + (h * third) / 24)))
  out[1] = density * (1 + h * (z + h * (second / 2 + (h * third) / 6)))
}
