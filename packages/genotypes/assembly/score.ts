// @ts-nocheck: AssemblyScript

// Sixteen variants are scored at a time, as four quads. A sample's four calls in a quad make one byte, which
// looks up the sum of their four weights.

const CHUNK: usize = 1024
const TABLE: usize = 256 * 8
const TABLES = memory.data(4 * 256 * 8, 64)
const KEYS = memory.data(4 * 1024, 64)
const PAIRS = memory.data(16 * 8, 64)

/** `weights` holds four variants' weights, by the code of the call. */
function fillTable(table: usize, weights: usize): void {
  for (let key: usize = 0; key < 16; key++)
    store<f64>(
      key << 3,
      load<f64>(weights + ((key & 3) << 3)) + load<f64>(weights + ((key >> 2) << 3), 32),
      PAIRS,
    )
  for (let key: usize = 0; key < 16; key++) {
    const upper = f64x2.splat(
      load<f64>(weights + ((key & 3) << 3), 64) + load<f64>(weights + ((key >> 2) << 3), 96),
    )
    for (let at: usize = 0; at < 128; at += 16, table += 16)
      v128.store(table, f64x2.add(upper, v128.load(at, PAIRS)))
  }
}

// biome-ignore format: a shuffle's lanes read best on one line
function storeBySample(keys: usize, s0: v128, s1: v128, s2: v128, s3: v128): void {
  const low01 = v128.shuffle<u8>(s0, s1, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
  const low23 = v128.shuffle<u8>(s2, s3, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
  const high01 = v128.shuffle<u8>(s0, s1, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
  const high23 = v128.shuffle<u8>(s2, s3, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
  v128.store(keys, v128.shuffle<u16>(low01, low23, 0, 8, 1, 9, 2, 10, 3, 11))
  v128.store(keys, v128.shuffle<u16>(low01, low23, 4, 12, 5, 13, 6, 14, 7, 15), 16)
  v128.store(keys, v128.shuffle<u16>(high01, high23, 0, 8, 1, 9, 2, 10, 3, 11), 32)
  v128.store(keys, v128.shuffle<u16>(high01, high23, 4, 12, 5, 13, 6, 14, 7, 15), 48)
}

/** Transposes the two-bit calls of four rows, to give one byte for each sample. */
function fillKeys(keys: usize, row: usize, stride: usize, samples: usize): void {
  const pairs = i8x16.splat(0x33)
  const nibble = i8x16.splat(0x0f)
  for (const end = keys + samples; keys < end; keys += 64, row += 16) {
    const a = v128.load(row)
    const b = v128.load(row + stride)
    const c = v128.load(row + 2 * stride)
    const d = v128.load(row + 3 * stride)
    const evenAB = v128.bitselect(a, i64x2.shl(b, 2), pairs)
    const oddAB = v128.bitselect(i64x2.shr_u(a, 2), b, pairs)
    const evenCD = v128.bitselect(c, i64x2.shl(d, 2), pairs)
    const oddCD = v128.bitselect(i64x2.shr_u(c, 2), d, pairs)
    inline.always(
      storeBySample(
        keys,
        v128.bitselect(evenAB, i64x2.shl(evenCD, 4), nibble),
        v128.bitselect(oddAB, i64x2.shl(oddCD, 4), nibble),
        v128.bitselect(i64x2.shr_u(evenAB, 4), evenCD, nibble),
        v128.bitselect(i64x2.shr_u(oddAB, 4), oddCD, nibble),
      ),
    )
  }
}

function lookUp(sample: usize): f64 {
  return (
    load<f64>((<usize>load<u8>(sample, KEYS)) << 3, TABLES) +
    load<f64>((<usize>load<u8>(sample, KEYS + CHUNK)) << 3, TABLES + TABLE) +
    (load<f64>((<usize>load<u8>(sample, KEYS + 2 * CHUNK)) << 3, TABLES + 2 * TABLE) +
      load<f64>((<usize>load<u8>(sample, KEYS + 3 * CHUNK)) << 3, TABLES + 3 * TABLE))
  )
}

/** Adds the weights of a multiple of 16 rows to the `sums` of a multiple of 64 samples. */
export function scoreRows(
  calls: usize,
  stride: usize,
  rows: i32,
  weights: usize,
  samples: usize,
  sums: usize,
): void {
  for (let row = 0; row < rows; row += 16, calls += 16 * stride, weights += 16 * 32) {
    for (let quad: usize = 0; quad < 4; quad++) fillTable(TABLES + quad * TABLE, weights + quad * 128)
    for (let from: usize = 0; from < samples; from += CHUNK) {
      const size = min(CHUNK, samples - from)
      for (let quad: usize = 0; quad < 4; quad++)
        fillKeys(KEYS + quad * CHUNK, calls + 4 * quad * stride + (from >> 2), stride, size)
      let sum = sums + (from << 3)
      for (let sample: usize = 0; sample < size; sample += 2, sum += 16) {
        store<f64>(sum, load<f64>(sum) + inline.always(lookUp(sample)))
        store<f64>(sum, load<f64>(sum, 8) + inline.always(lookUp(sample + 1)), 8)
      }
    }
  }
}
