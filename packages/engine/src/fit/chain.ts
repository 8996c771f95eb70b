import { Likelihood, type Model, withShrinkage } from "@cupel/likelihood"
import { Rng, type StreamKey, streamState } from "@cupel/numerics"
import type { Kernel, Registry, Target } from "@cupel/plugin"
import { type Cohort, inputError, type Study } from "@cupel/schema"
import { samplerSettings } from "../study/settings.ts"
import { refuseImpossible } from "./impossible.ts"

/** A chain between two stretches of sampling. It is cloneable. */
export interface Chain {
  readonly state: unknown
  readonly random: Int32Array
}

/** The draws of one stretch. */
interface Stretch {
  readonly chain: Chain
  /** Draw after draw. */
  readonly positions: Float64Array
  readonly meanRisks: Float64Array
  /** Sums over the stretch. */
  readonly statistics: Readonly<Record<string, number>>
}

export interface Sampling {
  readonly sampler: string
  /** The work of one likelihood evaluation. */
  readonly cost: number
  /** A chain that has been warmed up alone. */
  start(key: StreamKey): Chain
  /** Chains that have been warmed up together, which takes fewer draws each. */
  startAll(keys: ReadonlyArray<StreamKey>): ReadonlyArray<Chain>
  /** The parts of a warm-up, for chains in several threads: `begin`, then `confer` and `adapt` in turn. */
  begin(key: StreamKey): Chain
  confer(chains: ReadonlyArray<Chain>): ReadonlyArray<Chain> | undefined
  adapt(chain: Chain): Chain
  advance(chain: Chain, draws: number): Stretch
}

const chooseSampler = (target: Target, study: Study, registry: Registry) => {
  const { name, chains, draws, maxDraws, seed, priorOnly, ...given } = samplerSettings(study)
  const able = registry
    .list("samplers")
    .filter((sampler) => sampler.supports(target))
    .sort((a, b) => (b.priority ?? 0) - (a.priority ?? 0))
  const chosen = name ?? able[0]?.name
  const known =
    chosen === undefined ? undefined : registry.choose("samplers", { ...given, name: chosen }, "sampler")
  if (known?.extension.supports(target)) return known
  throw inputError({
    key: "sampler",
    cause: `${name === undefined ? "No sampler can" : `The sampler "${name}" cannot`} sample this combiner.`,
    remedy:
      able.length > 0 ? `Use ${able.map((sampler) => sampler.name).join(" or ")}.` : "Use fewer columns.",
  })
}

/** The same parameters with a flat likelihood. */
const priorOf = ({ parameters, simplex, size }: Target): Target => ({
  parameters,
  simplex,
  size,
  cost: size,
  logLikelihood: () => 0,
  approximate: (_, gradient) => gradient.fill(0)[0] ?? 0,
})

/** Binds the study's sampler to a cohort's model, in the calling thread. Throws if some results are impossible. */
export const openSampling = (model: Model, cohort: Cohort, study: Study, registry: Registry): Sampling => {
  const likelihood = new Likelihood(model)
  refuseImpossible(model, cohort, likelihood)
  const target = withShrinkage(samplerSettings(study).priorOnly ? priorOf(likelihood) : likelihood, model)
  const { extension, options } = chooseSampler(target, study, registry)
  const kernel: Kernel<unknown> = extension.bind(target, options)
  const adapt: Sampling["adapt"] = ({ state, random }) => ({
    state: kernel.adapt(state, new Rng(random)),
    random,
  })
  const begin: Sampling["begin"] = (key) => {
    const random = streamState(...key)
    return adapt({ state: kernel.init(new Rng(random)), random })
  }
  const confer: Sampling["confer"] = (chains) =>
    kernel
      .confer?.(chains.map(({ state }) => state))
      ?.map((state, c) => ({ state, random: chains[c]!.random }))
  const finish = (chains: ReadonlyArray<Chain>): ReadonlyArray<Chain> => {
    const next = confer(chains)
    return next ? finish(next.map(adapt)) : chains
  }
  return {
    sampler: extension.name,
    cost: likelihood.cost,
    start: (key) => finish([begin(key)])[0]!,
    startAll: (keys) => finish(keys.map(begin)),
    begin,
    confer,
    adapt,
    advance: (chain, draws) => {
      const rng = new Rng(chain.random)
      const positions = new Float64Array(draws * target.size)
      const meanRisks = new Float64Array(draws)
      const statistics: Record<string, number> = {}
      let { state } = chain
      for (let draw = 0; draw < draws; draw++) {
        const transition = kernel.step(state, rng)
        state = transition.state
        positions.set(transition.position, draw * target.size)
        meanRisks[draw] = likelihood.meanRisk(transition.position)
        for (const name in transition.statistics)
          statistics[name] = (statistics[name] ?? 0) + transition.statistics[name]!
      }
      return { chain: { state, random: rng.state }, positions, meanRisks, statistics }
    },
  }
}
