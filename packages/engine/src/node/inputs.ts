import * as fs from "node:fs"
import { type ByteSource, inputError } from "@cupel/schema"
import { onDisk } from "./disk-errors.ts"

const MOST_BYTES_AT_ONCE = 1 << 30

/** The same for every path and link that leads to one file. */
export const identity = (path: string): string => {
  const { dev, ino, mtimeNs } = fs.statSync(path, { bigint: true })
  return `${dev}:${ino}:${mtimeNs}`
}

/** Several times faster than Node's `DecompressionStream`, which hands over 16 kB at a time. */
async function* gunzip(packed: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")])
  // A failure of either stage is thrown by the iteration.
  yield* pipeline(packed, createGunzip({ chunkSize: 1 << 20 }), () => {})
}

/** Reads are synchronous: from the page cache, a trip through Node's thread pool costs more than the copy. */
export const openFile = (path: unknown): Promise<ByteSource & { close(): Promise<void> }> => {
  const name = String(path)
  return onDisk(name, () => {
    const stats = fs.statSync(name)
    if (!stats.isFile())
      throw inputError({
        file: name,
        cause: stats.isDirectory() ? "It is a folder, not a file." : "It is a pipe or a device, not a file.",
        remedy: "Give the path of a file.",
      })
    const { size } = stats
    let descriptor = fs.openSync(name, "r")
    const read = (offset: number, length: number, given?: Uint8Array): Uint8Array => {
      const wanted = Math.max(0, Math.min(length, size - offset, given?.length ?? length))
      const into = given ?? new Uint8Array(wanted)
      let done = 0
      for (let last = 1; done < wanted && last > 0; done += last)
        last = fs.readSync(descriptor, into, done, Math.min(wanted - done, MOST_BYTES_AT_ONCE), offset + done)
      return into.subarray(0, done)
    }
    return {
      name,
      size,
      gunzip,
      read: (offset, length, into) => onDisk(name, () => read(offset, length, into)),
      close: async () => {
        if (descriptor >= 0) fs.closeSync(descriptor)
        // The system reuses descriptors, so a late read must not reach the old number.
        descriptor = -1
      },
    }
  })
}
