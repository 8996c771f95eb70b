import { clamp, type Rng, sum } from "@cupel/numerics"
import type { Parameter, Prior, Target } from "@cupel/plugin"

const drawValue = (prior: Prior, rng: Rng): number => {
  if ("beta" in prior) return rng.beta(...prior.beta)
  if ("normal" in prior) return prior.normal[0] + prior.normal[1] * rng.normal()
  if ("logNormal" in prior) return Math.exp(prior.logNormal[0] + prior.logNormal[1] * rng.normal())
  const [degrees, location, scale] = prior.studentT
  return location + (scale * rng.normal()) / Math.sqrt((2 * rng.gamma(degrees / 2)) / degrees)
}

export const meetsConstraints = (parameters: ReadonlyArray<Parameter>, values: ArrayLike<number>): boolean =>
  parameters.every(({ within, above = [] }, i) => {
    const bounds = above.map(({ name, complement }) => {
      const other = values[parameters.findIndex((parameter) => parameter.name === name)]!
      return complement ? 1 - other : other
    })
    return (
      values[i]! >= Math.max(within?.[0] ?? -Infinity, ...bounds) && values[i]! <= (within?.[1] ?? Infinity)
    )
  })

/** Probabilities stay a little way from 0 and 1, so that finite differences have room. */
const drawParameters = (parameters: ReadonlyArray<Parameter>, rng: Rng): Array<number> => {
  for (let tries = 0; tries < 100_000; tries++) {
    const values = parameters.map(({ prior }) =>
      "beta" in prior ? clamp(drawValue(prior, rng), 0.001, 0.999) : drawValue(prior, rng),
    )
    if (meetsConstraints(parameters, values)) return values
  }
  throw new Error("The constraints on its parameters leave next to none of their prior.")
}

/** A position drawn from the prior. Of a selectable simplex, each column is in, as x or as 1 − x. */
export const drawPosition = (
  { parameters, simplex }: Pick<Target, "parameters" | "simplex">,
  rng: Rng,
): Float64Array => {
  const masses = Array.from({ length: simplex?.columns ?? 0 }, () => rng.exponential())
  const weights = masses.map((mass) => mass / sum(masses))
  const plain = weights.map((weight) => (simplex?.selectable && rng.uniform() < 0.5 ? 0 : weight))
  const flipped = simplex?.selectable ? weights.map((weight, m) => weight - plain[m]!) : []
  return Float64Array.from([...drawParameters(parameters, rng), ...plain, ...flipped])
}
