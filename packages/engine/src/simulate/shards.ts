import { Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, type Interval, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { fingerprintPlugins } from "../plugins/fingerprints.ts"
import { digestOf, openingOf } from "../shards/container.ts"
import { packShard, readShards } from "../shards/results.ts"
import { type Shard, shardOf } from "../shards/split.ts"
import { productVersion } from "../version.ts"
import { loadWorld, type WorldSource } from "./load.ts"
import { registryOf, runReplicates } from "./run.ts"
import { conclude, Grid, gridOf, type SimulateOptions, type Simulation, tasksOf } from "./study.ts"
import { World } from "./world.ts"

const FORMAT = { name: "cupel-simulation-shard", version: 1, holds: "a shard of a simulation" }

/** JSON writes an undefined figure as null. */
const Figure = Schema.NullOr(Schema.Finite)
const StoredInterval = Schema.Struct({ estimate: Figure, lower: Figure, upper: Figure })
const Winner = Schema.optional(Schema.Struct({ score: Schema.String, clear: Schema.Boolean }))

const Facts = Schema.Struct({
  world: World,
  grid: Grid,
  replicates: Schema.Array(
    Schema.Struct({
      subjects: Schema.Int,
      verified: Schema.Int,
      replicate: Schema.Int,
      seed: Schema.Int,
      failure: Schema.optional(Schema.String),
      figures: Schema.Array(Schema.Struct({ corrected: StoredInterval, naive: StoredInterval })),
      winners: Schema.optional(Schema.Struct({ corrected: Winner, naive: Winner })),
    }),
  ),
})

const restored = ({ estimate, lower, upper }: typeof StoredInterval.Type): Interval => ({
  estimate: estimate ?? Number.NaN,
  lower: lower ?? Number.NaN,
  upper: upper ?? Number.NaN,
})

/** Does one shard of `simulateStudy`'s cohorts, and writes it to the file `out`. Gives their number. */
export const simulateShard = Effect.fnUntraced(function* (
  source: WorldSource,
  options: SimulateOptions & { readonly shard: Shard },
): Effect.fn.Return<number, CupelError, Host> {
  const { shard, out } = options
  if (out === undefined) return yield* inputError({ cause: "A shard needs a file.", remedy: "Give --out." })
  const files = yield* Files
  const loaded = yield* loadWorld(source)
  const { world } = loaded
  const grid = yield* attempt(() => gridOf(world, options))
  const all = tasksOf(grid)
  const places = yield* attempt(() => shardOf(Int32Array.from(all.keys()), shard))
  yield* files.checkFile(out, openingOf(FORMAT))
  const plugins = yield* Effect.flatMap(registryOf(loaded), fingerprintPlugins)
  const tasks = Array.from(places, (place) => all[place]!)
  const replicates = yield* runReplicates(loaded, tasks, { seed: grid.seed, budgets: grid.verified })
  const bytes = yield* attempt(async () => {
    const job = await digestOf(JSON.stringify([productVersion, world, grid, plugins]))
    return packShard(FORMAT, { job, shard, facts: { world, grid, replicates } })
  })
  yield* files.writeFile(out, bytes, openingOf(FORMAT))
  return tasks.length
})

/** What `simulateStudy` gives, from all of its shards in any order. */
export const mergeSimulation = Effect.fnUntraced(function* (
  paths: ReadonlyArray<string>,
  { out }: Pick<SimulateOptions, "out"> = {},
): Effect.fn.Return<Simulation, CupelError, Files> {
  const shards = yield* readShards(paths, FORMAT, Facts)
  const { world, grid } = shards[0]!.facts
  const replicates = shards
    .flatMap(({ facts }) => facts.replicates)
    .map((replicate) => ({
      ...replicate,
      figures: replicate.figures.map(({ corrected, naive }) => ({
        corrected: restored(corrected),
        naive: restored(naive),
      })),
    }))
  return yield* conclude(yield* loadWorld(world), grid, replicates, out)
})
