import * as fs from "node:fs/promises"
import { dirname, isAbsolute, join } from "node:path"
import { type Content, Files } from "@cupel/plugin"
import { attempt, type ByteSource, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

export const openFile = async (path: unknown): Promise<ByteSource & { close(): Promise<void> }> => {
  const name = String(path)
  const handle = await fs.open(name).catch((error: NodeJS.ErrnoException) => {
    throw inputError({ file: name, cause: `It cannot be opened (${error.code}).`, remedy: "Check the path." })
  })
  const { size } = await handle.stat()
  return {
    name,
    size,
    close: () => handle.close(),
    read: async (offset, length, into = new Uint8Array(Math.max(0, Math.min(length, size - offset)))) => {
      const { bytesRead } = await handle.read(into, 0, Math.min(length, into.length), offset)
      return into.subarray(0, bytesRead)
    },
  }
}

const write = async (path: string, content: Content): Promise<void> => {
  await fs.mkdir(dirname(path), { recursive: true })
  await fs.writeFile(`${path}.partial`, content)
  await fs.rename(`${path}.partial`, path)
}

/** The `Files` service, on the local disk. */
export const diskFiles: Layer.Layer<Files> = Layer.succeed(Files, {
  open: (path) =>
    Effect.acquireRelease(
      attempt(() => openFile(path)),
      (source) => Effect.promise(source.close),
    ),
  exists: (path) =>
    Effect.promise(() =>
      fs.access(path).then(
        () => true,
        () => false,
      ),
    ),
  resolve: (from, path) => (isAbsolute(path) ? path : join(dirname(from), path)),
  share: (path) => path,
  writeFile: (path, content) => attempt(() => write(path, content)),
  writeFolder: (path, files) =>
    attempt(async () => {
      for (const [name, content] of Object.entries(files)) await write(join(path, name), content)
    }),
})
