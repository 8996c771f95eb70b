// @ts-nocheck: AssemblyScript

function pairsBefore(row: i32): usize {
  return <usize>((row * (row + 1)) >> 1)
}

function addPair(sums: usize, terms: i32, i: i32, j: i32, lanes: v128): void {
  if (i >= terms || j > i) return
  const halves = i64x2.add(i64x2.extend_low_i32x4_s(lanes), i64x2.extend_high_i32x4_s(lanes))
  const at = sums + ((pairsBefore(i) + j) << 3)
  store<f64>(at, load<f64>(at) + <f64>(i64x2.extract_lane(halves, 0) + i64x2.extract_lane(halves, 1)))
}

/**
 * Adds the products of every two rows of 16-bit `values` to a packed lower triangle, of which `band` holds the rows
 * from `first` on, over the subjects whose `mask` is all ones. Rows are `stride` bytes apart, and three spare ones
 * follow them.
 */
export function addProducts(
  values: usize,
  mask: usize,
  stride: usize,
  bytes: usize,
  first: i32,
  terms: i32,
  band: usize,
): void {
  const sums = band - (pairsBefore(first) << 3)
  for (let i = first; i < terms; i++) {
    const row = values + <usize>i * stride
    for (let at: usize = 0; at < bytes; at += 16)
      v128.store(row + at, v128.and(v128.load(row + at), v128.load(mask + at)))
  }
  // Four rows by two keep eight sums in registers.
  for (let i = first; i < terms; i += 4) {
    for (let j = 0; j < min(i + 4, terms); j += 2) {
      let s00 = i32x4.splat(0)
      let s01 = s00
      let s10 = s00
      let s11 = s00
      let s20 = s00
      let s21 = s00
      let s30 = s00
      let s31 = s00
      let a = values + <usize>i * stride
      let b = values + <usize>j * stride
      for (const end = a + bytes; a < end; a += 16, b += 16) {
        const b0 = v128.load(b)
        const b1 = v128.load(b + stride)
        let x = v128.load(a)
        s00 = i32x4.add(s00, i32x4.dot_i16x8_s(x, b0))
        s01 = i32x4.add(s01, i32x4.dot_i16x8_s(x, b1))
        x = v128.load(a + stride)
        s10 = i32x4.add(s10, i32x4.dot_i16x8_s(x, b0))
        s11 = i32x4.add(s11, i32x4.dot_i16x8_s(x, b1))
        x = v128.load(a + 2 * stride)
        s20 = i32x4.add(s20, i32x4.dot_i16x8_s(x, b0))
        s21 = i32x4.add(s21, i32x4.dot_i16x8_s(x, b1))
        x = v128.load(a + 3 * stride)
        s30 = i32x4.add(s30, i32x4.dot_i16x8_s(x, b0))
        s31 = i32x4.add(s31, i32x4.dot_i16x8_s(x, b1))
      }
      addPair(sums, terms, i, j, s00)
      addPair(sums, terms, i, j + 1, s01)
      addPair(sums, terms, i + 1, j, s10)
      addPair(sums, terms, i + 1, j + 1, s11)
      addPair(sums, terms, i + 2, j, s20)
      addPair(sums, terms, i + 2, j + 1, s21)
      addPair(sums, terms, i + 3, j, s30)
      addPair(sums, terms, i + 3, j + 1, s31)
    }
  }
}

/** target −= scale × row, over a multiple of eight single-precision numbers. */
export function subtractScaled(target: usize, row: usize, length: usize, scale: f32): void {
  const factor = f32x4.splat(scale)
  for (const end = target + (length << 2); target < end; target += 32, row += 32) {
    v128.store(target, f32x4.sub(v128.load(target), f32x4.mul(factor, v128.load(row))))
    v128.store(target, f32x4.sub(v128.load(target, 16), f32x4.mul(factor, v128.load(row, 16))), 16)
  }
}

/** Looks up the 16-bit value of each 2-bit code. `table` holds the four values. */
export function unpack(codes: usize, bytes: usize, table: usize, values: usize): void {
  const lookUp = v128.load64_zero(table)
  const toTop = i16x8(1 << 14, 1 << 12, 1 << 10, 1 << 8, 1 << 6, 1 << 4, 1 << 2, 1)
  const twice = i16x8.splat(0x0202)
  const highByte = i16x8.splat(0x0100)
  for (const end = values + bytes; values < end; values += 16, codes += 2) {
    const code = i16x8.shr_u(i16x8.mul(v128.load16_splat(codes), toTop), 14)
    v128.store(values, i8x16.swizzle(lookUp, i16x8.add(i16x8.mul(code, twice), highByte)))
  }
}
