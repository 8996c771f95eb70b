// exp and log on every lane, to the precision of T (f32 or f64). Constants are read from memory, because
// engines rebuild an inline vector constant on each use.

const SINGLE = memory.data<f32>([
  1,
  <f32>Math.LOG2E,
  12582912,
  0.693359375,
  -2.1219444e-4,
  <f32>Math.SQRT1_2,
  8388608,
  8388735,
  <f32>Math.LN2,
  1,
  1,
  0.5,
  0.166666667,
  0.0416666667,
  0.00833333333,
  0.00138888889,
  0,
  0,
  0,
  0,
  0,
  0,
  2,
  0.666666667,
  0.4,
  0.285714286,
])
const DOUBLE = memory.data<f64>([
  1,
  Math.LOG2E,
  6755399441055744,
  0.693359375,
  -2.1219444005469057e-4,
  Math.SQRT1_2,
  4503599627370496,
  4503599627371519,
  Math.LN2,
  1,
  1,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  1.0 / 120,
  1.0 / 720,
  1.0 / 5040,
  1.0 / 40320,
  1.0 / 362880,
  1.0 / 3628800,
  1.0 / 39916800,
  1.0 / 479001600,
  2,
  2.0 / 3,
  2.0 / 5,
  2.0 / 7,
  2.0 / 9,
  2.0 / 11,
  2.0 / 13,
  2.0 / 15,
  2.0 / 17,
  2.0 / 19,
])

// Places in the two tables.
const ONE = 0
const LOG2_E = 1
/** Adding this rounds to a whole number, which then sits in the low bits. */
const ROUNDER = 2
const LN2_HIGH = 3
const LN2_LOW = 4
const ROOT_HALF = 5
/** The float whose low bits count units, then the same plus the exponent's bias. */
const UNITS = 6
const BIASED_UNITS = 7
const LN2 = 8
const EXP_SERIES = 9
const ATANH_SERIES = 22

function constant<T>(at: i32): v128 {
  return v128.load_splat<T>((sizeof<T>() === 4 ? SINGLE : DOUBLE) + at * sizeof<T>())
}

/** Three steps of Horner's rule, ending on the coefficient at `at`. */
function horner<T>(sum: v128, x: v128, at: i32): v128 {
  const a = v128.add<T>(v128.mul<T>(sum, x), constant<T>(at + 2))
  const b = v128.add<T>(v128.mul<T>(a, x), constant<T>(at + 1))
  return v128.add<T>(v128.mul<T>(b, x), constant<T>(at))
}

/** Bits is the integer type as wide as T. The result must be a normal number. */
export function exp<T, Bits>(x: v128): v128 {
  const rounded = v128.add<T>(v128.mul<T>(x, constant<T>(LOG2_E)), constant<T>(ROUNDER))
  const n = v128.sub<T>(rounded, constant<T>(ROUNDER))
  const r = v128.sub<T>(
    v128.sub<T>(x, v128.mul<T>(n, constant<T>(LN2_HIGH))),
    v128.mul<T>(n, constant<T>(LN2_LOW)),
  )
  let sum = constant<T>(EXP_SERIES + (sizeof<T>() === 4 ? 6 : 12))
  if (sizeof<T>() === 8) sum = horner<T>(horner<T>(sum, r, EXP_SERIES + 9), r, EXP_SERIES + 6)
  sum = horner<T>(horner<T>(sum, r, EXP_SERIES + 3), r, EXP_SERIES)
  return v128.add<Bits>(sum, v128.shl<Bits>(rounded, sizeof<T>() === 4 ? 23 : 52))
}

/** For positive, normal x = 2ⁿ m with m near 1: n ln 2 + 2 atanh((m − 1) / (m + 1)). */
export function log<T, Bits>(x: v128): v128 {
  const mantissa = sizeof<T>() === 4 ? 23 : 52
  const one = constant<T>(ONE)
  const biased = v128.shr<Bits>(v128.add<Bits>(x, v128.sub<Bits>(one, constant<T>(ROOT_HALF))), mantissa)
  const m = v128.add<Bits>(v128.sub<Bits>(x, v128.shl<Bits>(biased, mantissa)), one)
  const n = v128.sub<T>(v128.or(biased, constant<T>(UNITS)), constant<T>(BIASED_UNITS))
  const s = v128.div<T>(v128.sub<T>(m, one), v128.add<T>(m, one))
  const square = v128.mul<T>(s, s)
  let sum = constant<T>(ATANH_SERIES + (sizeof<T>() === 4 ? 3 : 9))
  if (sizeof<T>() === 8) sum = horner<T>(horner<T>(sum, square, ATANH_SERIES + 6), square, ATANH_SERIES + 3)
  sum = horner<T>(sum, square, ATANH_SERIES)
  return v128.add<T>(v128.mul<T>(n, constant<T>(LN2)), v128.mul<T>(s, sum))
}

/** The whole n, and the m in [1, 2), for which x = 2ⁿ m. `one` holds 1 in every lane. */
export function exponentOf<Bits>(x: v128, one: v128): v128 {
  const mantissa = sizeof<Bits>() === 4 ? 23 : 52
  return v128.sub<Bits>(v128.shr<Bits>(x, mantissa), v128.shr<Bits>(one, mantissa))
}

export function mantissaOf<Bits>(x: v128, one: v128): v128 {
  // Every exponent bit but the highest is set in 1, and that one is set in 2 × its bits.
  return v128.or(v128.andnot(x, v128.shl<Bits>(one, 1)), one)
}
