import { mean } from "@cupel/numerics"
import { spectrumAtZero } from "./spectrum.ts"
import { whyUnusable } from "./unusable.ts"

export interface Geweke {
  /** Standard normal if the chain is stationary. */
  readonly z: number
  readonly note?: string
}

/**
 * The difference between the means of the `first` and `last` shares of one chain, over its standard error.
 *
 * @see Geweke (1992), Bayesian Statistics 4, 169-193.
 */
export const geweke = (draws: ArrayLike<number>, { first = 0.1, last = 0.5 } = {}): Geweke => {
  const chain = Float64Array.from(draws)
  const note = whyUnusable(chain, Math.ceil(2 / first))
  if (note) return { z: Number.NaN, note }
  const n = chain.length
  const early = chain.subarray(0, Math.ceil(1 + first * (n - 1)))
  const late = chain.subarray(Math.floor(n - last * (n - 1)) - 1)
  const error = Math.sqrt(spectrumAtZero(early) / early.length + spectrumAtZero(late) / late.length)
  if (error === 0) return { z: Number.NaN, note: "The chain is constant at both ends." }
  return { z: (mean(early) - mean(late)) / error }
}
