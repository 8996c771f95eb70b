// Each subject has a standard normal liability z, which sets the true risk. A score sees z through noise.
// Population values are integrals over normal variables, by the trapezoid rule.

import { auc, brier } from "@cupel/metrics"
import { expit, portable, solveRising, sum } from "@cupel/numerics"
import { inputError } from "@cupel/schema"
import type { World, WorldScore } from "./world.ts"

type Curve = (z: number) => number

const normalGrid = (points: number) => {
  const at = new Float64Array(points).map((_, i) => 12 * (i / (points - 1) - 0.5))
  const density = at.map((z) => portable.exp(-0.5 * z * z))
  const total = sum(density)
  return { at, weights: density.map((value) => value / total) }
}

const FINE = normalGrid(481)
const COARSE = normalGrid(41)

/** The mean of `f` over a standard normal variable. */
export const expectation = (f: Curve, { at, weights } = FINE): number => {
  let total = 0
  for (let i = 0; i < at.length; i++) total += weights[i]! * f(at[i]!)
  return total
}

/** The member of a family of curves, rising in `level`, that has this mean. */
export const withMean = (family: (level: number) => Curve, mean: number): Curve =>
  family(solveRising((level) => expectation(family(level)), mean, -100, 100))

/** A measure of `score(x)`, in a population whose risk at a standard normal x is `risk(x)`. */
const judged = (measure: typeof auc, score: Curve, risk: Curve): number => {
  const risks = FINE.at.map((x) => Math.min(1, risk(x)))
  // Each point of the grid is a case and then a control.
  const pairs = new Float64Array(2 * risks.length)
  return measure(
    pairs.map((_, i) => score(FINE.at[i >> 1]!)),
    pairs.map((_, i) => 1 - (i & 1)),
    pairs.map((_, i) => FINE.weights[i >> 1]! * (i & 1 ? 1 - risks[i >> 1]! : risks[i >> 1]!)),
  )
}

const aucOf = (risk: Curve): number => judged(auc, (x) => x, risk)

/** The risk at x, where x is standard normal and has this correlation with the liability. */
const seenThrough = (risk: Curve, correlation: number): Curve => {
  const noise = Math.sqrt(1 - correlation * correlation)
  return (x) => expectation((e) => risk(correlation * x + noise * e), COARSE)
}

/** Where a rising `f` reaches `target`, by false position (Illinois), which needs few of these costly values. */
const reach = (f: Curve, target: number, low: number, high: number): number => {
  let [a, b, fa, fb] = [low, high, f(low) - target, f(high) - target]
  if (fa >= 0) return low
  if (fb <= 0) return high
  for (let step = 0; step < 100 && Math.abs(fb) > 1e-9; step++) {
    const next = b - (fb * (b - a)) / (fb - fa)
    const value = f(next) - target
    if (value * fb < 0) [a, fa] = [b, fb]
    else fa /= 2
    ;[b, fb] = [next, value]
  }
  return b
}

const STEEPEST = 12

const trueRisk = ({ prevalence, risk: shape = {} }: World, wanted: number) => {
  const { ceiling = 1, floor = 0, bend = 0 } = shape
  if (!(floor < prevalence && prevalence < ceiling)) {
    const cause = `A risk from ${floor} to ${ceiling} cannot give a prevalence of ${prevalence}.`
    throw inputError({
      key: "risk",
      cause,
      remedy: "Put the floor below the prevalence, and the ceiling above.",
    })
  }
  const riskAt = (spread: number) =>
    withMean(
      (level) => (z) => floor + (ceiling - floor) * expit(level + spread * (z + bend * Math.sqrt(z * z + 1))),
      prevalence,
    )
  const spread = reach((steepness) => aucOf(riskAt(steepness)), wanted, 0, STEEPEST)
  const risk = riskAt(spread)
  if (spread < STEEPEST) return { risk, spread }
  const cause = `A risk from ${floor} to ${ceiling} cannot reach an AUC of ${wanted} at this prevalence.`
  throw inputError({ key: "auc", cause, remedy: `Ask for less than ${aucOf(risk).toFixed(3)}.` })
}

const scoreList = ({ scores = 3 }: World, best: number): ReadonlyArray<WorldScore> =>
  typeof scores === "number"
    ? Array.from({ length: scores }, (_, m) => ({ auc: best - ((best - 0.5) * (m + 0.2)) / (3 * scores) }))
    : scores

interface PopulationScore {
  readonly name: string
  /** Of what the score sees with the liability. */
  readonly correlation: number
  /** The score, from the standard normal variable that it sees. */
  readonly value: Curve
  readonly auc: number
  readonly brier: number
}

export interface Population {
  readonly risk: Curve
  readonly scores: ReadonlyArray<PopulationScore>
}

/** E expit(a + σe) ≈ expit(a / √(1 + c²σ²)), with this c² (Zeger, Liang and Albert 1988). */
const ATTENUATION = 0.346

/**
 * A score is logistic in what it sees and has the prevalence as its mean, until the world distorts it. It knows
 * nothing of a ceiling, floor or bend. `asTested` turns a risk into the chance of a positive first test.
 */
export const populationOf = (world: World, asTested: Curve): Population => {
  const stated = typeof world.scores === "object" ? world.scores.flatMap((score) => score.auc ?? []) : []
  const best = world.auc ?? (stated.length > 0 ? Math.max(...stated) : 0.85)
  const { risk } = trueRisk(world, best)
  const { spread } = trueRisk({ ...world, risk: {} }, best)
  const scores = scoreList(world, best).map((score, m): PopulationScore => {
    const { name = `score${m + 1}`, auc: wanted = best, shift = 0, slope = 1, trainedOnTest } = score
    if (wanted > best) {
      const cause = `No score can beat the true risk, whose AUC is ${best}.`
      throw inputError({ key: `scores[${m}].auc`, cause, remedy: "Raise the world's auc, or leave it out." })
    }
    // A score must rise with what it sees, or all of its values would tie.
    const correlation = wanted === best ? 1 : reach((r) => aucOf(seenThrough(risk, r)), wanted, 0.001, 1)
    const steepness =
      (spread * correlation) / Math.sqrt(1 + ATTENUATION * spread * spread * (1 - correlation * correlation))
    const level = solveRising(
      (a) => expectation((x) => expit(a + steepness * x)),
      world.prevalence,
      -100,
      100,
    )
    const own: Curve = (x) => expit(level + shift + slope * steepness * x)
    const value: Curve = trainedOnTest ? (x) => asTested(own(x)) : own
    const seen = seenThrough(risk, correlation)
    return { name, correlation, value, auc: judged(auc, value, seen), brier: judged(brier, value, seen) }
  })
  return { risk, scores }
}
