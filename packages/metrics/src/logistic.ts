import { logit, portable, sum } from "@cupel/numerics"
import { type Loss, logLosses } from "./accuracy.ts"
import { type Observations, ofRisks, type Tally, tally } from "./tally.ts"

/** A fitted coefficient. NaN when the likelihood has no finite maximum. */
export interface Coefficient {
  readonly estimate: number
  /** Its mean under other weights or statuses is the Newton step from `estimate` towards their fit. */
  readonly influence: Loss
}

/** The gradient and information of the log likelihood. Leaves each level's fitted probability in `fitted`. */
const derivatives = (
  levels: Tally,
  x: Float64Array,
  intercept: number,
  slope: number,
  fitted: Float64Array,
) => {
  const { cases, controls } = levels
  let g0 = 0
  let g1 = 0
  let h00 = 0
  let h01 = 0
  let h11 = 0
  for (let k = 0; k < x.length; k++) {
    const p = 1 / (1 + portable.exp(-intercept - slope * x[k]!))
    const residual = cases[k]! * (1 - p) - controls[k]! * p
    const information = (cases[k]! + controls[k]!) * p * (1 - p)
    fitted[k] = p
    g0 += residual
    g1 += residual * x[k]!
    h00 += information
    h01 += information * x[k]!
    h11 += information * x[k]! * x[k]!
  }
  return { g0, g1, h00, h01, h11 }
}

/** A coefficient whose influence is (G − fitted)(a + b x). */
const coefficient = (estimate: number, fitted: Float64Array, x: Float64Array, a: number, b: number) => {
  const [ifCase, ifControl] = [x.slice(), x.slice()]
  for (let k = 0; k < x.length; k++) {
    ifCase[k] = (1 - fitted[k]!) * (a + b * x[k]!)
    ifControl[k] = -fitted[k]! * (a + b * x[k]!)
  }
  return { estimate, influence: { ifCase, ifControl } }
}

const noFit = (x: Float64Array): Coefficient => coefficient(Number.NaN, x, x, 0, 0)

const hasBothClasses = ({ cases, controls }: Tally): boolean => sum(cases) > 0 && sum(controls) > 0

/** Whether some case lies below some control, and some control below some case. */
const overlaps = ({ cases, controls }: Tally, x: Float64Array): boolean => {
  const lowest = (mass: Float64Array) => x[mass.findIndex((m) => m !== 0)]!
  const highest = (mass: Float64Array) => x[mass.findLastIndex((m) => m !== 0)]!
  return lowest(cases) < highest(controls) && lowest(controls) < highest(cases)
}

const standardise = ({ cases, controls }: Tally, values: Float64Array) => {
  let centre = 0
  let squares = 0
  for (let k = 0; k < values.length; k++) centre += (cases[k]! + controls[k]!) * values[k]!
  const x = values.slice()
  for (let k = 0; k < x.length; k++) {
    x[k]! -= centre
    squares += (cases[k]! + controls[k]!) * x[k]! * x[k]!
  }
  const scale = Math.sqrt(squares)
  for (let k = 0; k < x.length; k++) x[k]! /= scale
  return { x, scale }
}

const MOST_STEPS = 200

/** Newton's method squares its error, so the estimate after a step this small is good to about 1e-10. */
const LAST_STEP = 1e-5

/** Newton's method, within a radius that halves whenever a step turns back on the last. */
const fitSlope = (levels: Tally, values: Float64Array): Coefficient => {
  if (!hasBothClasses(levels) || !overlaps(levels, values)) return noFit(values)
  const { x, scale } = standardise(levels, values)
  const fitted = x.slice()
  let [intercept, slope, radius, last0, last1] = [logit(sum(levels.cases)), 0, 2, 0, 0]
  for (let step = 0; step < MOST_STEPS; step++) {
    const { g0, g1, h00, h01, h11 } = derivatives(levels, x, intercept, slope, fitted)
    const determinant = h00 * h11 - h01 * h01
    if (!(determinant > 0)) break
    const [step0, step1] = [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant]
    const length = Math.sqrt(step0 * step0 + step1 * step1)
    if (length < LAST_STEP) {
      const unit = 1 / (determinant * scale)
      return coefficient((slope + step1) / scale, fitted, x, -h01 * unit, h00 * unit)
    }
    if (length > radius) radius *= step0 * last0 + step1 * last1 < 0 ? 0.5 : 1.2
    last0 = step0 * Math.min(1, radius / length)
    last1 = step1 * Math.min(1, radius / length)
    intercept += last0
    slope += last1
  }
  return noFit(values)
}

/** With the slope held at 1. The root stays bracketed, and a step that leaves the bracket bisects it. */
const fitIntercept = (levels: Tally, x: Float64Array): Coefficient => {
  if (!hasBothClasses(levels)) return noFit(x)
  const fitted = x.slice()
  const logOdds = portable.log(sum(levels.cases) / sum(levels.controls))
  let [low, high] = [logOdds - x.at(-1)!, logOdds - x[0]!]
  let intercept = Math.min(high, Math.max(low, 0))
  for (let step = 0; step < MOST_STEPS; step++) {
    const { g0, h00 } = derivatives(levels, x, intercept, 1, fitted)
    const next = intercept + g0 / h00
    if (Math.abs(next - intercept) < LAST_STEP) return coefficient(next, fitted, x, 1 / h00, 0)
    if (g0 > 0) low = intercept
    else high = intercept
    intercept = next > low && next < high ? next : (low + high) / 2
  }
  return noFit(x)
}

const logits = (levels: Tally): Float64Array => {
  const { ifCase, ifControl } = logLosses(levels)
  const x = ifControl.slice()
  for (let k = 0; k < x.length; k++) x[k]! -= ifCase[k]!
  return x
}

/** {@link calibrationIntercept}, with its influence. */
export const fitCalibrationIntercept = ofRisks((levels) => fitIntercept(levels, logits(levels)))

/** {@link calibrationSlope}, with its influence. */
export const fitCalibrationSlope = ofRisks((levels) => fitSlope(levels, logits(levels)))

/** The log odds ratio for one unit more of any covariate, by logistic regression on it alone. */
export const fitLogOddsRatio = (...observations: Observations): Coefficient => {
  const levels = tally(...observations)
  return fitSlope(levels, levels.scores)
}

/**
 * Calibration in the large: `a` in logit P(case) = a + logit(score). Negative when the score runs high.
 *
 * @see Cox (1958), Biometrika 45(3/4), 562-565.
 */
export const calibrationIntercept = (...observations: Observations): number =>
  fitCalibrationIntercept(...observations).estimate

/** `b` in logit P(case) = a + b·logit(score). Below 1 when the score is overconfident. */
export const calibrationSlope = (...observations: Observations): number =>
  fitCalibrationSlope(...observations).estimate
