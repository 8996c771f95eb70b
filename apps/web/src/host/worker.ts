// One script, two parts to play: the worker that runs a use case for the page, and the ones that it shares
// jobs with.
import { serveJobs } from "@cupel/engine"
import { expose } from "comlink"
import { openShared } from "./files.ts"
import { JOB_WORKER } from "./run.ts"
import * as tasks from "./tasks.ts"

if (self.name === JOB_WORKER) {
  serveJobs(
    {
      send: (reply) => postMessage(reply),
      listen: (receive) => addEventListener("message", ({ data }) => receive(data)),
    },
    openShared,
  )
} else expose(tasks)
