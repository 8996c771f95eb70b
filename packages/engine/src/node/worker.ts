import { parentPort } from "node:worker_threads"
import { serveJobs } from "../workers/serve.ts"
import { openFile } from "./files.ts"

const port = parentPort!
serveJobs(
  { send: (reply) => port.postMessage(reply), listen: (receive) => port.on("message", receive) },
  openFile,
)
