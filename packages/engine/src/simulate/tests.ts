import { type BetaShapes, interpretRate } from "@cupel/likelihood"
import { expit, type Rng } from "@cupel/numerics"
import { inputError } from "@cupel/schema"
import { expectation, withMean } from "./population.ts"
import type { WorldTest } from "./world.ts"

export interface TrueRates {
  readonly sensitivity: number
  readonly specificity: number
}

/** Each true rate, or the beta distribution that it is drawn from. */
export type RateSources = Readonly<Record<keyof TrueRates, number | BetaShapes>>

const eachRate = (sources: RateSources, drawn: (shapes: BetaShapes) => number): TrueRates => {
  const rate = (source: number | BetaShapes) => (typeof source === "number" ? source : drawn(source))
  return { sensitivity: rate(sources.sensitivity), specificity: rate(sources.specificity) }
}

export const meanRates = (sources: RateSources): TrueRates => eachRate(sources, ([a, b]) => a / (a + b))

const beatsChance = ({ sensitivity, specificity }: TrueRates): boolean => sensitivity + specificity > 1

export const rateSources = (test: WorldTest, key: string): RateSources => {
  const source = (kind: keyof TrueRates) => {
    const stated = interpretRate(test[kind], `${key}.${kind}`)
    const actual = test.actual?.[kind]
    if (actual !== undefined || test[kind] !== "unknown") return actual ?? stated
    throw inputError({
      key: `${key}.${kind}`,
      cause: `The study may leave the ${kind} unknown, but a simulation needs its true value.`,
      remedy: `Add it to this test, as in actual: { ${kind}: 0.9 }.`,
    })
  }
  const sources = { sensitivity: source("sensitivity"), specificity: source("specificity") }
  if (beatsChance(meanRates(sources))) return sources
  const cause = "This test does no better than chance."
  throw inputError({ key, cause, remedy: "Give a sensitivity and specificity that sum to more than 1." })
}

/** A draw from the prior that the model uses, in which a test does better than chance. */
export const drawRates = (sources: RateSources, rng: Rng): TrueRates => {
  for (;;) {
    const rates = eachRate(sources, ([a, b]) => rng.beta(a, b))
    if (beatsChance(rates)) return rates
  }
}

/**
 * The chance of a positive result at each liability, for the unaffected and for the affected. It averages to
 * the test's rates within each class, however strongly the mistakes follow the liability.
 */
export const positiveChances = (
  { sensitivity, specificity }: TrueRates,
  follows: number,
  risk: (z: number) => number,
): ReadonlyArray<(z: number) => number> =>
  [1 - specificity, sensitivity].map((rate, status) => {
    if (follows === 0 || rate === 0 || rate === 1) return () => rate
    const share = (z: number) => (status ? risk(z) : 1 - risk(z))
    const joint = withMean((level) => (z) => share(z) * expit(level + follows * z), rate * expectation(share))
    return (z) => joint(z) / share(z)
  })
