import { betaQuantile, mean, variance } from "@cupel/numerics"
import type { Draws, RatePrior, TermRow } from "@cupel/schema"
import type { Outline } from "./jobs.ts"

export const ratePriors = ({ rates }: Outline): Array<RatePrior> =>
  rates.flatMap(({ name, prior }) => {
    if (!("beta" in prior)) return []
    const [a, b] = prior.beta
    const [lower, upper] = [betaQuantile(0.025, a, b), betaQuantile(0.975, a, b)]
    return { parameter: name, beta: prior.beta, mean: a / (a + b), lower, upper }
  })

/** @see Iversen, Parmigiani and Chen (2007), Table 2. */
export const termRows = ({ simplex, firstWeight }: Outline, { parameters, values }: Draws): Array<TermRow> =>
  Array.from({ length: simplex?.selectable ? 2 * simplex.columns : 0 }, (_, t) => {
    const weights = values[firstWeight + t]!
    const whenIn = weights.filter((weight) => weight > 0)
    return {
      term: parameters[firstWeight + t]!.slice("weight[".length, -1),
      included: whenIn.length / weights.length,
      meanGivenIncluded: mean(whenIn),
      sdGivenIncluded: whenIn.length > 1 ? Math.sqrt(variance(whenIn)) : Number.NaN,
    }
  })
