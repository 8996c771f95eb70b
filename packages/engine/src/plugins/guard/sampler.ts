import type { Kernel, Sampler, Target } from "@cupel/plugin"
import { isObject, shown, type Watch } from "./watch.ts"

const MOST_ROUNDS = 1000

const checkPosition = (watch: Watch, { parameters, simplex, size }: Target, given: unknown): Float64Array => {
  const position = watch.numbers("the position", given, size)
  for (const [i, { name, prior }] of parameters.entries()) {
    const value = position[i]!
    const outside = "beta" in prior ? value < 0 || value > 1 : "logNormal" in prior && value < 0
    if (outside) throw watch.fault(`drew ${name} = ${value}, which its prior rules out.`)
  }
  const weights = position.subarray(parameters.length)
  const total = weights.reduce((sum, weight) => sum + (weight < 0 ? Number.NaN : weight), 0)
  if (simplex && !(Math.abs(total - 1) < 1e-6)) throw watch.fault("drew weights that are not a simplex.")
  return position
}

const guardKernel = (watch: Watch, target: Target, kernel: Kernel<unknown>): Kernel<unknown> => {
  watch.require(isObject(kernel), `returned ${shown(kernel)} from bind.`)
  watch.methods(kernel, ["init", "adapt", "step"], ["confer"])
  let rounds = 0
  const confer: Kernel<unknown>["confer"] = (states) => {
    const next = watch.call("confer", () => kernel.confer!(states))
    rounds = next ? rounds + 1 : 0
    watch.require(rounds <= MOST_ROUNDS, `asked for more than ${MOST_ROUNDS} rounds of warm-up.`)
    watch.require(
      !next || next.length === states.length,
      "did not return one state for each chain from confer.",
    )
    return next
  }
  return {
    init: (rng) => watch.call("init", () => kernel.init(rng)),
    // Cloned here as a move between threads would, so that one thread fails or succeeds as several do.
    adapt: (state, rng) => {
      const adapted = watch.call("adapt", () => kernel.adapt(state, rng))
      return watch.call("cloning its state", () => structuredClone(adapted))
    },
    ...(kernel.confer && { confer }),
    step: (state, rng) => {
      const transition = watch.call("step", () => kernel.step(state, rng))
      if (!isObject(transition)) throw watch.fault(`returned ${shown(transition)} from step.`)
      const statistics = transition.statistics ?? {}
      watch.numbers("the statistics", Object.values(statistics), Object.keys(statistics).length)
      return {
        state: transition.state,
        position: checkPosition(watch, target, transition.position),
        statistics,
      }
    },
  }
}

export const guardSampler = (watch: Watch, sampler: Sampler): Omit<Sampler, "name" | "description"> => {
  watch.methods(sampler, ["supports", "bind"])
  watch.require(Number.isFinite(sampler.priority ?? 0), "has a priority that is not a number.")
  return {
    supports: (target) => watch.call("supports", () => sampler.supports(target)),
    bind: (target, options) =>
      guardKernel(
        watch,
        target,
        watch.call("bind", () => sampler.bind(target, options)),
      ),
  }
}
