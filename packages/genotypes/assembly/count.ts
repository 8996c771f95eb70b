// @ts-nocheck: AssemblyScript

/** Bytes of each bit plane that are worked on at a time, so that all three stay in the fastest cache. */
const CHUNK: usize = 4096
const PLANES = memory.data(3 * 4096, 64)

/** Packs the low bits, the high bits and their conjunction of 128 calls into one vector each. */
function splitPlanes(calls: usize, bytes: usize): void {
  const even = i8x16.splat(0x55)
  for (let at: usize = 0; at < bytes; at += 16, calls += 32) {
    const a = v128.load(calls)
    const b = v128.load(calls, 16)
    const low = v128.bitselect(a, i64x2.shl(b, 1), even)
    const high = v128.bitselect(i64x2.shr_u(a, 1), b, even)
    v128.store(at, low, PLANES)
    v128.store(at, high, PLANES + CHUNK)
    v128.store(at, v128.and(low, high), PLANES + 2 * CHUNK)
  }
}

/**
 * Counts each row's calls with 0, 1 and 2 copies in each group, into `cells[row][copies][group]`. A group is a
 * mask of `maskBytes`, laid out as the planes are; `sizes` holds the number of samples in each.
 */
export function countRows(
  calls: usize,
  stride: usize,
  rows: i32,
  masks: usize,
  maskBytes: usize,
  sizes: usize,
  groups: usize,
  cells: usize,
): void {
  const width = groups << 2
  for (let row = 0; row < rows; row++, calls += stride, cells += 3 * width) {
    for (let cell: usize = 0; cell < width; cell += 4) {
      store<u32>(cells + cell, 0)
      store<u32>(cells + width + cell, 0)
      store<u32>(cells + 2 * width + cell, load<u32>(sizes + cell))
    }
    for (let from: usize = 0; from < maskBytes; from += CHUNK) {
      const bytes = min(CHUNK, maskBytes - from)
      splitPlanes(calls + 2 * from, bytes)
      for (let group: usize = 0; group < groups; group++) {
        let mask = masks + group * maskBytes + from
        let low: u64 = 0
        let high: u64 = 0
        let both: u64 = 0
        for (let at: usize = 0; at < bytes; at += 32, mask += 32) {
          const m0 = load<u64>(mask)
          const m1 = load<u64>(mask, 8)
          low += popcnt(m0 & load<u64>(at, PLANES)) + popcnt(m1 & load<u64>(at, PLANES + 8))
          high += popcnt(m0 & load<u64>(at, PLANES + CHUNK)) + popcnt(m1 & load<u64>(at, PLANES + CHUNK + 8))
          both +=
            popcnt(m0 & load<u64>(at, PLANES + 2 * CHUNK)) +
            popcnt(m1 & load<u64>(at, PLANES + 2 * CHUNK + 8))
          const m2 = load<u64>(mask, 16)
          const m3 = load<u64>(mask, 24)
          low += popcnt(m2 & load<u64>(at, PLANES + 16)) + popcnt(m3 & load<u64>(at, PLANES + 24))
          high +=
            popcnt(m2 & load<u64>(at, PLANES + CHUNK + 16)) + popcnt(m3 & load<u64>(at, PLANES + CHUNK + 24))
          both +=
            popcnt(m2 & load<u64>(at, PLANES + 2 * CHUNK + 16)) +
            popcnt(m3 & load<u64>(at, PLANES + 2 * CHUNK + 24))
        }
        // Both bits mean no copies, the high bit alone one copy, and neither two.
        const cell = cells + (group << 2)
        store<u32>(cell, load<u32>(cell) + <u32>both)
        store<u32>(cell + width, load<u32>(cell + width) + <u32>(high - both))
        store<u32>(cell + 2 * width, load<u32>(cell + 2 * width) - <u32>(low + high - both))
      }
    }
  }
}
