import type { Parameter } from "@cupel/plugin"

/**
 * Adds to `gradient` the slope of `f` by each of `values`, by finite differences that stay within the prior's
 * range. `f` must read `values`, which are left as they were.
 */
export const addNumericGradient = (
  f: () => number,
  values: Float64Array,
  parameters: ReadonlyArray<Parameter>,
  gradient: Float64Array,
): void => {
  if (values.length === 0) return
  const base = f()
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!
    const { prior } = parameters[i]!
    const scale =
      "beta" in prior ? (value < 0.5 ? 1 : -1) : "logNormal" in prior ? value : 1 + Math.abs(value)
    values[i] = value + 1e-7 * scale
    gradient[i]! += (f() - base) / (values[i]! - value)
    values[i] = value
  }
}
