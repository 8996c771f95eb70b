import { startKernel } from "@cupel/numerics"
import { bufferRows } from "./calls.ts"
import { wasm } from "./generated/score.ts"
import { rowBytes } from "./source.ts"

interface Kernel {
  scoreRows(calls: number, stride: number, rows: number, weights: number, samples: number, sums: number): void
}

export interface CallScorer {
  /** Where the rows of calls go. */
  readonly buffer: Uint8Array
  /** Adds the buffer's first rows. For each, `weights` holds every score's weight for 0, 1 and 2 copies. */
  add(rows: number, weights: Float64Array): void
  /** Each sample's sums, since the last call. */
  take(): Float64Array
}

/** Sums `width` scores for each sample. A missing call adds nothing. */
export const callScorer = (samples: number, width: number): CallScorer => {
  const stride = rowBytes(samples)
  const capacity = bufferRows(samples)
  const padded = 64 * Math.ceil(samples / 64)
  const { exports, arrays } = startKernel(wasm, {
    calls: ["u8", capacity * stride + 64],
    byCode: ["f64", 4 * capacity],
    sums: ["f64", padded * width],
  })
  const { calls, byCode, sums } = arrays
  const { scoreRows } = exports as Kernel
  return {
    buffer: calls.subarray(0, capacity * stride),
    add: (rows, weights) => {
      byCode.fill(0, 4 * rows)
      for (let s = 0; s < width; s++) {
        for (let row = 0; row < rows; row++) {
          byCode[4 * row] = weights[(3 * row + 2) * width + s]!
          byCode[4 * row + 2] = weights[(3 * row + 1) * width + s]!
          byCode[4 * row + 3] = weights[3 * row * width + s]!
        }
        scoreRows(calls.byteOffset, stride, rows, byCode.byteOffset, padded, sums.byteOffset + 8 * padded * s)
      }
    },
    take: () => {
      const taken = new Float64Array(samples * width)
      for (let s = 0; s < width; s++)
        for (let j = 0; j < samples; j++) taken[j * width + s] = sums[s * padded + j]!
      sums.fill(0)
      return taken
    },
  }
}

/**
 * Rounds variants' weights, by about one part in 10¹⁶ of the largest possible sum, to multiples of a power of two.
 * Every sum of them is then exact, so it is the same however the variants are ordered or shared out.
 */
export const exactlySummable = (weights: Float64Array, width: number): Float64Array => {
  let bound = 0
  for (let at = 0; at < weights.length; at += 3 * width) {
    let largest = 0
    for (let k = 0; k < 3 * width; k++) largest = Math.max(largest, Math.abs(weights[at + k]!))
    bound += largest
  }
  let steps = Number.MAX_SAFE_INTEGER + 1
  while (bound * steps > Number.MAX_SAFE_INTEGER / 2) steps /= 2
  const rounded = new Float64Array(weights.length)
  // Halves go away from zero, so that swapping the classes only changes the signs.
  for (let at = 0; at < weights.length; at++)
    rounded[at] = (Math.sign(weights[at]!) * Math.floor(Math.abs(weights[at]!) * steps + 0.5)) / steps
  return rounded
}
