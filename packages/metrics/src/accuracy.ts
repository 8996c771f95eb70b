import { clamp, dot, portable, sum } from "@cupel/numerics"
import { type Observations, ofRisks, type Tally, tally } from "./tally.ts"

/** Before a logarithm, scores are moved in to this distance from 0 and 1. No subject is dropped. */
export const CLIP = 1e-6

/** What a subject at each level of a tally counts for, as a case and as a control. */
export interface Loss {
  readonly ifCase: Float64Array
  readonly ifControl: Float64Array
}

/** The mean of G·loss(1) + (1 − G)·loss(0). Being linear in the status G, it suits any stand-in for G. */
export const meanLoss = ({ cases, controls }: Tally, { ifCase, ifControl }: Loss): number =>
  dot(cases, ifCase) + dot(controls, ifControl)

/** The squared error of each forecast. */
export const squaredErrors = (forecasts: Float64Array): Loss => {
  const [ifCase, ifControl] = [forecasts.slice(), forecasts.slice()]
  for (let k = 0; k < forecasts.length; k++) {
    ifCase[k] = (1 - forecasts[k]!) * (1 - forecasts[k]!)
    ifControl[k] = forecasts[k]! * forecasts[k]!
  }
  return { ifCase, ifControl }
}

/** Minus the log of the probability that each level's score gives to each outcome. */
export const logLosses = ofRisks(({ scores }): Loss => {
  const [ifCase, ifControl] = [scores.slice(), scores.slice()]
  for (let k = 0; k < scores.length; k++) {
    ifCase[k] = -portable.log(clamp(scores[k]!, CLIP, 1 - CLIP))
    ifControl[k] = -portable.log(clamp(1 - scores[k]!, CLIP, 1 - CLIP))
  }
  return { ifCase, ifControl }
})

/** The share of subjects who are cases. */
export const prevalence = (...observations: Observations): number => {
  const { cases, controls } = tally(...observations)
  return sum(cases) / (sum(cases) + sum(controls))
}

/** Mean score minus mean status: positive when the score runs high. */
export const bias = ofRisks(
  (levels) => meanLoss(levels, { ifCase: levels.scores, ifControl: levels.scores }) - sum(levels.cases),
)

/**
 * The mean squared error against the 0/1 status: (S − p)² + p(1 − p) for a subject with probability p.
 *
 * @see Brier (1950), Monthly Weather Review 78(1), 1-3, whose two-category sum is twice this.
 */
export const brier = ofRisks((levels) => meanLoss(levels, squaredErrors(levels.scores)))

/** The root of the Brier score. A noisy stand-in can take a mean square below 0; its root is then 0. */
export const rmse = ofRisks((levels) => Math.sqrt(Math.max(0, brier(levels))))

/** RMSE(1) of Iversen, Parmigiani and Chen (2007): √(RMSE² − bias²). */
export const rmseDebiased = ofRisks((levels) =>
  Math.sqrt(Math.max(0, brier(levels) - bias(levels) * bias(levels))),
)

/** The mean negative log likelihood in nats, with scores clipped by {@link CLIP}. */
export const logLoss = ofRisks((levels) => meanLoss(levels, logLosses(levels)))
