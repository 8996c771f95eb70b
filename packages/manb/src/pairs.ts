import { startKernel } from "@cupel/numerics"
import type { Codes } from "./features.ts"
import { wasm } from "./generated/linkage.ts"

/** With more subjects at a time, a 32-bit lane of products could overflow. */
const CHUNK = 1024
/** Rows are a little further apart than they are long, so that they do not compete for the same cache lines. */
const STRIDE = CHUNK + 32

interface Kernel {
  addProducts(values: number, mask: number, stride: number, bytes: number, terms: number, sums: number): void
}

/** Writes a term's value for the subjects from `from`, a multiple of four, to `to`. It may run three over. */
export type TermWriter = (from: number, to: number, into: Int16Array) => void

export const columnWriter =
  (codes: Codes, values: Int16Array): TermWriter =>
  (from, to, into) => {
    for (let j = from; j < to; j++) into[j - from] = codes[j]! < 0 ? 0 : values[codes[j]!]!
  }

export const pairCount = (terms: number): number => (terms * (terms + 1)) / 2

/**
 * The second stage of the default model: for every two terms of a block, the sum of their products over the
 * subjects whose group is not −1, as a packed lower triangle. The sums are whole numbers, and add up across sites.
 */
export const pairSums = (terms: ReadonlyArray<TermWriter>, groups: Int32Array): Float64Array => {
  const { exports, arrays } = startKernel(wasm, {
    values: ["u8", 2 * STRIDE * (terms.length + 3)],
    mask: ["u8", 2 * CHUNK],
    sums: ["f64", pairCount(terms.length)],
  })
  const { buffer, byteOffset } = arrays.values
  const rows = terms.map((_, i) => new Int16Array(buffer, byteOffset + 2 * STRIDE * i, CHUNK))
  const mask = new Int16Array(buffer, arrays.mask.byteOffset, CHUNK)
  for (let from = 0; from < groups.length; from += CHUNK) {
    const to = Math.min(groups.length, from + CHUNK)
    for (let j = 0; j < CHUNK; j++) mask[j] = from + j < to && groups[from + j]! >= 0 ? -1 : 0
    for (let i = 0; i < terms.length; i++) terms[i]!(from, to, rows[i]!)
    const bytes = 16 * Math.ceil((to - from) / 8)
    ;(exports as Kernel).addProducts(
      byteOffset,
      mask.byteOffset,
      2 * STRIDE,
      bytes,
      terms.length,
      arrays.sums.byteOffset,
    )
  }
  return arrays.sums
}
