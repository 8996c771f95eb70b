import { type Host, Progress, Workers } from "@cupel/plugin"
import type { CupelError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { loadRegistry } from "../plugins/load.ts"
import { loadStudy } from "../study/load.ts"
import { replicateJob } from "./jobs.ts"
import type { LoadedWorld } from "./load.ts"
import type { Replicate } from "./replicate.ts"

/** Monte Carlo error averages out over replicates, so each needs fewer draws than a study that stands alone. */
const SHORT_CHAINS = { chains: 2, draws: 1000 }

export const registryOf = ({ world, file = "world.yaml" }: LoadedWorld) =>
  loadRegistry(world.plugins ?? [], file)

/** One cohort to draw and analyse. */
export interface Task {
  readonly subjects: number
  readonly replicate: number
}

/** Each task's analyses, one for each budget. They depend on the seed and the task, and on no other task. */
export const runReplicates = Effect.fnUntraced(function* (
  loaded: LoadedWorld,
  tasks: ReadonlyArray<Task>,
  { seed, budgets }: { readonly seed: number; readonly budgets: ReadonlyArray<number> },
): Effect.fn.Return<Array<Replicate>, CupelError, Host | Scope> {
  const { world, simulator } = loaded
  const { study } = yield* loadStudy({ sampler: SHORT_CHAINS, ...simulator.study, plugins: [] })
  const registry = yield* registryOf(loaded)
  const progress = yield* Progress
  const team = yield* (yield* Workers).start(replicateJob, { world, study, seed, budgets }, { registry })
  const report = (done: number) => progress({ stage: "Repeating the study", fraction: done / tasks.length })
  report(0)
  return (yield* team.map("replicate", tasks, report)).flat()
}, Effect.scoped)
