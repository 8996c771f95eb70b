import { expit } from "@cupel/numerics"
import type { Normal } from "../laplace.ts"
import { solveLower, timesLower, timesUpper } from "../matrices.ts"

/** A change of variable that is `1 − skew` steep far to the left and `1 + skew` far to the right. */
export interface Warp {
  readonly centre: number
  readonly scale: number
  readonly skew: number
}

/** How gradually a warp passes from one slope to the other. */
const KNEE = 1.5

const hyperbola = (v: number): number => Math.sqrt(v * v + KNEE * KNEE)

export const warp = ({ centre, scale, skew }: Warp, v: number): number =>
  centre + scale * (v + skew * (hyperbola(v) - KNEE))

export const unwarp = ({ centre, scale, skew }: Warp, y: number): number => {
  const t = (y - centre) / scale + skew * KNEE
  const rest = 1 - skew * skew
  return (t - skew * Math.sqrt(t * t + rest * KNEE * KNEE)) / rest
}

/** The gradient by v of a log density, Jacobian included, given its gradient by y. */
export const warpedSlope = ({ scale, skew }: Warp, v: number, slope: number): number => {
  const h = hyperbola(v)
  const steepness = 1 + (skew * v) / h
  return slope * scale * steepness + (skew * KNEE * KNEE) / (h * h * h * steepness)
}

/**
 * A probability that the data leave loose, such as the flexible pool's ceiling. Its logit has one long tail,
 * and other coordinates follow the probability itself, which bends the posterior into a ridge.
 */
export interface Lead extends Warp {
  readonly index: number
  /** How far each other coordinate moves with the lead's coordinate y, and with expit(y). */
  readonly withLogit: Float64Array
  readonly withProbability: Float64Array
}

/**
 * Coordinates z in which the posterior is close to standard normal: a dense linear map, then each lead is
 * warped and the other coordinates are sheared along with it.
 */
export interface Chart extends Normal {
  readonly leads: ReadonlyArray<Lead>
}

/** Sets `point` from z, by way of `linear`, and returns the log Jacobian up to a constant. */
export const unfold = (chart: Chart, z: Float64Array, linear: Float64Array, point: Float64Array): number => {
  timesLower(chart.factor, z, linear)
  for (let i = 0; i < z.length; i++) {
    linear[i]! += chart.centre[i]!
    point[i] = linear[i]!
  }
  let jacobian = 1
  for (const lead of chart.leads) {
    const v = linear[lead.index]!
    const y = warp(lead, v)
    const probability = expit(y)
    const { withLogit, withProbability } = lead
    point[lead.index] = y
    jacobian *= 1 + (lead.skew * v) / hyperbola(v)
    for (let i = 0; i < z.length; i++) point[i]! += withLogit[i]! * y + withProbability[i]! * probability
  }
  return Math.log(jacobian)
}

/** The gradient by a lead's y when the other coordinates are sheared along with it. */
export const shearedSlope = (lead: Omit<Lead, keyof Warp>, y: number, gradient: Float64Array): number => {
  const probability = expit(y)
  const steepness = probability * (1 - probability)
  const { withLogit, withProbability } = lead
  let slope = gradient[lead.index]!
  for (let i = 0; i < gradient.length; i++)
    slope += gradient[i]! * (withLogit[i]! + withProbability[i]! * steepness)
  return slope
}

/** Turns a gradient by the point into the gradient by z. `gradient` is overwritten on the way. */
export const pullBack = (
  chart: Chart,
  linear: Float64Array,
  point: Float64Array,
  gradient: Float64Array,
  out: Float64Array,
): Float64Array => {
  for (const lead of chart.leads) {
    gradient[lead.index] = warpedSlope(
      lead,
      linear[lead.index]!,
      shearedSlope(lead, point[lead.index]!, gradient),
    )
  }
  return timesUpper(chart.factor, gradient, out)
}

/** Undoes the warps and shears. */
export const straighten = (leads: ReadonlyArray<Lead>, point: Float64Array): Float64Array => {
  const linear = point.slice()
  for (const lead of leads) {
    const y = point[lead.index]!
    const probability = expit(y)
    linear[lead.index] = unwarp(lead, y)
    for (let i = 0; i < point.length; i++)
      linear[i]! -= lead.withLogit[i]! * y + lead.withProbability[i]! * probability
  }
  return linear
}

/** The z of a point. */
export const fold = (chart: Chart, point: Float64Array): Float64Array =>
  solveLower(
    chart.factor,
    straighten(chart.leads, point).map((v, i) => v - chart.centre[i]!),
  )
