import { startKernel } from "@cupel/numerics"
import type { Codes } from "./features.ts"
import { wasm } from "./generated/linkage.ts"

/** With more subjects at a time, a 32-bit lane of products could overflow. */
const CHUNK = 1024
/** Rows are a little further apart than they are long, so that they do not compete for the same cache lines. */
const STRIDE = CHUNK + 32

interface Kernel {
  addProducts(...addresses: Array<number>): void
  unpack(codes: number, bytes: number, table: number, values: number): void
}

/**
 * A term's value for each level, and each subject's level. `packed` levels take two bits each, the first
 * subject's lowest, and have four values. With neither, the term is missing throughout.
 */
export interface PairTerm {
  readonly values: Int16Array
  readonly codes?: Codes | undefined
  readonly packed?: Uint8Array | undefined
}

export const pairCount = (terms: number): number => (terms * (terms + 1)) / 2

/**
 * The second stage of the default model: for every two terms of a block, the sum of their products over the
 * subjects whose group is not −1, as a packed lower triangle. The sums are whole numbers, and add up across sites.
 * With `first`, only the triangle's rows from that term on are given.
 */
export const pairSums = (terms: ReadonlyArray<PairTerm>, groups: Int32Array, first = 0): Float64Array => {
  const { exports, arrays } = startKernel(wasm, {
    values: ["u8", 2 * STRIDE * (terms.length + 3)],
    mask: ["u8", 2 * CHUNK],
    packed: ["u8", CHUNK / 4],
    tables: ["u8", 8 * terms.length],
    sums: ["f64", pairCount(terms.length) - pairCount(first)],
  })
  const { buffer, byteOffset } = arrays.values
  const rows = terms.map((_, i) => new Int16Array(buffer, byteOffset + 2 * STRIDE * i, CHUNK))
  const mask = new Int16Array(buffer, arrays.mask.byteOffset, CHUNK)
  const { addProducts, unpack } = exports as Kernel
  const tables = new Int16Array(buffer, arrays.tables.byteOffset, 4 * terms.length)
  for (const [i, { packed, values }] of terms.entries()) if (packed) tables.set(values, 4 * i)
  for (let from = 0; from < groups.length; from += CHUNK) {
    const size = Math.min(CHUNK, groups.length - from)
    const bytes = 16 * Math.ceil(size / 8)
    for (let j = 0; j < CHUNK; j++) mask[j] = j < size && groups[from + j]! >= 0 ? -1 : 0
    for (let i = 0; i < terms.length; i++) {
      const { values, codes, packed } = terms[i]!
      const row = rows[i]!
      for (let j = 0; codes && j < size; j++) row[j] = codes[from + j]! < 0 ? 0 : values[codes[from + j]!]!
      if (!packed) continue
      arrays.packed.set(packed.subarray(from / 4, (from + CHUNK) / 4))
      unpack(arrays.packed.byteOffset, bytes, tables.byteOffset + 8 * i, row.byteOffset)
    }
    addProducts(byteOffset, mask.byteOffset, 2 * STRIDE, bytes, first, terms.length, arrays.sums.byteOffset)
  }
  return arrays.sums.slice()
}
