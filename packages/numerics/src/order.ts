const BITS = 11
const MASK = (1 << BITS) - 1

/** Single-precision offsets from a typical value, as integers that sort the same way. */
const coarseKeys = (values: ArrayLike<number>): Int32Array => {
  const middle = values[values.length >> 1]!
  const pivot = Number.isFinite(middle) ? middle : 0
  const offsets = new Float32Array(values.length)
  const keys = new Int32Array(offsets.buffer)
  for (let i = 0; i < keys.length; i++) {
    offsets[i] = values[i]! - pivot + 0
    keys[i]! ^= (keys[i]! >> 31) | 0x80000000
  }
  return keys
}

const radixPass = (keys: Int32Array, shift: number, from: Int32Array, to: Int32Array): void => {
  const starts = new Int32Array(MASK + 2)
  for (let i = 0; i < keys.length; i++) starts[((keys[i]! >>> shift) & MASK) + 1]!++
  for (let digit = 0; digit < MASK; digit++) starts[digit + 1]! += starts[digit]!
  for (let i = 0; i < from.length; i++) to[starts[(keys[from[i]!]! >>> shift) & MASK]!++] = from[i]!
}

/**
 * The indices that put `values` in ascending order, with ties in their original order. None may be NaN.
 *
 * A radix sort on 32-bit keys does nearly all the work; comparisons settle the values that share a key.
 */
export const order = (values: ArrayLike<number>): Int32Array => {
  const size = values.length
  const keys = coarseKeys(values)
  const spare = new Int32Array(size)
  const sorted = new Int32Array(size)
  for (let i = 0; i < size; i++) spare[i] = i
  radixPass(keys, 0, spare, sorted)
  radixPass(keys, BITS, sorted, spare)
  radixPass(keys, 2 * BITS, spare, sorted)
  for (let start = 0, end = 1; start < size; start = end++) {
    let rising = true
    for (; end < size && keys[sorted[end]!] === keys[sorted[start]!]; end++) {
      if (values[sorted[end]!]! < values[sorted[end - 1]!]!) rising = false
    }
    if (!rising) sorted.subarray(start, end).sort((a, b) => values[a]! - values[b]! || a - b)
  }
  return sorted
}
