// Refits at the posterior mode with some parameters held, for when hundreds of refits are wanted.
import { portable } from "@cupel/numerics"
import type { Parameter, Target } from "@cupel/plugin"
import { climb, type Peak, Space } from "@cupel/samplers"

/** Values for some of a target's parameters, by name. */
export type Held = ReadonlyMap<string, number>

export interface Mode {
  readonly position: Float64Array
  readonly peak: Peak
}

/** Each parameter's range once some are held: their order constraints carry their values to the others. */
export const roomLeft = (parameters: ReadonlyArray<Parameter>, held: Held): Array<[number, number]> => {
  const room = parameters.map(({ name, within = [0, 1] }): [number, number] =>
    held.has(name) ? [held.get(name)!, held.get(name)!] : [...within],
  )
  const constraints = parameters.flatMap(({ above = [] }, p) =>
    above.map(({ name, complement }) => ({
      high: room[p]!,
      low: room[parameters.findIndex((other) => other.name === name)]!,
      complement,
    })),
  )
  for (let before = "", after = String(room); before !== after; [before, after] = [after, String(room)]) {
    for (const { high, low, complement } of constraints) {
      high[0] = Math.max(high[0], complement ? 1 - low[1] : low[0])
      if (complement) low[0] = Math.max(low[0], 1 - high[1])
      else low[1] = Math.min(low[1], high[1])
    }
  }
  return room
}

/** A held parameter keeps its place, as a coordinate that nothing depends on, so that one peak can start the next. */
const holding = (target: Target, held: Held): Target | undefined => {
  const room = roomLeft(target.parameters, held)
  const places = target.parameters.flatMap(({ name }, p) => (held.has(name) ? p : []))
  if (room.some(([low, high], p) => (places.includes(p) ? low > high + 1e-9 : low >= high))) return undefined
  const values = places.map((p) => held.get(target.parameters[p]!.name)!)
  const hold = (position: Float64Array) => {
    for (let i = 0; i < places.length; i++) position[places[i]!] = values[i]!
    return position
  }
  return {
    ...target,
    parameters: target.parameters.map((parameter, p) =>
      held.has(parameter.name)
        ? { name: parameter.name, prior: { normal: [0, 1] } }
        : { ...parameter, within: room[p], above: parameter.above?.filter(({ name }) => !held.has(name)) },
    ),
    logLikelihood: (position) => target.logLikelihood(hold(position)),
    approximate: (position, gradient) => {
      const value = target.approximate(hold(position), gradient)
      for (const p of places) gradient[p] = 0
      return value
    },
  }
}

/** The peak's curvature given coordinate p, which from now on is idle. */
export const without = ({ point, covariance, height }: Peak, p: number): Peak => {
  const size = point.length
  const given = covariance.map((value, at) => {
    const [i, j] = [Math.floor(at / size), at % size]
    if (i === p || j === p) return +(i === j)
    return value - (covariance[i * size + p]! * covariance[p * size + j]!) / covariance[p * size + p]!
  })
  return { point: point.map((y, i) => (i === p ? 0 : y)), covariance: given, height }
}

/** Undefined when the held values break a constraint, or make some subject's results impossible. */
export const findMode = (
  target: Target,
  held: Held,
  from?: Pick<Peak, "point" | "covariance">,
): Mode | undefined => {
  const narrowed = holding(target, held)
  if (!narrowed) return undefined
  const space = new Space(narrowed)
  const peak = climb(space, from?.point ?? space.middle(), from?.covariance)
  space.place(peak.point)
  const possible = Number.isFinite(peak.height + narrowed.logLikelihood(space.position))
  return possible ? { position: space.position, peak } : undefined
}

/**
 * The likelihood with other priors for its first parameters. A selectable simplex has no mode, so a Dirichlet
 * whose shapes are the terms' inclusion probabilities stands in for its prior.
 */
export const refittable = (
  likelihood: Target,
  first: ReadonlyArray<Parameter> = [],
  shapes: ReadonlyArray<number> = [],
): Target => {
  const { parameters, simplex, size, cost } = likelihood
  return {
    parameters: [...first, ...parameters.slice(first.length)],
    simplex,
    size,
    cost,
    logLikelihood: (position) => likelihood.logLikelihood(position),
    approximate: (position, gradient) => {
      let value = likelihood.approximate(position, gradient)
      for (let t = 0, at = parameters.length; t < shapes.length; t++, at++) {
        value += (shapes[t]! - 1) * portable.log(position[at]!)
        gradient[at]! += (shapes[t]! - 1) / position[at]!
      }
      return value
    },
  }
}
