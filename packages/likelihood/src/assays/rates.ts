import { betaCdf, betaQuantile, portable, solveRising } from "@cupel/numerics"
import { inputError, type Rate } from "@cupel/schema"

export type BetaShapes = readonly [a: number, b: number]

/** The beta distribution whose central 95% interval this is. */
const betaWithInterval = (low: number, high: number): BetaShapes => {
  const withSize = (size: number): BetaShapes => {
    const mean = solveRising((m) => -betaCdf(low, m * size, (1 - m) * size), -0.025, 0, 1)
    return [mean * size, (1 - mean) * size]
  }
  // With the lower end held, the upper end falls as the distribution tightens.
  return withSize(
    portable.exp(solveRising((t) => -betaQuantile(0.975, ...withSize(portable.exp(t))), -high, -3, 20)),
  )
}

/** A rate that is known exactly, or the shapes of its beta prior. `key` is its place in the study. */
export const interpretRate = (rate: Rate, key: string): number | BetaShapes => {
  if (typeof rate === "number") return rate
  if (rate === "unknown") return [1, 1]
  if ("beta" in rate) return rate.beta
  if ("correct" in rate) {
    if (rate.correct <= rate.of) return [rate.correct + 0.5, rate.of - rate.correct + 0.5]
    const cause = `A test cannot be correct ${rate.correct} times out of ${rate.of}.`
    throw inputError({ key, cause, remedy: "Check that the two counts are not swapped." })
  }
  const [low, high] = rate.interval
  if (low > 0 && low < high && high < 1) return betaWithInterval(low, high)
  throw inputError({
    key,
    cause: `No beta distribution has the central 95% interval [${low}, ${high}].`,
    remedy:
      "Give the lower end first, with both ends above 0 and below 1, or give counts: { correct: 45, of: 45 }.",
  })
}
