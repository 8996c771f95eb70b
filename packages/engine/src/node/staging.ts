import * as fs from "node:fs"
import { open } from "node:fs/promises"
import { hostname } from "node:os"
import { dirname, join, resolve } from "node:path"
import type { Content } from "@cupel/plugin"

const PREFIX = `.cupel-partial-${hostname()}-`
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const
const WRITE_BYTES = 1 << 20

export const statOf = (path: string): fs.Stats | undefined => fs.statSync(path, { throwIfNoEntry: false })

export const removeIfEmpty = (folder: string): void => {
  if (statOf(folder)?.isDirectory() && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder)
}

/** The content as bytes, with small pieces of text joined so that each write is worth its call. */
export function* bytesOf(content: Content): Generator<Uint8Array> {
  let text = ""
  for (const piece of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
    if (typeof piece === "string") text += piece
    if (text && (typeof piece !== "string" || text.length >= WRITE_BYTES)) {
      yield Buffer.from(text)
      text = ""
    }
    if (typeof piece !== "string") yield piece
  }
  if (text) yield Buffer.from(text)
}

/** Only while files are staged: at any other time a signal's own effect, an instant stop, leaves nothing. */
const cleanups = new Set<() => void>()

const cleanUp = (): void => {
  for (const cleanup of cleanups) cleanup()
}

const stop = (signal: NodeJS.Signals): void => {
  // A program that listens for the signal itself decides whether to stop.
  if (process.listenerCount(signal) > 1) return
  cleanUp()
  process.kill(process.pid, signal)
}

const listen = (method: "on" | "off"): void => {
  process[method]("exit", cleanUp)
  for (const signal of SIGNALS) process[method](signal, stop)
}

const isRunning = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === "EPERM"
  }
}

/** Removes what a killed run on this machine left in the folder. */
const sweep = (folder: string): void => {
  for (const name of fs.readdirSync(folder)) {
    const pid = name.startsWith(PREFIX) && /^(\d+)-\w{6}$/.exec(name.slice(PREFIX.length))?.[1]
    if (pid && !isRunning(Number(pid))) fs.rmSync(join(folder, name), { recursive: true, force: true })
  }
}

/** Changes to one folder, made out of sight and then shown all at once. */
export interface Stage {
  write(name: string, pieces: Iterable<Uint8Array>): Promise<void>
  /** Moves what was written into place, and removes the `stale` files. It is undone if any step fails. */
  commit(stale?: ReadonlyArray<string>): void
}

const stageIn = (folder: string, hidden: string, signal: AbortSignal): Stage => {
  const names: Array<string> = []
  return {
    write: async (name, pieces) => {
      const earlier = statOf(join(folder, name))
      const file = await open(join(hidden, `new-${names.push(name) - 1}`), "wx")
      try {
        if (earlier) await file.chmod(earlier.mode)
        for (const piece of pieces) await file.writeFile(piece, { signal })
        // A power cut must not find the old file gone and the new one still in memory.
        if (earlier) await file.datasync()
      } finally {
        await file.close()
      }
    },
    // Synchronous, so that no signal is handled halfway.
    commit: (stale = []) => {
      signal.throwIfAborted()
      const moves: Array<readonly [string, string]> = []
      const move = (from: string, to: string) => {
        fs.mkdirSync(dirname(to), { recursive: true })
        fs.renameSync(from, to)
        moves.push([from, to])
      }
      const displaced = names.length + stale.length > 1 ? [...names, ...stale] : []
      try {
        for (const [i, name] of displaced.entries())
          if (statOf(join(folder, name))) move(join(folder, name), join(hidden, `old-${i}`))
        for (const [i, name] of names.entries()) move(join(hidden, `new-${i}`), join(folder, name))
      } catch (thrown) {
        for (const [from, to] of moves.reverse()) fs.renameSync(to, from)
        throw thrown
      }
    },
  }
}

/** Runs `change` on a stage in the folder. Whatever it has not committed when it ends leaves no trace. */
export const staged = async <A>(
  path: string,
  signal: AbortSignal,
  change: (stage: Stage) => Promise<A>,
): Promise<A> => {
  const folder = resolve(path)
  let hidden: string | undefined
  let created: string | undefined
  const cleanup = () => {
    if (!cleanups.delete(cleanup)) return
    if (hidden) fs.rmSync(hidden, { recursive: true, force: true })
    for (let at = folder; created && at.length >= created.length; at = dirname(at)) removeIfEmpty(at)
    if (cleanups.size === 0) listen("off")
  }
  if (cleanups.add(cleanup).size === 1) listen("on")
  signal.addEventListener("abort", cleanup)
  try {
    created = fs.mkdirSync(folder, { recursive: true })
    sweep(folder)
    hidden = fs.mkdtempSync(join(folder, `${PREFIX}${process.pid}-`))
    return await change(stageIn(folder, hidden, signal))
  } finally {
    cleanup()
  }
}

/** Throws unless the folder, or else the nearest one above it that exists, can be written. */
export const checkWritable = (path: string): void => {
  let folder = resolve(path)
  while (!statOf(folder)) folder = dirname(folder)
  fs.accessSync(`${folder}/`, fs.constants.W_OK)
}
