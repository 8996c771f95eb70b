import { cholesky, choleskySolve, portable } from "@cupel/numerics"
import { normalise } from "./model.ts"
import { STEPS_PER_UNIT, type Tally } from "./tally.ts"
import { scoredClasses } from "./terms.ts"

/** Averaged scores are nearly calibrated already, so a class's own slope is N(1, ½²) and any other N(0, ½²). */
const SLOPE_PRECISION = 4
/** With more than two classes only the intercepts' differences matter, and this settles their level. */
const INTERCEPT_PRECISION = 0.01
const MOST_PASSES = 200

/**
 * Multinomial logistic regression of the class on the out-of-fold scores, by Newton steps on one class at a time.
 * Gives each class's intercept and then its slopes. With two classes, the first class's row is zero.
 */
export const calibrate = (tally: Tally, shares: Float64Array): Array<Float64Array> => {
  const classes = shares.length
  const scored = scoredClasses(classes)
  const width = scored.length + 1
  // One more subject of each class, with no evidence, smooths the shares as the classic model does.
  const steps = Int32Array.from([...tally.steps, ...scored.map(() => 0)])
  const subjects = Float64Array.from([...tally.subjects, ...shares.map(() => 1)])
  const bins = subjects.length / classes
  const design = new Float64Array(bins * width).map((_, at) =>
    at % width === 0 ? 1 : steps[at - Math.floor(at / width) - 1]! / STEPS_PER_UNIT,
  )
  const priors = Array.from(shares, (share, c) =>
    Float64Array.of(portable.log(share / shares[0]!), ...scored.map((own) => (own === c ? 1 : 0))),
  )
  // With no slope the start is the class shares, from which Newton's method is safe.
  const rows = priors.map((prior) => prior.map((x, k) => (k === 0 ? x : 0)))
  const unrelated = rows.map((row) => row.slice())
  const logOdds = new Float64Array(bins * classes).map((_, at) => rows[at % classes]![0]!)
  const fitted = new Float64Array(classes)

  const newtonStep = (c: number): Float64Array => {
    const precision = (k: number) => (k === 0 ? INTERCEPT_PRECISION : SLOPE_PRECISION)
    const gradient = rows[c]!.map((x, k) => precision(k) * (priors[c]![k]! - x))
    const hessian = new Float64Array(width * width)
    for (let k = 0; k < width; k++) hessian[k * width + k] = precision(k)
    for (let bin = 0; bin < bins; bin++) {
      let size = 0
      for (let other = 0; other < classes; other++) {
        fitted[other] = logOdds[bin * classes + other]!
        size += subjects[bin * classes + other]!
      }
      normalise(fitted, 0, classes)
      const residual = subjects[bin * classes + c]! - size * fitted[c]!
      const curvature = size * fitted[c]! * (1 - fitted[c]!)
      for (let k = 0; k < width; k++) {
        gradient[k]! += residual * design[bin * width + k]!
        for (let l = 0; l <= k; l++)
          hessian[k * width + l]! += curvature * design[bin * width + k]! * design[bin * width + l]!
      }
    }
    return choleskySolve(cholesky(hessian, width)!, gradient)
  }

  /** Moves a class's row, by at most 4 in any bin's log odds, and gives the largest move. */
  const move = (c: number, step: Float64Array): number => {
    const change = new Float64Array(bins)
    for (let bin = 0; bin < bins; bin++)
      for (let k = 0; k < width; k++) change[bin]! += step[k]! * design[bin * width + k]!
    const largest = change.reduce((most, x) => Math.max(most, Math.abs(x)), 0)
    const length = Math.min(1, 4 / largest)
    for (let k = 0; k < width; k++) rows[c]![k]! += length * step[k]!
    for (let bin = 0; bin < bins; bin++) logOdds[bin * classes + c]! += length * change[bin]!
    return largest
  }

  for (let pass = 0; pass < MOST_PASSES; pass++)
    if (Math.max(...scored.map((c) => move(c, newtonStep(c)))) < (classes === 2 ? 1e-9 : 1e-2)) break
  // A score that points the wrong way out of fold is noise, and must not be turned round.
  return classes === 2 && rows[1]![1]! < 0 ? unrelated : rows
}
