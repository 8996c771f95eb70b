import { type Thread, workersLayer } from "@cupel/engine"
import { type Host, Progress, type ProgressUpdate } from "@cupel/plugin"
import { type CupelError, InputError, type Problem } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { type Folder, memoryFiles, openShared } from "./files.ts"

export const JOB_WORKER = "jobs"

const spawn = (): Thread => {
  const worker = new Worker(location.href, { type: "module", name: JOB_WORKER })
  return {
    send: (request) => worker.postMessage(request),
    listen: (receive) => worker.addEventListener("message", ({ data }) => receive(data)),
    onDeath: (listener) =>
      worker.addEventListener("error", ({ message }) => listener(message ?? "it could not start")),
    stop: () => worker.terminate(),
  }
}

/** The threads outlive a run, so the next one finds them started and their code compiled. */
const runtime = ManagedRuntime.make(
  workersLayer({ threads: Math.min(8, navigator.hardwareConcurrency), spawn, openShared }),
)

export type Outcome<A> = { readonly value: A } | { readonly problems: ReadonlyArray<Problem> }

const problemsOf = (error: CupelError): ReadonlyArray<Problem> =>
  error instanceof InputError ? error.problems : [{ cause: error.message, remedy: "" }]

const PROGRESS_MS = 80

/** Runs a use case on these files. A failure that the user can act on comes back as a value. */
export const run = <A>(
  useCase: Effect.Effect<A, CupelError, Host>,
  folder: Folder = new Map(),
  onProgress?: (update: ProgressUpdate) => void,
): Promise<Outcome<A>> => {
  let told = 0
  const tell = (update: ProgressUpdate) => {
    if (Date.now() - told < PROGRESS_MS) return
    told = Date.now()
    onProgress?.(update)
  }
  return useCase.pipe(
    Effect.match({
      onSuccess: (value) => ({ value }),
      onFailure: (error) => ({ problems: problemsOf(error) }),
    }),
    Effect.provide(memoryFiles(folder)),
    Effect.provideService(Progress, tell),
    runtime.runPromise,
  )
}
