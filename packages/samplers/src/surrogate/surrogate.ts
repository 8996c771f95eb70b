import { clamp, concatenate, logit, portable, type Rng, sum } from "@cupel/numerics"
import { defineSampler, type Kernel, type Sampler, type Target } from "@cupel/plugin"
import { laplace, startNear } from "../laplace.ts"
import { average } from "../matrices.ts"
import { Space } from "../space.ts"
import { type Expansion, evaluate, expand, flatExpansion, level } from "./expansion.ts"
import { propose, reshare, usualShares } from "./proposals.ts"
import { type Proposals, Walk } from "./walk.ts"

export interface SurrogateState {
  readonly expansion: Expansion
  readonly proposals: Proposals
  readonly position: Float64Array
  logLikelihood: number
  /** A draw's moves are split into this many batches, each with its own exact test. */
  readonly batches: number
}

/** Warm-up draws before each new expansion. */
const WINDOWS = [15, 25, 40, 150, 60]
const REHEARSALS = 1000
/** The likelihood work that each draw spends on moves with no surrogate. */
const PLAIN_WORK = 2e4
/** Moves per draw with selection, where even a few columns can have models that are hard to pass between. */
const FEWEST_JUMPS = 800
const MOST_BATCHES = 32

/** Keeps the larger of each column's x and 1 − x. */
const dropTwins = (position: Float64Array, columns: number): Float64Array => {
  const first = position.length - 2 * columns
  const kept = position.slice()
  for (let i = first; i < first + columns; i++)
    kept[position[i]! < position[i + columns]! ? i : i + columns] = 0
  const total = kept.subarray(first).reduce((a, b) => a + b)
  return kept.map((value, i) => (i < first ? value : value / total))
}

const bind = (target: Target): Kernel<SurrogateState> => {
  const space = new Space(target)
  const { coordinates } = space
  const walk = new Walk(target, coordinates)
  const { columns, selectable } = target.simplex!
  const shares = usualShares(coordinates.length, target.size)
  const moves = selectable ? Math.max(2 * sum(shares), FEWEST_JUMPS) : sum(shares)

  const flat = flatExpansion(target.size)
  const plainMoves = Math.min(moves, PLAIN_WORK / target.cost)

  /** Walks on a surrogate, then accepts with the exact likelihood's ratio to it (Liu 2001). */
  const batch = (state: SurrogateState, expansion: Expansion, length: number, rng: Rng): number => {
    walk.position.set(state.position)
    const before = state.logLikelihood - evaluate(expansion, walk.position, walk.slope)
    walk.run(expansion, state.proposals, length, rng)
    if (walk.position.every((x, i) => x === state.position[i])) return 1
    const logLikelihood = target.logLikelihood(walk.position)
    const after = logLikelihood - evaluate(expansion, walk.position, walk.slope)
    if (!(-rng.exponential() < after - before || before === -Infinity)) return 0
    state.position.set(walk.position)
    state.logLikelihood = logLikelihood
    return 1
  }

  const step: Kernel<SurrogateState>["step"] = (state, rng) => {
    const length = Math.ceil(moves / state.batches)
    // Far in a tail the surrogate is poor and whole batches are refused. Short ones lead the chain back.
    if (rng.uniform() < 0.1) batch(state, state.expansion, 1 + rng.integer(Math.ceil(length / 8)), rng)
    // With few subjects there may be other modes, which only moves on the exact likelihood can reach.
    for (let left = plainMoves - rng.uniform(); left > 0; left--) batch(state, flat, 1, rng)
    let accepted = 0
    for (let b = 0; b < state.batches; b++) accepted += batch(state, state.expansion, length, rng)
    return {
      state,
      position: state.position,
      statistics: { accepted: accepted / state.batches, batches: state.batches },
    }
  }

  /** Each place's values along a walk on the surrogate alone, with probabilities as logits. */
  const rehearse = ({ position, expansion, proposals }: SurrogateState, rng: Rng): Array<Float64Array> => {
    const series = Array.from(position, () => new Float64Array(REHEARSALS))
    walk.position.set(position)
    evaluate(expansion, walk.position, walk.slope)
    for (let draw = 0; draw < REHEARSALS; draw++) {
      walk.run(expansion, proposals, Math.ceil(moves / 4), rng)
      for (let i = 0; i < series.length; i++) series[i]![draw] = walk.position[i]!
    }
    return series.map((values, i) => (coordinates[i]?.kind === "beta" ? values.map(logit) : values))
  }

  /** Runs one window of the warm-up, then expands about its mean and retunes. */
  const retune = (state: SurrogateState, draws: number, last: boolean, rng: Rng): SurrogateState => {
    walk.tried.fill(0)
    walk.taken.fill(0)
    let acceptance = 0
    const seen = Array.from({ length: draws }, () => {
      acceptance += step(state, rng).statistics.accepted! / draws
      return state.position.slice()
    })
    const change =
      acceptance < 0.15 ? 4 : acceptance < 0.35 ? 2 : acceptance > 0.8 ? 0.25 : acceptance > 0.62 ? 0.5 : 1
    const batches = clamp(Math.floor(state.batches * change), 1, MOST_BATCHES)
    if (last)
      return {
        ...state,
        batches,
        proposals: propose(
          state.expansion,
          state.proposals.steps,
          reshare(shares, rehearse(state, rng)),
          seen,
        ),
      }
    const expansion = level(
      target,
      expand(target, coordinates, average(concatenate(seen), target.size)),
      seen,
    )
    const steps = state.proposals.steps.map(
      (size, i) => size * portable.exp(3 * ((walk.taken[i]! + 1) / (walk.tried[i]! + 3) - 1 / 3)),
    )
    return { ...state, expansion, proposals: propose(expansion, steps, shares, seen), batches }
  }

  return {
    init: (rng) => {
      const approximation = laplace(space, rng)
      const steps = Float64Array.from(
        coordinates,
        ({ index }) => 2 * approximation.factor[index * (space.size + 1)]!,
      )
      space.place(approximation.centre)
      const expansion = expand(target, coordinates, space.position.slice())
      space.place(startNear(space, approximation, rng))
      const position = selectable ? dropTwins(space.position, columns) : space.position.slice()
      const logLikelihood = target.logLikelihood(position)
      return {
        expansion,
        proposals: propose(expansion, steps, shares, [position]),
        position,
        logLikelihood,
        batches: 16,
      }
    },
    adapt: (initial, rng) =>
      WINDOWS.reduce(
        (state, draws, window) => retune(state, draws, window === WINDOWS.length - 1, rng),
        initial,
      ),
    step,
  }
}

export const surrogate: Sampler<unknown, SurrogateState> = defineSampler({
  name: "surrogate",
  description:
    "Many cheap moves on a quadratic stand-in for the likelihood, then one exact test; with reversible jump.",
  priority: 1,
  supports: (target) => target.simplex !== undefined && target.size <= 512,
  bind,
})
