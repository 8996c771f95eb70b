import { availableParallelism, totalmem } from "node:os"
import { Worker } from "node:worker_threads"
import { type Host, type Plugin, Progress, type ProgressUpdate, pluginLayer } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { PluginModules } from "../plugins/modules.ts"
import { workersLayer } from "../workers/layer.ts"
import type { Thread } from "../workers/protocol.ts"
import { diskFiles, openFile } from "./files.ts"
import { nodeModules } from "./plugin-modules.ts"

const spawn = (): Thread => {
  // The parent's flags, such as --input-type, need not suit a worker.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] })
  return {
    send: (request) => worker.postMessage(request),
    listen: (receive) => worker.on("message", receive),
    onDeath: (listener) =>
      worker.on("error", (error) => listener(String(error))).on("exit", (code) => listener(`exit ${code}`)),
    stop: () => void worker.terminate(),
  }
}

/** Half of what the machine has, or of what a container or a cluster job is allowed. */
const memoryForWorkers = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2

export interface NodeOptions {
  /** One per core by default. It never changes a result. */
  readonly threads?: number | undefined
  readonly plugins?: ReadonlyArray<Plugin> | undefined
  readonly onProgress?: ((update: ProgressUpdate) => void) | undefined
}

export interface RunOptions extends NodeOptions {
  readonly signal?: AbortSignal | undefined
}

/** All that a use case needs on Node: the disk, its modules, and worker threads. */
export const nodeLayer = (options: NodeOptions = {}): Layer.Layer<Host> =>
  Layer.mergeAll(
    diskFiles,
    Layer.succeed(PluginModules, nodeModules),
    workersLayer({
      threads: options.threads ?? availableParallelism(),
      memory: memoryForWorkers(),
      spawn,
      openShared: openFile,
    }),
    options.plugins ? pluginLayer(...options.plugins) : Layer.empty,
    options.onProgress ? Layer.succeed(Progress, options.onProgress) : Layer.empty,
  )

/** Runs any use case on Node. The promise rejects with the use case's own error. */
export const run = <A, E>(useCase: Effect.Effect<A, E, Host>, options: RunOptions = {}): Promise<A> =>
  Effect.runPromise(Effect.provide(useCase, nodeLayer(options)), { signal: options.signal })
