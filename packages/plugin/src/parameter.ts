import { portable } from "@cupel/numerics"

/** A prior, which also gives the parameter's range: (0, 1), the positive numbers, or all numbers. */
export type Prior =
  | { readonly beta: readonly [a: number, b: number] }
  | { readonly logNormal: readonly [meanLog: number, sdLog: number] }
  | { readonly normal: readonly [mean: number, sd: number] }
  | { readonly studentT: readonly [degrees: number, location: number, scale: number] }

export interface Parameter {
  /** Its name in the outputs. */
  readonly name: string
  readonly prior: Prior
  /** For a beta prior: a narrower range than (0, 1). */
  readonly within?: readonly [number, number] | undefined
  /**
   * For a beta prior: other such parameters of the same list that this one must exceed, or whose complement
   * it must exceed. The constraints truncate the joint prior, and must not form a circle.
   */
  readonly above?: ReadonlyArray<{ readonly name: string; readonly complement?: boolean }> | undefined
}

/** A value in the middle of a prior, from which to start. */
export const priorCentre = (prior: Prior): number => {
  if ("beta" in prior) return prior.beta[0] / (prior.beta[0] + prior.beta[1])
  if ("logNormal" in prior) return portable.exp(prior.logNormal[0])
  return "normal" in prior ? prior.normal[0] : prior.studentT[1]
}
