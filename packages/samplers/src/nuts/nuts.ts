import { concatenate, mean, portable, type Rng, rowsOf } from "@cupel/numerics"
import { defineSampler, type Kernel, type Sampler, type Target } from "@cupel/plugin"
import * as Schema from "effect/Schema"
import { laplace, startNear } from "../laplace.ts"
import { Space } from "../space.ts"
import { type Chart, Charted, fold, linearChart } from "./chart.ts"
import { makeLeap } from "./leap.ts"
import { countOf, pooled, type Sightings } from "./sightings.ts"
import { survey } from "./survey.ts"
import { copySite, emptySite, type Site, Trajectory } from "./trajectory.ts"

export interface NutsOptions {
  readonly warmup?: number | undefined
  readonly acceptance?: number | undefined
}

export interface NutsState {
  readonly chart: Chart
  readonly site: Site
  readonly stepSize: number
  /** The mean number of steps in a trajectory of the last warm-up round. */
  readonly steps: number
  readonly position: Float64Array
  /** The exact log likelihood at the position, less the approximate one. */
  correction: number
  readonly warming?: Warming
}

/** Where a chain is in its warm-up. */
interface Warming {
  readonly round: number
  readonly draws: number
  /** The acceptance rate to tune the step size to. */
  readonly goal: number
  /** The share of the last round's draws that diverged. */
  readonly divergent: number
  readonly seen: Sightings
}

/** A trajectory's step size, and its number of steps, or 0 to go on until it turns back. */
type Pace = Pick<NutsState, "stepSize" | "steps">

/** The shares of the warm-up after which the chart is fitted anew. An easy posterior needs only the first two. */
const WINDOWS = [0.12, 0.14, 0.28, 0.46]
/** The draws with which each chain starts, and those with which it last tunes its step size. */
const FIRST_DRAWS = 30
const LAST_DRAWS = 40
/** The share of divergences in the last window that calls for smaller steps: half of what raises a finding. */
const ROUGH = 0.005

/** The share of kept draws that take a straight trajectory, and of those that take No-U-Turn's with small steps. */
const STRAIGHT = 0.75
const CAREFUL = 0.05

/**
 * How a kept draw moves. A straight trajectory has a random length, about that of the warm-up's, and smaller
 * steps, since it is refused whole. No-U-Turn's go further where the posterior is wider than the warm-up saw, and
 * with small steps they get into corners where the usual ones would diverge.
 */
const paceOf = ({ stepSize, steps }: NutsState, rng: Rng): Pace => {
  const choice = rng.uniform()
  if (choice < STRAIGHT)
    return { stepSize: 0.78 * stepSize, steps: Math.ceil(steps * (0.3 + 1.5 * rng.uniform())) }
  return { stepSize: choice < STRAIGHT + CAREFUL ? 0.4 * stepSize : stepSize, steps: 0 }
}

const bind = (target: Target, { warmup = 1000, acceptance = 0.8 }: NutsOptions): Kernel<NutsState> => {
  const space = new Space(target)
  const { size } = space
  const charted = new Charted(space)
  const trajectory = new Trajectory(size, (site) => charted.visit(site))

  const leap = makeLeap(space, charted)

  /** A trajectory and a leap, in random order so that the pair is reversible. Updates `site` in place. */
  const move = (site: Site, { stepSize, steps }: Pace, rng: Rng): void => {
    const leapFirst = rng.bits() < 0
    if (leapFirst) leap(site, rng)
    copySite(
      steps ? trajectory.straight(site, stepSize, steps, rng) : trajectory.next(site, stepSize, rng),
      site,
    )
    if (!leapFirst) leap(site, rng)
  }
  const proposal = emptySite(size)

  const correctionAt = (site: Site): number => {
    charted.unfold(site.z)
    space.place(charted.point)
    return target.logLikelihood(space.position) - site.logLikelihood
  }

  const settle = (chart: Chart, at: Float64Array, stepSize: number, steps = 0): NutsState => {
    const site = emptySite(size)
    charted.chart = chart
    site.z.set(fold(chart, at))
    charted.visit(site)
    const correction = correctionAt(site)
    return { chart, site, stepSize, steps, correction, position: space.position.slice() }
  }

  /** Draws on the approximate density, while stochastic approximation tunes the step size. */
  const explore = ({ chart, site, stepSize, warming }: NutsState, rng: Rng): NutsState => {
    const { draws, goal, round } = warming!
    const points = rowsOf(warming!.seen.points, size)
    const gradients = rowsOf(warming!.seen.gradients, size)
    let divergent = 0
    let steps = 0
    let logStep = portable.log(stepSize)
    let settled = logStep
    let countdown = 0
    charted.chart = chart
    // Steps along the way tell of the posterior's shape too, and their gradients are already paid for.
    trajectory.onSoundStep = () => {
      if (--countdown > 0) return
      countdown = Math.ceil(1.2 / portable.exp(logStep))
      points.push(charted.point.slice())
      gradients.push(charted.gradient.slice())
    }
    for (let draw = 1; draw <= draws; draw++) {
      move(site, { stepSize: portable.exp(logStep), steps: 0 }, rng)
      logStep += (2 * (trajectory.acceptance - goal)) / Math.sqrt(draw + 3)
      steps += trajectory.steps / draws
      if (trajectory.diverged) divergent += 1 / draws
      settled += ((logStep - settled) * 3) / (draw + 2)
    }
    trajectory.onSoundStep = undefined
    charted.unfold(site.z)
    const state = settle(chart, charted.point.slice(), portable.exp(settled), steps)
    const seen = { size, points: concatenate(points), gradients: concatenate(gradients) }
    return round < WINDOWS.length ? { ...state, warming: { ...warming!, divergent, seen } } : state
  }

  return {
    init: (rng) => {
      const approximation = laplace(space, rng)
      const state = settle(linearChart(approximation), startNear(space, approximation, rng), 0.3)
      const seen = { size, points: new Float64Array(0), gradients: new Float64Array(0) }
      return { ...state, warming: { round: 0, draws: FIRST_DRAWS, goal: acceptance, divergent: 0, seen } }
    },
    adapt: explore,
    confer: (states) => {
      const { chart: previous, warming } = states[0]!
      if (!warming) return undefined
      const seen = pooled(states.map((state) => state.warming!.seen))
      const { chart, awkward } =
        countOf(seen) < 10 ? { chart: previous, awkward: true } : survey(space, previous, seen)
      const round = warming.round > 0 && !awkward ? WINDOWS.length : warming.round + 1
      const draws = Math.max(LAST_DRAWS, Math.ceil(((WINDOWS[round] ?? 0) * warmup) / states.length))
      const rough = round === WINDOWS.length && mean(states.map((state) => state.warming!.divergent)) > ROUGH
      const goal = rough ? 1 - (1 - acceptance) / 3 : acceptance
      return states.map((state) => {
        charted.chart = state.chart
        charted.unfold(state.site.z)
        return {
          ...settle(chart, charted.point.slice(), state.stepSize),
          warming: { ...state.warming!, round, draws, goal },
        }
      })
    },
    step: (state, rng) => {
      charted.chart = state.chart
      copySite(state.site, proposal)
      move(proposal, paceOf(state, rng), rng)
      const correction = correctionAt(proposal)
      // The move is reversible for the approximate density, so this one test makes the chain exact.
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
      Schema.Int.check(Schema.isBetween({ minimum: 200, maximum: 100_000 })).annotate({
        description: "The most warm-up draws, shared among the chains; 1,000 by default.",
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
