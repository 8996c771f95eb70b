import { type Content, Files } from "@cupel/plugin"
import { type ByteSource, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

/** Files by path. A dropped file stays on the user's disk, and is read a piece at a time. */
export type Folder = Map<string, File>

// Each read is a round trip to another process, and MANB comes back to the same scattered variants in every
// fold. So small pieces are kept, up to 32 MB of them.
const SMALL_BYTES = 4096
const MOST_KEPT = 8192
const keptPieces = new WeakMap<File, Map<string, Uint8Array>>()

export const openShared = async (shared: unknown): Promise<ByteSource> => {
  const file = shared as File
  const changed = (): never => {
    throw inputError({
      file: file.name,
      cause: "It has changed or moved since you chose it.",
      remedy: "Choose it again.",
    })
  }
  const piece = async (offset: number, length: number) =>
    new Uint8Array(
      await file
        .slice(offset, offset + length)
        .arrayBuffer()
        .catch(changed),
    )
  const kept = keptPieces.get(file) ?? new Map<string, Uint8Array>()
  keptPieces.set(file, kept)
  const smallPiece = async (offset: number, length: number) => {
    const key = `${offset}+${length}`
    const bytes = kept.get(key) ?? (await piece(offset, length))
    if (kept.size < MOST_KEPT) kept.set(key, bytes)
    return bytes.slice()
  }
  return {
    name: file.name,
    size: file.size,
    read: async (offset, length, into) => {
      const bytes = await (length <= SMALL_BYTES ? smallPiece : piece)(offset, length)
      into?.set(bytes)
      return into?.subarray(0, bytes.length) ?? bytes
    },
  }
}

export const fileOf = (name: string, content: Content): File => {
  const pieces = typeof content === "string" || content instanceof Uint8Array ? [content] : content
  // Each piece is copied as it comes, because its maker may reuse the buffer.
  return new File(
    Array.from(pieces, (piece) => new Blob([piece as BlobPart])),
    name,
  )
}

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, "")

/** The `Files` service over a folder in memory. A browser gives no paths, so files are found by name alone. */
export const memoryFiles = (folder: Folder): Layer.Layer<Files> => {
  const write = (path: string, content: Content) => void folder.set(path, fileOf(baseName(path), content))
  return Layer.succeed(Files, {
    open: (path) =>
      folder.has(path)
        ? Effect.promise(() => openShared(folder.get(path)))
        : Effect.fail(
            inputError({ file: path, cause: "This file is needed too.", remedy: "Add it to the others." }),
          ),
    exists: (path) => Effect.succeed(folder.has(path)),
    resolve: (_from, path) => baseName(path),
    share: (path) => folder.get(path),
    writeFile: (path, content) => Effect.sync(() => write(path, content)),
    writeFolder: (path, files) =>
      Effect.sync(() => {
        for (const [name, content] of Object.entries(files)) write(`${path}/${name}`, content)
        return path
      }),
    checkFile: () => Effect.void,
    checkFolder: () => Effect.void,
  })
}
