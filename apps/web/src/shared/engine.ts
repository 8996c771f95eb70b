import type { ProgressUpdate } from "@cupel/plugin"
import type { Problem } from "@cupel/schema"
import { proxy, type Remote, wrap } from "comlink"
import { useRef, useState } from "react"
import type { Outcome } from "../host/run.ts"
import type * as tasks from "../host/tasks.ts"
import workerUrl from "../host/worker.ts?worker&url"

type Tasks = Remote<typeof tasks>

// A worker obeys the page's content security policy only if it starts from a blob.
const starter = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL(workerUrl, location.href))}`], { type: "text/javascript" }),
)

const start = () => {
  const worker = new Worker(starter, { type: "module" })
  const lost = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? "its worker could not be loaded"))
  })
  return { worker, lost, tasks: wrap<typeof tasks>(worker) }
}

export interface Engine {
  /** Set while a task runs. */
  readonly progress: ProgressUpdate | undefined
  /** What stopped the last task. */
  readonly problems: ReadonlyArray<Problem>
  setProblems(problems: ReadonlyArray<Problem>): void
  /** The task's value, or undefined if it failed. A task that is cancelled, or replaced by another, never ends. */
  call<A>(
    stage: string,
    task: (tasks: Tasks, onProgress: (update: ProgressUpdate) => void) => Promise<Outcome<A>>,
  ): Promise<A | undefined>
  cancel(): void
}

/** The engine, in a worker of its own, so that the page never waits for it. It does one task at a time. */
export const useEngine = (): Engine => {
  const [progress, setProgress] = useState<ProgressUpdate>()
  const [problems, setProblems] = useState<ReadonlyArray<Problem>>([])
  const started = useRef<ReturnType<typeof start>>(undefined)
  const running = useRef<object>(undefined)

  const finish = () => {
    running.current = undefined
    setProgress(undefined)
  }
  // Ending the worker ends those that it started too.
  const cancel = () => {
    started.current?.worker.terminate()
    started.current = undefined
    finish()
  }
  const call: Engine["call"] = async (stage, task) => {
    if (running.current) cancel()
    started.current ??= start()
    const { tasks, lost } = started.current
    const ticket = {}
    running.current = ticket
    setProblems([])
    setProgress({ stage, fraction: 0 })
    const onProgress = proxy(
      (update: ProgressUpdate) => void (running.current === ticket && setProgress(update)),
    )
    const outcome = await Promise.race([task(tasks, onProgress), lost]).catch((thrown: Error) => {
      cancel()
      return {
        problems: [
          { cause: `cupel stopped: ${thrown.message}.`, remedy: "Try again. If it recurs, it is a bug." },
        ],
      }
    })
    finish()
    if ("value" in outcome) return outcome.value
    setProblems(outcome.problems)
    return undefined
  }
  return { progress, problems, setProblems, call, cancel }
}
