import { portable } from "@cupel/numerics"
import type { Parameter, Prior } from "@cupel/plugin"

/** A parameter's prior and constraints, in one shape that hot loops can read. */
export interface Coordinate {
  readonly index: number
  readonly kind: "beta" | "logNormal" | "normal" | "studentT"
  /** The two shapes of a beta prior; otherwise the location and the scale. */
  readonly a: number
  readonly b: number
  readonly degrees: number
  readonly low: number
  readonly high: number
  /** The parameters that it must exceed, or whose complement it must exceed. */
  readonly above: ReadonlyArray<{ readonly index: number; readonly complement: boolean }>
}

const numbersOf = (prior: Prior): readonly [Coordinate["kind"], number, number, number] => {
  if ("beta" in prior) return ["beta", ...prior.beta, 0]
  if ("logNormal" in prior) return ["logNormal", ...prior.logNormal, 0]
  if ("normal" in prior) return ["normal", ...prior.normal, 0]
  return ["studentT", prior.studentT[1], prior.studentT[2], prior.studentT[0]]
}

export const coordinatesOf = (parameters: ReadonlyArray<Parameter>): Array<Coordinate> =>
  parameters.map(({ prior, within = [0, 1], above = [] }, index) => {
    const [kind, a, b, degrees] = numbersOf(prior)
    const parents = above.map(({ name, complement = false }) => ({
      index: parameters.findIndex((other) => other.name === name),
      complement,
    }))
    return { index, kind, a, b, degrees, low: within[0], high: within[1], above: parents }
  })

/** The log prior density, up to a constant, of a real parameter or of the log of a positive one. */
export const logRealPrior = ({ a, b, degrees }: Coordinate, y: number): number => {
  const z = (y - a) / b
  return degrees === 0 ? (-z * z) / 2 : (-(degrees + 1) / 2) * portable.log(1 + (z * z) / degrees)
}

export const logRealPriorSlope = ({ a, b, degrees }: Coordinate, y: number): number => {
  const z = (y - a) / b
  return (degrees === 0 ? -z : (-(degrees + 1) * z) / (degrees + z * z)) / b
}
