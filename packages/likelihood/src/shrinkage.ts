import { portable, sum } from "@cupel/numerics"
import type { Target } from "@cupel/plugin"
import { layoutOf, type Model } from "./model.ts"

/**
 * The target with the `shrinkage` of the model's weights multiplied in. Samplers know only each parameter's own
 * prior, so this part of the prior goes to them with the likelihood.
 *
 * Its mode shrinks the weights far more than its draws do. To find a mode that is like the draws, give their
 * `variances`, which are then added to the squares. The weights' variances must come last.
 */
export const withShrinkage = (target: Target, model: Model, variances?: Float64Array): Target => {
  const weights = "weights" in model.structure ? model.structure.weights : undefined
  if (weights?.kind !== "real" || !weights.shrinkage?.length) return target
  const { weightsAt } = layoutOf(model)
  const runs = weights.shrinkage.map(({ first, count, strength, scale }) => {
    const own = variances?.subarray(-weights.terms.length).subarray(first, first + count) ?? []
    return {
      from: weightsAt + first,
      to: weightsAt + first + count,
      strength,
      least: strength * scale * scale + sum(own),
    }
  })
  const logFactor = (position: Float64Array, gradient?: Float64Array): number => {
    let total = 0
    for (const { from, to, strength, least } of runs) {
      let squares = least
      for (let i = from; i < to; i++) squares += position[i]! * position[i]!
      for (let i = from; gradient && i < to; i++) gradient[i]! -= (strength * position[i]!) / squares
      total -= (strength / 2) * portable.log(squares / least)
    }
    return total
  }
  const { parameters, simplex, size, cost } = target
  return {
    parameters,
    simplex,
    size,
    cost,
    logLikelihood: (position) => target.logLikelihood(position) + logFactor(position),
    approximate: (position, gradient) =>
      target.approximate(position, gradient) + logFactor(position, gradient),
  }
}
