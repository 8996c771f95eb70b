import { type Job, makeRegistry, type Tasks } from "@cupel/plugin"
import { CupelError, isCupelError } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { builtIn } from "../built-in.ts"
import { importPlugin } from "../plugins/import.ts"
import { jobModules } from "./jobs.ts"
import type { Port, Reply, Request } from "./protocol.ts"
import { type OpenShared, openSession, type Session } from "./session.ts"

const loadJob = async (name: string): Promise<Job<unknown, Tasks>> => {
  const exported = Object.values(await jobModules[name.split("/")[0]!]!()) as Array<Job<unknown, Tasks>>
  return exported.find((job) => job.name === name)!
}

/** The whole of a worker thread: opens jobs and runs their tasks as it is asked to. */
export const serveJobs = (port: Port<Reply, Request>, openShared: OpenShared): void => {
  const sessions = new Map<number, Session>()
  port.listen((request) => {
    if (request.kind === "open") {
      const registry = async () =>
        makeRegistry([builtIn, ...(await Promise.all(request.plugins.map((url) => importPlugin(url))))])
      const load = () => Promise.all([loadJob(request.job), registry()])
      sessions.set(request.session, openSession(load, request.setup, openShared))
    } else if (request.kind === "close") {
      sessions.get(request.session)?.close()
      sessions.delete(request.session)
    } else {
      const { id } = request
      sessions
        .get(request.session)!
        .run(request.task, request.input)
        .then((output) => port.send({ id, output }))
        .catch((thrown: unknown) =>
          port.send(
            isCupelError(thrown)
              ? { id, failure: Schema.encodeSync(CupelError)(thrown) }
              : { id, defect: thrown },
          ),
        )
    }
  })
}
