import type { Rng } from "@cupel/numerics"
import { defineSampler, type Kernel, type Sampler, type Target } from "@cupel/plugin"
import * as Schema from "effect/Schema"
import { laplace, startNear } from "../laplace.ts"
import { Space } from "../space.ts"
import { type Chart, fold, pullBack, unfold } from "./chart.ts"
import { type Sighting, survey } from "./survey.ts"
import { copySite, emptySite, type Site, Trajectory } from "./trajectory.ts"

export interface NutsOptions {
  readonly warmup?: number | undefined
  readonly acceptance?: number | undefined
}

export interface NutsState {
  readonly chart: Chart
  readonly site: Site
  readonly stepSize: number
  readonly position: Float64Array
  /** The exact log likelihood at the position, less the approximate one. */
  correction: number
}

/** The shares of the warm-up after each of which the chart is fitted anew. The rest tunes the step size. */
const WINDOWS = [0.25, 0.5]

const bind = (target: Target, { warmup = 300, acceptance = 0.8 }: NutsOptions): Kernel<NutsState> => {
  const space = new Space(target)
  const { size } = space
  const linear = new Float64Array(size)
  const point = new Float64Array(size)
  const gradient = new Float64Array(size)
  let current: Chart

  const visit = (site: Site): void => {
    site.logDensity = unfold(current, site.z, linear, point) + space.logDensity(point, gradient)
    site.logLikelihood = space.logLikelihood
    pullBack(current, linear, point, gradient, site.gradient)
  }
  const trajectory = new Trajectory(size, visit)

  const correctionAt = (site: Site): number => {
    unfold(current, site.z, linear, point)
    space.place(point)
    return target.logLikelihood(space.position) - site.logLikelihood
  }

  const settle = (chart: Chart, at: Float64Array, stepSize: number): NutsState => {
    const site = emptySite(size)
    current = chart
    site.z.set(fold(chart, at))
    visit(site)
    const correction = correctionAt(site)
    return { chart, site, stepSize, correction, position: space.position.slice() }
  }

  /** Draws on the approximate density, while stochastic approximation tunes the step size. */
  const explore = ({ chart, site, stepSize }: NutsState, draws: number, rng: Rng) => {
    const sightings: Array<Sighting> = []
    let logStep = Math.log(stepSize)
    let settled = logStep
    current = chart
    for (let draw = 1; draw <= draws; draw++) {
      copySite(trajectory.next(site, Math.exp(logStep), rng), site)
      logStep += (2 * (trajectory.acceptance - acceptance)) / Math.sqrt(draw + 3)
      settled += ((logStep - settled) * 3) / (draw + 2)
      unfold(chart, site.z, linear, point)
      space.logDensity(point, gradient)
      sightings.push({ point: point.slice(), gradient: gradient.slice() })
    }
    return { sightings, stepSize: Math.exp(settled) }
  }

  return {
    init: (rng) => {
      const approximation = laplace(space, rng)
      return settle({ ...approximation, leads: [] }, startNear(space, approximation, rng), 0.3)
    },
    adapt: (initial, rng) => {
      let state = initial
      let seen: Array<Sighting> = []
      for (const share of WINDOWS) {
        const { sightings, stepSize } = explore(state, Math.ceil(share * warmup), rng)
        seen = [...seen, ...sightings.slice(seen.length === 0 ? 5 : 0)]
        state = settle(survey(space, initial.chart, seen), seen.at(-1)!.point, stepSize)
      }
      const { sightings, stepSize } = explore(state, Math.ceil(warmup / 4), rng)
      return settle(state.chart, sightings.at(-1)!.point, stepSize)
    },
    step: (state, rng) => {
      current = state.chart
      // A step size that is sometimes small gets into corners where the usual one would diverge.
      const proposal = trajectory.next(state.site, state.stepSize * (rng.uniform() < 0.1 ? 0.5 : 1), rng)
      const correction = correctionAt(proposal)
      // The trajectory is reversible for the approximate density, so this one test makes the chain exact.
      const accepted = -rng.exponential() < correction - state.correction
      if (accepted) {
        copySite(proposal, state.site)
        state.position.set(space.position)
        state.correction = correction
      }
      const statistics = { steps: trajectory.steps, divergent: +trajectory.diverged, accepted: +accepted }
      return { state, position: state.position, statistics }
    },
  }
}

export const nuts: Sampler<NutsOptions, NutsState> = defineSampler({
  name: "nuts",
  description: "The No-U-Turn sampler, started from the Laplace approximation.",
  options: Schema.Struct({
    warmup: Schema.optional(
      Schema.Int.check(Schema.isBetween({ minimum: 60, maximum: 100_000 })).annotate({
        description: "Warm-up draws per chain; 300 by default.",
      }),
    ),
    acceptance: Schema.optional(
      Schema.Finite.check(Schema.isBetween({ minimum: 0.5, maximum: 0.999 })).annotate({
        description: "The acceptance rate to which the step size is tuned; 0.8 by default.",
      }),
    ),
  }),
  supports: (target) => !target.simplex?.selectable,
  bind,
})
