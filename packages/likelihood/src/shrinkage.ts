import { portable } from "@cupel/numerics"
import type { Shrinkage, Target } from "@cupel/plugin"
import { layoutOf, type Model } from "./model.ts"

/** The log of one run's factor. Adds its slopes to `gradient`, if that is given. */
const logFactor = (run: Shrinkage, at: number, position: Float64Array, gradient?: Float64Array): number => {
  const { first, count, strength, scale } = run
  const least = strength * scale * scale
  let squares = least
  for (let i = at + first; i < at + first + count; i++) squares += position[i]! * position[i]!
  for (let i = at + first; gradient && i < at + first + count; i++)
    gradient[i]! -= (strength * position[i]!) / squares
  return (-strength / 2) * portable.log(squares / least)
}

/**
 * The target with the model's {@link Shrinkage} multiplied in. Samplers know only each parameter's own prior, so
 * this part of the prior goes to them with the likelihood.
 */
export const withShrinkage = (target: Target, model: Model): Target => {
  const weights = "weights" in model.structure ? model.structure.weights : undefined
  const runs = (weights?.kind === "real" && weights.shrinkage) || []
  if (runs.length === 0) return target
  const { weightsAt } = layoutOf(model)
  const logFactors = (position: Float64Array, gradient?: Float64Array): number =>
    runs.reduce((total, run) => total + logFactor(run, weightsAt, position, gradient), 0)
  const { parameters, simplex, size, cost } = target
  return {
    parameters,
    simplex,
    size,
    cost,
    logLikelihood: (position) => target.logLikelihood(position) + logFactors(position),
    approximate: (position, gradient) =>
      target.approximate(position, gradient) + logFactors(position, gradient),
  }
}
