import { clamp } from "@cupel/numerics"
import { rowBytes } from "./source.ts"

/** The copies that each code of a call stands for, or −1 for missing. */
const COPIES = [2, -1, 1, 0] as const

const BUFFER_BYTES = 2 << 20

/** How many rows are read at a time: a multiple of 16. */
export const bufferRows = (samples: number): number =>
  16 * clamp(Math.floor(BUFFER_BYTES / rowBytes(samples) / 16), 1, 256)

/** A sample's copies of the counted allele in a row of calls, or −1 for missing. */
export const copiesAt = (row: Uint8Array, sample: number): number =>
  COPIES[(row[sample >> 2]! >> (2 * (sample & 3))) & 3]!

/**
 * Gives a function that writes `values[copies]`, or 0 for a missing call, for the samples from `from` (a
 * multiple of four) up to the next multiple of four from `to`.
 */
export const valueWriter = (row: Uint8Array, values: ArrayLike<number>) => {
  const byCode = COPIES.map((copies) => values[copies] ?? 0)
  const pairs = Int32Array.from(
    { length: 16 },
    (_, key) => (byCode[key & 3]! & 0xffff) | (byCode[key >> 2]! << 16),
  )
  let view: Int32Array | undefined
  return (from: number, to: number, into: Int16Array): void => {
    if (view?.buffer !== into.buffer || view.byteOffset !== into.byteOffset)
      view = new Int32Array(into.buffer, into.byteOffset, into.length >> 1)
    expand(row, from >> 2, (to + 3) >> 2, pairs, view)
  }
}

const expand = (row: Uint8Array, from: number, to: number, pairs: Int32Array, into: Int32Array): void => {
  for (let at = from, out = 0; at < to; at++, out += 2) {
    const byte = row[at]!
    into[out] = pairs[byte & 15]!
    into[out + 1] = pairs[byte >> 4]!
  }
}
