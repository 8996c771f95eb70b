import { clamp, concatenate, type StreamKey } from "@cupel/numerics"
import { Progress, type Registry, type Team, Workers } from "@cupel/plugin"
import { type CupelError, type Draws, type Fit, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { samplerSettings } from "../study/settings.ts"
import { footprint } from "../workers/sharing.ts"
import { MAX_DRAWS, STANDARDS, shortfalls } from "./convergence.ts"
import { type SampleSetup, type SampleTasks, sampleJob } from "./jobs.ts"
import type { Fitted } from "./posterior.ts"
import { ratePriors, termRows } from "./tables.ts"

export interface Sampled {
  readonly fit: Fit
  readonly fitted: Fitted
  /** A sentence for each quantity that has not converged. */
  readonly shortfalls: ReadonlyArray<string>
}

type Stretches = ReadonlyArray<ReadonlyArray<ReturnType<SampleTasks["advance"]>>>

const FIRST_ROUND = 1000
/** From here on, a run stops early if it seems to need many times `maxDraws`, as chains in rival modes do. */
const PATIENCE = 4000
/** Chains × draws × parameters. */
const MOST_VALUES = 1e8
/** The likelihood work after which a chain reports back. It paces the progress, and changes no draw. */
const WORK_PER_STRETCH = 4e8

const drawsOf = (names: ReadonlyArray<string>, stretches: Stretches, length: number): Draws => {
  const all = stretches.flat()
  const column = (p: number) =>
    concatenate(
      all.map(({ reported, meanRisks }) =>
        reported.subarray(p * meanRisks.length, (p + 1) * meanRisks.length),
      ),
    )
  return {
    parameters: [...names, "mean_risk"],
    chains: stretches.length,
    length,
    values: [...names.map((_, p) => column(p)), concatenate(all.map(({ meanRisks }) => meanRisks))],
  }
}

const meanStatistics = (stretches: Stretches, draws: number): Fit["statistics"] => {
  const totals = new Map<string, number>()
  for (const [name, total] of stretches.flat().flatMap(({ statistics }) => Object.entries(statistics))) {
    totals.set(name, (totals.get(name) ?? 0) + total)
  }
  return Object.fromEntries([...totals].map(([name, total]) => [name, total / draws]))
}

/** About how many rounds a warm-up has, for the progress alone. */
const USUAL_ROUNDS = 5

const warmUp = Effect.fnUntraced(function* (team: Team<SampleTasks>, keys: ReadonlyArray<StreamKey>) {
  const progress = yield* Progress
  const report = (round: number) => (done: number) =>
    progress({
      stage: "Warming up",
      fraction: (round + done / keys.length) / Math.max(USUAL_ROUNDS, round + 1),
    })
  report(0)(0)
  const begun = yield* team.map("begin", keys, report(0))
  let started = begun.map(({ chain }) => chain)
  for (let round = 1; ; round++) {
    const [next] = yield* team.map("confer", [started])
    if (!next) return { started, outline: begun[0]!.outline }
    started = yield* team.map("adapt", next, report(round))
  }
})

/** Runs the chains in rounds, whose lengths depend on the draws alone, until they converge or reach the limit. */
export const sample = Effect.fnUntraced(function* (
  setup: SampleSetup,
  purpose: string,
  registry: Registry,
): Effect.fn.Return<Sampled, CupelError, Workers | Scope> {
  const { chains = 4, draws: fixed, maxDraws = MAX_DRAWS } = samplerSettings(setup.study)
  const progress = yield* Progress
  const team = yield* (yield* Workers).start(sampleJob, setup, { registry, bytes: footprint(setup.cohort) })
  const keys = Array.from({ length: chains }, (_, chain) => [setup.training.seed, purpose, chain])
  const { started, outline } = yield* warmUp(team, keys)
  const room = Math.floor(MOST_VALUES / (chains * (outline.names.length + 1)))
  if (fixed !== undefined && fixed > room) {
    const cause = `${chains} chains of ${fixed} draws of ${outline.names.length} parameters are too many to hold.`
    return yield* inputError({ key: "sampler.draws", cause, remedy: `Ask for at most ${room}.` })
  }
  const limit = fixed ?? Math.min(maxDraws, room)
  const pace = clamp(Math.round(WORK_PER_STRETCH / outline.cost), 10, 5000)
  const stretches = started.map((): Array<Stretches[number][number]> => [])
  let length = 0
  for (let goal = fixed ?? Math.min(FIRST_ROUND, limit); ; ) {
    progress({ stage: "Sampling", fraction: length / goal })
    while (length < goal) {
      const draws = Math.min(pace, goal - length)
      const inputs = started.map((chain, c) => ({ chain: stretches[c]!.at(-1)?.chain ?? chain, draws }))
      const report = (done: number) =>
        progress({ stage: "Sampling", fraction: (length + (draws * done) / chains) / goal })
      for (const [c, stretch] of (yield* team.map("advance", inputs, report)).entries())
        stretches[c]!.push(stretch)
      length += draws
    }
    const draws = drawsOf(outline.names, stretches, length)
    const byChain = draws.values.map((values) =>
      keys.map((_, c) => values.subarray(c * length, (c + 1) * length)),
    )
    const parameters = (yield* team.map("summarise", byChain)).map((row, p) => ({
      parameter: draws.parameters[p]!,
      ...row,
    }))
    const short = shortfalls(
      parameters,
      outline,
      STANDARDS[fixed !== undefined ? "fixed" : length < limit ? "goal" : "limit"],
    )
    const hopeless = length >= PATIENCE && length * (short[0]?.need ?? 0) > 8 * limit
    if (short.length === 0 || length >= limit || hopeless) {
      const statistics = meanStatistics(stretches, chains * length)
      const positions = concatenate(stretches.flat().map((stretch) => stretch.positions))
      return {
        fit: {
          sampler: outline.sampler,
          draws,
          parameters,
          priors: ratePriors(outline),
          terms: termRows(outline, draws),
          statistics,
        },
        fitted: {
          specification: setup.specification,
          training: setup.training,
          draws: chains * length,
          positions,
        },
        shortfalls: short.map(({ sentence }) => sentence),
      }
    }
    goal = Math.min(
      limit,
      250 * Math.ceil((length * clamp(short[0]!.need, 1.25, outline.simplex?.selectable ? 6 : 1.5)) / 250),
    )
  }
}, Effect.scoped)
