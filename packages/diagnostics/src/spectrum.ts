import { mean, portable } from "@cupel/numerics"
import { autocovariance } from "./autocovariance.ts"

/**
 * The spectral density at frequency zero, which is n times the variance of the chain's mean. It comes from
 * the Yule-Walker autoregression with the lowest AIC among orders up to 10 log₁₀ n. A constant chain has 0.
 */
export const spectrumAtZero = (chain: Float64Array): number => {
  const n = chain.length
  if (chain.every((x) => x === chain[0])) return 0
  const centre = mean(chain)
  const covariance = autocovariance(
    chain.map((x) => x - centre),
    n,
  )
  let coefficients: Array<number> = []
  let innovation = covariance(0)
  let best = { aic: Infinity, density: Number.NaN }
  for (let order = 0; order <= Math.min(n - 1, 10 * portable.log10(n)); order++) {
    if (order > 0) {
      // One step of the Levinson-Durbin recursion.
      const explained = coefficients.reduce((total, a, k) => total + a * covariance(order - 1 - k), 0)
      const partial = (covariance(order) - explained) / innovation
      coefficients = [...coefficients.map((a, k, all) => a - partial * all[order - 2 - k]!), partial]
      innovation *= 1 - partial * partial
    }
    const aic = n * portable.log(innovation) + 2 * order
    const gain = coefficients.reduce((rest, a) => rest - a, 1)
    if (aic < best.aic) best = { aic, density: (innovation * n) / (n - order - 1) / (gain * gain) }
  }
  return best.density
}
