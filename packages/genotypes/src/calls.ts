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

/** The value of each code of a call, given the values of 0, 1 and 2 copies. A missing call gets 0. */
export const valuesByCode = (values: ArrayLike<number>): Int16Array =>
  Int16Array.from(COPIES, (copies) => values[copies] ?? 0)
