import * as fs from "node:fs"
import { writeFile } from "node:fs/promises"
import { basename, dirname } from "node:path"
import type { Content } from "@cupel/plugin"
import { inputError } from "@cupel/schema"
import { identity, openFile } from "./inputs.ts"
import { bytesOf, checkWritable, staged, statOf } from "./staging.ts"

const OPENING_BYTES = 4096

export const refusal = (file: string, cause: string) =>
  inputError({ file, cause, remedy: "Give --out another name, or move this out of the way." })

const opening = (bytes: Uint8Array = new Uint8Array()): string =>
  new TextDecoder().decode(bytes.subarray(0, OPENING_BYTES))

const firstLine = (text: string): string => text.split("\n", 1)[0]!

const isDevice = (stats: fs.Stats | undefined): boolean => !!stats && !stats.isFile() && !stats.isDirectory()

/** Throws unless the path is free, or holds an earlier output. */
export const checkFile = async (
  path: string,
  earlier: { test(opening: string): boolean },
  inputs: ReadonlySet<string>,
): Promise<void> => {
  const stats = statOf(path)
  if (isDevice(stats)) return
  if (stats?.isDirectory() || /(^|[\\/])$/.test(path))
    throw inputError({
      file: path,
      cause: "It is a folder, not a file.",
      remedy: "Give --out a file's name.",
    })
  if (stats && inputs.has(identity(path)))
    throw refusal(path, "It is an input of this run, so it is not replaced.")
  if (stats && stats.size > 0) {
    const file = await openFile(path)
    if (!earlier.test(opening(await file.read(0, OPENING_BYTES).finally(file.close))))
      throw refusal(path, "It exists and is not an earlier output of this command, so it is not replaced.")
  }
  checkWritable(dirname(stats ? fs.realpathSync(path) : path))
}

export const writeOutputFile = async (
  path: string,
  content: Content,
  earlier: RegExp | undefined,
  inputs: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<void> => {
  const pieces = bytesOf(content)
  // /dev/stdout and its like cannot be replaced, only written to. A reader that leaves early is no failure.
  if (isDevice(statOf(path)))
    return writeFile(path, pieces, { signal }).catch((thrown: NodeJS.ErrnoException) => {
      if (thrown.code !== "EPIPE") throw thrown
    })
  const first: Uint8Array | undefined = pieces.next().value
  const line = firstLine(opening(first))
  // A line with no word in it, such as JSON's opening brace, tells nothing about who wrote a file.
  const sameFirstLine = { test: (text: string) => /\w/.test(line) && firstLine(text) === line }
  await checkFile(path, earlier ?? sameFirstLine, inputs)
  const target = statOf(path) ? fs.realpathSync(path) : path
  function* whole() {
    if (first) yield first
    yield* pieces
  }
  await staged(dirname(target), signal, async (stage) => {
    await stage.write(basename(target), whole())
    stage.commit()
  })
}
