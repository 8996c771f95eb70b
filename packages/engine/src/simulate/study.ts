import { Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, decodeInput, inputError, wholeBetween } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { DEFAULT_SUBJECTS, type KnownFigure } from "./cohort.ts"
import { SIMULATION_FILES, simulationFiles } from "./files.ts"
import { type LoadedWorld, loadWorld, type WorldSource } from "./load.ts"
import type { Replicate } from "./replicate.ts"
import { runReplicates, type Task } from "./run.ts"
import { type Scenario, summariseScenario, trulyBest } from "./summary.ts"
import { CohortSize, type World } from "./world.ts"

export interface SimulateOptions {
  /** The cohort sizes to try; the world's by default. */
  readonly subjects?: ReadonlyArray<number> | undefined
  /** The numbers of subjects to verify by plan; 0 by default. */
  readonly verified?: ReadonlyArray<number> | undefined
  /** The cohorts of each size; 100 by default. */
  readonly replicates?: number | undefined
  readonly seed?: number | undefined
  /** Where to write the results. Without it, nothing is written. */
  readonly out?: string | undefined
}

/** What is repeated, with the lists in ascending order. */
export const Grid = Schema.Struct({
  subjects: Schema.NonEmptyArray(CohortSize),
  verified: Schema.NonEmptyArray(wholeBetween(0, 1e9)),
  replicates: wholeBetween(1, 100_000),
  seed: Schema.Int,
})
export type Grid = typeof Grid.Type

export interface Simulation {
  readonly world: World
  readonly grid: Grid
  readonly known: ReadonlyArray<KnownFigure>
  /** The score that is best in the population, or all that tie for it. Empty with fewer than two scores. */
  readonly best: ReadonlyArray<string>
  /** Each size, with each budget that it has the subjects for. */
  readonly scenarios: ReadonlyArray<Scenario>
  readonly replicates: ReadonlyArray<Replicate>
}

const ascending = (values: ReadonlyArray<number>) => [...new Set(values)].sort((a, b) => a - b)

export const gridOf = (world: World, options: SimulateOptions): Grid => {
  const {
    subjects = [world.subjects ?? DEFAULT_SUBJECTS],
    verified = [0],
    replicates = 100,
    seed = 1,
  } = options
  const given = { subjects: ascending(subjects), verified: ascending(verified), replicates, seed }
  const grid = decodeInput(Grid, given, {})
  for (const end of [0, -1]) {
    const [budget, size] = [grid.verified.at(end)!, grid.subjects.at(end)!]
    if (budget <= size) continue
    const cause = `${budget} of ${size} subjects cannot be verified.`
    throw inputError({ key: "verified", cause, remedy: "Verify fewer, or try larger cohorts." })
  }
  return grid
}

/** Sizes alternate, so that any run of the tasks costs about as much as any other. */
export const tasksOf = ({ subjects, replicates }: Grid): Array<Task> =>
  Array.from({ length: replicates }, (_, r) =>
    subjects.map((size) => ({ subjects: size, replicate: r + 1 })),
  ).flat()

const FOLDER = { command: "simulate study" }

/** Sums up every replicate of a grid, and writes the results if there is a place for them. */
export const conclude = Effect.fnUntraced(function* (
  { world, simulator: { known } }: LoadedWorld,
  grid: Grid,
  replicates: ReadonlyArray<Replicate>,
  out: string | undefined,
): Effect.fn.Return<Simulation, CupelError, Files> {
  const best = trulyBest(known, world.rankBy ?? "brier")
  const groups = grid.subjects
    .flatMap((size) =>
      grid.verified.map((budget) =>
        replicates.filter((one) => one.subjects === size && one.verified === budget),
      ),
    )
    .filter((group) => group.length > 0)
  const scenarios = groups.map((group) => summariseScenario(group, known, best))
  const simulation = { world, grid, known, best, scenarios, replicates: groups.flat() }
  if (out !== undefined) yield* (yield* Files).writeFolder(out, simulationFiles(simulation), FOLDER)
  return simulation
})

/** Repeats a planned study in a world with a known truth, for each cohort size and verification budget. */
export const simulateStudy = Effect.fnUntraced(function* (
  source: WorldSource,
  options: SimulateOptions = {},
): Effect.fn.Return<Simulation, CupelError, Host> {
  const loaded = yield* loadWorld(source)
  const grid = yield* attempt(() => gridOf(loaded.world, options))
  const { out } = options
  if (out !== undefined) yield* (yield* Files).checkFolder(out, SIMULATION_FILES, FOLDER)
  const replicates = yield* runReplicates(loaded, tasksOf(grid), { seed: grid.seed, budgets: grid.verified })
  return yield* conclude(loaded, grid, replicates, out)
})
