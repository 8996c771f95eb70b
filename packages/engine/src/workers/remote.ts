import { CupelError, HostError } from "@cupel/schema"
import * as Schema from "effect/Schema"
import type { Reply, Thread } from "./protocol.ts"
import type { Session } from "./session.ts"

export interface Remote {
  open(job: string, setup: unknown, plugins: ReadonlyArray<string>): Session
  stop(): void
}

/** Turns a thread's messages into promises. If the thread dies, every call fails and none hangs. */
export const connect = (thread: Thread): Remote => {
  const waiting = new Map<number, (reply: Reply) => void>()
  let death: HostError | undefined
  let nextId = 0
  thread.listen((reply) => waiting.get(reply.id)?.(reply))
  thread.onDeath((reason) => {
    death ??= new HostError({
      reason: `A worker thread stopped (${reason}). If memory is short, try again with fewer threads.`,
    })
    for (const [id, settle] of waiting) settle({ id, defect: death })
  })
  return {
    stop: () => thread.stop(),
    open: (job, setup, plugins) => {
      const session = nextId++
      thread.send({ kind: "open", session, job, setup, plugins })
      return {
        close: () => thread.send({ kind: "close", session }),
        run: async (task, input) => {
          if (death) throw death
          const id = nextId++
          const reply = await new Promise<Reply>((settle) => {
            waiting.set(id, settle)
            thread.send({ kind: "run", session, id, task, input })
          })
          waiting.delete(id)
          if ("output" in reply) return reply.output
          throw "failure" in reply ? Schema.decodeUnknownSync(CupelError)(reply.failure) : reply.defect
        },
      }
    },
  }
}
