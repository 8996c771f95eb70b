import { type Job, type JobOptions, makeRegistry, type Tasks, type Team, Workers } from "@cupel/plugin"
import { attempt } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { builtIn } from "../built-in.ts"
import type { Thread } from "./protocol.ts"
import { connect, type Remote } from "./remote.ts"
import { type OpenShared, openSession, type Session } from "./session.ts"

export interface WorkersOptions {
  /** With one thread, all work stays in the calling thread. */
  readonly threads: number
  /** The bytes that the threads of one job may use between them; unlimited by default. */
  readonly memory?: number | undefined
  /** Starts a thread that calls `serveJobs`. */
  readonly spawn: () => Thread
  readonly openShared: OpenShared
}

/** Lets timers, signals and messages in between the tasks of the calling thread. */
const breathing = (session: Session): Session => {
  let lastBreath = Date.now()
  return {
    close: session.close,
    run: async (task, input) => {
      if (Date.now() - lastBreath > 50) {
        await new Promise((resume) => setTimeout(resume))
        lastBreath = Date.now()
      }
      return session.run(task, input)
    },
  }
}

/** Each seat takes the next input as soon as it is free. A seat is opened only when there is work for it. */
const teamOf = <T extends Tasks>(seats: ReadonlyArray<() => Session>, opened: Array<Session>): Team<T> => {
  const share = (
    task: string,
    inputs: ReadonlyArray<unknown>,
    done: (output: never, index: number) => void,
  ) =>
    attempt(async (signal) => {
      let next = 0
      const work = async (seat: () => Session, place: number) => {
        try {
          while (next < inputs.length && !signal.aborted) {
            const index = next++
            opened[place] ??= seat()
            done((await opened[place].run(task, inputs[index])) as never, index)
          }
        } finally {
          next = inputs.length
        }
      }
      await Promise.all(seats.map(work))
    })
  return {
    map: (task, inputs, onDone) =>
      Effect.suspend(() => {
        const outputs = new Array<never>(inputs.length)
        let finished = 0
        return share(task, inputs, (output, index) => {
          outputs[index] = output
          finished++
          onDone?.(finished)
        }).pipe(Effect.as(outputs))
      }),
    forEach: (task, inputs, use) =>
      Effect.suspend(() => {
        const early = new Map<number, never>()
        let due = 0
        return share(task, inputs, (output, index) => {
          for (early.set(index, output); early.has(due); early.delete(due++)) use(early.get(due)!, due)
        })
      }),
  }
}

/** The `Workers` service, over any kind of thread. */
export const workersLayer = ({
  threads,
  memory = Infinity,
  spawn,
  openShared,
}: WorkersOptions): Layer.Layer<Workers> =>
  Layer.effect(
    Workers,
    Effect.gen(function* () {
      const remotes: Array<Remote> = []
      const places = Array.from({ length: threads > 1 ? threads : 0 }, (_, place) => place)
      const remoteAt = (place: number): Remote => (remotes[place] ??= connect(spawn()))
      yield* Effect.addFinalizer(() => Effect.sync(() => remotes.map((remote) => remote.stop())))

      const start = Effect.fnUntraced(function* <Setup, T extends Tasks>(
        job: Job<Setup, T>,
        setup: Setup,
        { registry = makeRegistry([builtIn]), inline = false, bytes = 0 }: JobOptions = {},
      ) {
        const added = registry.plugins.filter((plugin) => plugin !== builtIn)
        const urls = added.flatMap(({ url }) => url ?? [])
        const here = () =>
          breathing(openSession(async () => [job as Job<unknown, T>, registry], setup, openShared))
        const seats =
          inline || places.length === 0 || urls.length < added.length
            ? [here]
            : places
                .slice(0, Math.max(1, memory / bytes))
                .map((place) => () => remoteAt(place).open(job.name, setup, urls))
        const opened: Array<Session> = []
        yield* Effect.addFinalizer(() => Effect.sync(() => opened.map((session) => session.close())))
        return teamOf<T>(seats, opened)
      })
      return { threads, start, warm: Effect.sync(() => places.slice(0, 4).forEach(remoteAt)) }
    }),
  )
