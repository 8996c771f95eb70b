import { type ByteSource, inputError } from "@cupel/schema"
import { gunzippedPieces } from "@cupel/tables"

// BGZF is a series of small gzip members, each of which states its own size (SAM specification, section 4.1).
const MAX_BLOCK = 65536
const HEADER_BYTES = 18
const EMPTY_BLOCK_BYTES = 28
const READ_BYTES = 16 * MAX_BLOCK

const startsBlock = (bytes: Uint8Array, at: number): boolean =>
  bytes[at] === 31 &&
  [139, 8, 4].every((byte, i) => bytes[at + 1 + i] === byte) &&
  [6, 0, 66, 67, 2, 0].every((byte, i) => bytes[at + 10 + i] === byte)

const damaged = (file: ByteSource, offset: number) =>
  inputError({
    file: file.name,
    cause: `Its bgzip data is damaged near byte ${offset}.`,
    remedy: "Copy it again.",
  })

export const isBgzf = async (file: ByteSource): Promise<boolean> =>
  startsBlock(await file.read(0, HEADER_BYTES), 0)

export const checkEndMarker = async (file: ByteSource): Promise<void> => {
  const last = await file.read(Math.max(0, file.size - EMPTY_BLOCK_BYTES), EMPTY_BLOCK_BYTES)
  if (!startsBlock(last, 0) || last[16] !== EMPTY_BLOCK_BYTES - 1)
    throw inputError({
      file: file.name,
      cause: "It lacks the block with which bgzip ends a file, so it is truncated.",
      remedy: "Copy it again.",
    })
}

/** Where the first block at or after `offset` starts. */
export const nextBlock = async (file: ByteSource, offset: number): Promise<number> => {
  const bytes = await file.read(offset, MAX_BLOCK + HEADER_BYTES)
  for (let at = bytes.indexOf(31); at >= 0; at = bytes.indexOf(31, at + 1))
    if (startsBlock(bytes, at)) return offset + at
  if (offset + bytes.length < file.size) throw damaged(file, offset)
  return file.size
}

/** How many bytes the first `most` whole blocks of `packed` take. */
const blockBytes = (packed: Uint8Array, most: number): number => {
  let end = 0
  for (let count = 0; count < most && startsBlock(packed, end); count++) {
    const next = end + 1 + packed[end + 16]! + 256 * packed[end + 17]!
    if (!(next <= packed.length)) break
    end = next
  }
  return end
}

/** The text of the blocks from `from` to `to`, each piece with an offset by which its block has ended. */
export async function* inflated(file: ByteSource, from: number, to: number) {
  let packed: Uint8Array = new Uint8Array()
  // The runs start short, since the caller may want only a line. Browsers take one gzip member at a time.
  for (let offset = from, run = 1; offset < to; run *= file.gunzip ? 8 : 1) {
    if (packed.length < MAX_BLOCK) packed = await file.read(offset, Math.min(READ_BYTES, to - offset))
    const bytes = blockBytes(packed, run)
    if (bytes === 0) throw damaged(file, offset)
    offset += bytes
    for await (const text of gunzippedPieces(file, [packed.subarray(0, bytes)])) yield { text, end: offset }
    packed = packed.subarray(bytes)
  }
}
