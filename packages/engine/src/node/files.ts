import { existsSync } from "node:fs"
import { dirname, isAbsolute, join, relative, sep } from "node:path"
import { Files } from "@cupel/plugin"
import { attempt } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { onDisk } from "./disk-errors.ts"
import { identity, openFile } from "./inputs.ts"
import { checkFile, writeOutputFile } from "./output-file.ts"

export { openFile }

const at = <A>(path: string, action: (signal: AbortSignal) => Promise<A>) =>
  attempt((signal) => onDisk(path, () => action(signal)))

// Loaded on demand, since workers and most commands write no folder.
const folders = () => import("./output-folder.ts")

/** The `Files` service, on the local disk. */
export const diskFiles: Layer.Layer<Files> = Layer.sync(Files, () => {
  const inputs = new Set<string>()
  const openInput = async (path: string) => {
    inputs.add(identity(path))
    return openFile(path)
  }
  return {
    open: (path, options) =>
      Effect.acquireRelease(
        at(path, () => (options?.output ? openFile : openInput)(path)),
        (source) => Effect.promise(source.close),
      ),
    exists: (path) => Effect.sync(() => existsSync(path)),
    resolve: (from, path) => (isAbsolute(path) ? path : join(dirname(from), path)),
    relative: (from, path) => relative(dirname(from), path).replaceAll(sep, "/"),
    share: (path) => path,
    checkFile: (path, earlier) => at(path, () => checkFile(path, earlier, inputs)),
    writeFile: (path, content, earlier) =>
      at(path, (signal) => writeOutputFile(path, content, earlier, inputs, signal)),
    checkFolder: (path, names, options = {}) =>
      Effect.asVoid(at(path, async () => (await folders()).planFolder(path, names, options))),
    writeFolder: (path, files, options = {}) =>
      at(path, async (signal) => (await folders()).writeOutputFolder(path, files, options, inputs, signal)),
  }
})
