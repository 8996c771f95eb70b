import type { ByteSource } from "@cupel/schema"
import { gunzippedPieces, isGzip } from "@cupel/tables"
import { NEWLINE } from "../lines.ts"
import { PART_BYTES } from "../source.ts"
import { inflated, isBgzf, nextBlock } from "./bgzf.ts"

export type Packing = "plain" | "gzip" | "bgzf"

/** A range of the file's bytes. It holds each line whose preceding line feed lies in it. */
export interface VcfPart {
  readonly start: number
  readonly end: number
}

const PIECE_BYTES = 1 << 18

export const packingOf = async (file: ByteSource): Promise<Packing> =>
  (await isBgzf(file)) ? "bgzf" : (await isGzip(file)) ? "gzip" : "plain"

/** The text of a range, each piece with an offset in the file by which it has ended. */
export async function* textOf(file: ByteSource, packing: Packing, { start, end }: VcfPart) {
  if (packing === "bgzf") yield* inflated(file, start, end)
  else if (packing === "gzip") {
    if (start === 0) for await (const text of gunzippedPieces(file)) yield { text, end }
  } else
    for (let at = start; at < end; at += PIECE_BYTES) {
      const length = Math.min(PIECE_BYTES, end - at)
      yield { text: await file.read(at, length), end: at + length }
    }
}

/** The text of the part's lines. */
export async function* partText(
  file: ByteSource,
  packing: Packing,
  part: VcfPart,
): AsyncGenerator<Uint8Array> {
  let started = part.start === 0
  for await (const { text } of textOf(file, packing, part)) {
    const first: number = started ? 0 : text.indexOf(NEWLINE) + 1
    started ||= first > 0
    if (started) yield text.subarray(first)
  }
  if (!started) return
  for await (const { text } of textOf(file, packing, { start: part.end, end: file.size })) {
    const last = text.indexOf(NEWLINE) + 1
    yield last ? text.subarray(0, last) : text
    if (last) return
  }
}

/** Ranges that cover the file. The first holds the whole header, which has ended by `headerEnd`. */
export const splitIntoParts = async (
  file: ByteSource,
  packing: Packing,
  headerEnd: number,
): Promise<Array<VcfPart>> => {
  // Calls shrink more than tenfold in gzip.
  const step = packing === "bgzf" ? PART_BYTES / 16 : PART_BYTES
  const parts: Array<VcfPart> = []
  for (let start = 0; start < file.size; start = parts.at(-1)!.end) {
    const near = Math.min(file.size, Math.max(start, headerEnd) + step)
    parts.push({ start, end: packing === "bgzf" ? await nextBlock(file, near) : near })
  }
  return parts
}
