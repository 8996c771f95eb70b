import { sum } from "@cupel/numerics"
import { type Observations, ofRisks, type Tally, tally } from "./tally.ts"

/**
 * The chance that a case outscores a control, with half credit for ties. The direction is fixed, so it may
 * fall below 0.5. No subject is paired with itself. NaN without both cases and controls.
 */
export const auc = (...observations: Observations): number => {
  const { cases, controls, selfPairs } = tally(...observations)
  let concordant = 0
  let discordant = 0
  let casesBelow = 0
  let controlsBelow = 0
  for (let k = 0; k < cases.length; k++) {
    const tied = (cases[k]! * controls[k]! - selfPairs[k]!) / 2
    concordant += cases[k]! * controlsBelow + tied
    discordant += controls[k]! * casesBelow + tied
    casesBelow += cases[k]!
    controlsBelow += controls[k]!
  }
  const pairs = concordant + discordant
  return casesBelow > 0 && controlsBelow > 0 && pairs > 0 ? concordant / pairs : Number.NaN
}

/**
 * The mean, over cases, of the precision at the case's own score, with no interpolation. A subject counts as
 * a whole case in its own precision. NaN without cases.
 */
export const averagePrecision = (...observations: Observations): number => {
  const { cases, controls, selfPairs } = tally(...observations)
  let total = 0
  let casesAbove = 0
  let above = 0
  for (let k = cases.length - 1; k >= 0; k--) {
    casesAbove += cases[k]!
    above += cases[k]! + controls[k]!
    if (above > 0) total += (cases[k]! * casesAbove + selfPairs[k]!) / above
  }
  return casesAbove > 0 ? total / casesAbove : Number.NaN
}

/** What follows from calling positive every score at or above `threshold`. */
export interface RocPoint {
  readonly threshold: number
  readonly falsePositiveRate: number
  readonly truePositiveRate: number
}

/**
 * The ROC curve of a tally in at most `points` points, evenly spaced along it. See {@link rocCurve}.
 */
export const thinnedRocCurve = ({ scores, cases, controls }: Tally, points: number): Array<RocPoint> => {
  const [allCases, allControls] = [sum(cases), sum(controls)]
  if (!(allCases > 0 && allControls > 0)) return []
  const lengthOf = (k: number) => Math.abs(cases[k]!) / allCases + Math.abs(controls[k]!) / allControls
  let length = 0
  for (let k = 0; k < scores.length; k++) length += lengthOf(k)
  const spacing = scores.length < points ? 0 : length / (points - 2)
  const curve = [{ threshold: Infinity, falsePositiveRate: 0, truePositiveRate: 0 }]
  for (let k = scores.length - 1, hits = 0, alarms = 0, travelled = 0; k > 0; k--) {
    hits += cases[k]! / allCases
    alarms += controls[k]! / allControls
    travelled += lengthOf(k)
    if (travelled < spacing) continue
    curve.push({ threshold: scores[k]!, falsePositiveRate: alarms, truePositiveRate: hits })
    travelled = 0
  }
  return [...curve, { threshold: scores[0]!, falsePositiveRate: 1, truePositiveRate: 1 }]
}

/**
 * The ROC curve from (0, 0), at an infinite threshold, to (1, 1). It moves through a tie in one step. Empty
 * without both cases and controls.
 */
export const rocCurve = (...observations: Observations): Array<RocPoint> =>
  thinnedRocCurve(tally(...observations), Infinity)

/**
 * The same scores as if they were perfectly calibrated: every subject is a case with weight S and a control
 * with weight 1 − S. Its {@link rocCurve} is the reference curve of Iversen, Parmigiani and Chen (2007).
 */
export const perfectlyCalibrated = ofRisks((levels): Tally => {
  const weights = levels.cases.map((asCase, k) => asCase + levels.controls[k]!)
  return {
    ...levels,
    cases: weights.map((weight, k) => weight * levels.scores[k]!),
    controls: weights.map((weight, k) => weight * (1 - levels.scores[k]!)),
    selfPairs: new Float64Array(weights.length),
  }
})
