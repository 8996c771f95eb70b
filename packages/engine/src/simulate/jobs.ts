import { defineJob, Files } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { workersLayer } from "../workers/layer.ts"
import { openWorld } from "./cohort.ts"
import { replicateStudy, type Trial } from "./replicate.ts"
import type { World } from "./world.ts"

const unavailable = (): never => {
  throw new Error("A replicate has no files or threads of its own.")
}

/** Threads share out whole replicates, so all of the work on one stays in its thread. */
const inThisThread = Layer.merge(
  workersLayer({ threads: 1, spawn: unavailable, openShared: unavailable }),
  Layer.mock(Files, { resolve: unavailable, share: unavailable }),
)

export const replicateJob = defineJob({
  name: "simulate/replicate",
  open: ({ world, ...setup }: { world: World } & Pick<Trial, "study" | "seed" | "budgets">, { registry }) => {
    const trial = { ...setup, registry, simulator: openWorld(world) }
    return {
      replicate: ({ subjects, replicate }: { readonly subjects: number; readonly replicate: number }) =>
        Effect.runPromise(Effect.provide(replicateStudy(trial, subjects, replicate), inThisThread)),
    }
  },
})
