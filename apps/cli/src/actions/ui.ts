import { once } from "node:events"
import { existsSync } from "node:fs"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { fileURLToPath } from "node:url"
import { attempt, HostError, inputError } from "@cupel/schema"
import sirv from "sirv"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"

const LOOPBACK = "127.0.0.1"

/** The server hands out the site's own files and nothing else. All the work is done in the browser. */
const serve = async (port: number): Promise<string> => {
  const site = fileURLToPath(new URL("./site", import.meta.url))
  if (!existsSync(site)) throw new HostError({ reason: "This build has no web app. Run: pnpm build:cli" })
  const server = createServer(sirv(site, { etag: true, maxAge: 0 })).listen(port, LOOPBACK)
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw inputError({
      key: "--port",
      cause: `Port ${port} cannot be used (${code}).`,
      remedy: "Give another, or leave --port out.",
    })
  })
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`
}

export const uiAction = ({ port = 0, ...flags }: CommonFlags & { readonly port?: number }): Promise<void> =>
  execute(
    flags,
    attempt(() => serve(port)),
    {
      text: (url) => `Open ${url} in your browser. Press Ctrl+C to stop.`,
      json: (url) => ({ url }),
    },
  )
