import { startKernel } from "@cupel/numerics"
import { wasm } from "./generated/linkage.ts"

interface Kernel {
  subtractScaled(target: number, row: number, length: number, scale: number): void
}

/** The correlations between terms, and what is left of each term's z once the current effects are taken out. */
export interface Linkage {
  readonly blocks: number
  /** Each term's block. */
  readonly block: Int32Array
  /** Each term's place in `residuals`. */
  readonly slot: Int32Array
  readonly residuals: Float32Array
  /** Takes `change` times the term's correlations out of the residuals of its block. */
  explain(term: number, change: number): void
}

/** Keeps rounding from making a block of near-copies indefinite. */
const SHRINKAGE = 1 - 1e-4
const TILE = 64

/** Fills a square matrix from a packed triangle of sums, in tiles because one of the two writes runs down a column. */
const correlate = (
  sums: Float64Array,
  means: Float64Array,
  scales: Float64Array,
  matrix: Float32Array,
  width: number,
) => {
  const size = means.length
  for (let left = 0; left < size; left += TILE) {
    for (let i = left; i < size; i++) {
      const row = (i * (i + 1)) / 2
      const scale = SHRINKAGE * scales[i]!
      for (let j = left, end = Math.min(i, left + TILE); j < end; j++) {
        const r = (sums[row + j]! - means[i]! * means[j]!) * scale * scales[j]!
        matrix[i * width + j] = r
        matrix[j * width + i] = r
      }
    }
  }
  for (let i = 0; i < size; i++) matrix[i * width + i] = 1
}

/** `means` holds each term's sum over √subjects, and `scales` one over the root of its centred sum of squares. */
export const linkageOf = (
  sizes: ReadonlyArray<number>,
  pairs: ReadonlyArray<Float64Array>,
  means: Float64Array,
  scales: Float64Array,
): Linkage => {
  const widths = sizes.map((size) => 8 * Math.ceil(size / 8))
  const { exports, arrays } = startKernel(wasm, {
    residuals: ["f32", widths.reduce((a, b) => a + b, 0)],
    matrix: ["f32", widths.reduce((total, width, b) => total + width * sizes[b]!, 0)],
  })
  const block = new Int32Array(means.length)
  const slot = new Int32Array(means.length)
  const row = new Int32Array(means.length)
  const target = new Int32Array(sizes.length)
  let [term, slots, cells] = [0, 0, 0]
  for (const [b, size] of sizes.entries()) {
    const own = (values: Float64Array) => values.subarray(term, term + size)
    correlate(pairs[b]!, own(means), own(scales), arrays.matrix.subarray(cells), widths[b]!)
    target[b] = arrays.residuals.byteOffset + 4 * slots
    for (let i = 0; i < size; i++, term++, cells += widths[b]!) {
      block[term] = b
      slot[term] = slots + i
      row[term] = arrays.matrix.byteOffset + 4 * cells
    }
    slots += widths[b]!
  }
  const { subtractScaled } = exports as Kernel
  return {
    blocks: sizes.length,
    block,
    slot,
    residuals: arrays.residuals,
    explain: (i, change) => subtractScaled(target[block[i]!]!, row[i]!, widths[block[i]!]!, change),
  }
}
