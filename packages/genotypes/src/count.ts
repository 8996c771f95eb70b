import { startKernel } from "@cupel/numerics"
import { bufferRows } from "./calls.ts"
import { wasm } from "./generated/count.ts"
import { rowBytes } from "./source.ts"

interface Kernel {
  countRows(...addresses: Array<number>): void
}

export interface CallCounter {
  /** Where the rows of calls go. */
  readonly buffer: Uint8Array
  /** For each of the buffer's first rows, the samples of each group with 0, 1 and 2 copies. The next call reuses it. */
  count(rows: number): Uint32Array
}

/** Counts calls where they lie. `groups` holds each sample's group, below `width`, or −1 to leave it out. */
export const callCounter = (groups: Int32Array, width: number): CallCounter => {
  const stride = rowBytes(groups.length)
  const capacity = bufferRows(groups.length)
  const maskBytes = 32 * Math.ceil(groups.length / 256)
  const { exports, arrays } = startKernel(wasm, {
    calls: ["u8", capacity * stride + 64],
    masks: ["u8", width * maskBytes],
    sizes: ["u32", width],
    cells: ["u32", capacity * 3 * width],
  })
  const { calls, masks, sizes, cells } = arrays
  for (let sample = 0; sample < groups.length; sample++) {
    const group = groups[sample]!
    if (group < 0) continue
    // Of every 128 samples, the first 64 take a plane's even bits and the rest its odd bits.
    const bit = 2 * (sample & 63) + ((sample >> 6) & 1)
    masks[group * maskBytes + 16 * (sample >> 7) + (bit >> 3)]! |= 1 << (bit & 7)
    sizes[group]!++
  }
  const { countRows } = exports as Kernel
  return {
    buffer: calls.subarray(0, capacity * stride),
    count: (rows) => {
      countRows(
        calls.byteOffset,
        stride,
        rows,
        masks.byteOffset,
        maskBytes,
        sizes.byteOffset,
        width,
        cells.byteOffset,
      )
      return cells.subarray(0, rows * 3 * width)
    },
  }
}
