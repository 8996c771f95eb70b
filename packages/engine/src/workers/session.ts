import type { Job, Registry, Tasks } from "@cupel/plugin"
import type { ByteSource } from "@cupel/schema"

/** Opens what `Files.share` gave out. */
export type OpenShared = (shared: unknown) => Promise<ByteSource & { close?(): unknown }>

/** A job that is open in some thread. */
export interface Session {
  run(task: string, input: unknown): Promise<unknown>
  close(): void
}

/** Opens a job in this thread. Its tasks run one at a time, so they may share buffers. */
export const openSession = (
  load: () => Promise<readonly [Job<unknown, Tasks>, Registry]>,
  setup: unknown,
  openShared: OpenShared,
): Session => {
  const sources: Array<{ close?(): unknown }> = []
  const open = async (shared: unknown) => {
    const source = await openShared(shared)
    sources.push(source)
    return source
  }
  let tasks: Promise<Tasks> | undefined
  let idle: Promise<unknown> = Promise.resolve()
  return {
    run: (task, input) => {
      const output = idle.then(async () => {
        tasks ??= load().then(([job, registry]) => job.open(setup, { registry, open }))
        return (await tasks)[task]!(input as never)
      })
      idle = output.catch(() => {})
      return output
    },
    close: () => void idle.then(() => Promise.allSettled(sources.map((source) => source.close?.()))),
  }
}
