// exp and log on every lane, to the precision of T (f32 or f64). Constants are read from memory, because
// engines rebuild an inline vector constant on each use.

const SINGLE = memory.data<f32>([
  1,
  12582912,
  <f32>Math.SQRT1_2,
  8388608,
  8388735,
  <f32>Math.LN2,
  2,
  0.666666667,
  0.4,
  0.285714286,
  1,
  0.6931468558,
  0.2402223786,
  0.05550893057,
  0.00967170722,
  0.00132186773,
])
const DOUBLE = memory.data<f64>([
  1,
  6755399441055744,
  Math.SQRT1_2,
  4503599627370496,
  4503599627371519,
  Math.LN2,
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
  Math.LOG2E,
  0.693359375,
  -2.1219444005469057e-4,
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
])

// Places in both tables.
const ONE = 0
/** Adding this rounds to a whole number, which then sits in the low bits. */
const ROUNDER = 1
const ROOT_HALF = 2
/** The float whose low bits count units, then the same plus the exponent's bias. */
const UNITS = 3
const BIASED_UNITS = 4
const LN2 = 5
const ATANH_SERIES = 6

/** In single precision: a least-squares fit to 2ˣ on [−½, ½], whose relative error is 1e-7 at most. */
const POWER_SERIES = 10

// In double precision.
const LOG2_E = 16
const LN2_HIGH = 17
const LN2_LOW = 18
const EXP_SERIES = 19

function constant<T>(at: i32): v128 {
  return v128.load_splat<T>((sizeof<T>() === 4 ? SINGLE : DOUBLE) + at * sizeof<T>())
}

/** Three steps of Horner's rule, ending on the coefficient at `at`. */
function horner<T>(sum: v128, x: v128, at: i32): v128 {
  const a = v128.add<T>(v128.mul<T>(sum, x), constant<T>(at + 2))
  const b = v128.add<T>(v128.mul<T>(a, x), constant<T>(at + 1))
  return v128.add<T>(v128.mul<T>(b, x), constant<T>(at))
}

/** 2ˣ in single precision. The result must be a normal number. */
export function powerOfTwo(x: v128): v128 {
  const rounded = f32x4.add(x, constant<f32>(ROUNDER))
  const r = f32x4.sub(x, f32x4.sub(rounded, constant<f32>(ROUNDER)))
  let sum = f32x4.add(f32x4.mul(constant<f32>(POWER_SERIES + 5), r), constant<f32>(POWER_SERIES + 4))
  sum = f32x4.add(f32x4.mul(sum, r), constant<f32>(POWER_SERIES + 3))
  return i32x4.add(horner<f32>(sum, r, POWER_SERIES), i32x4.shl(rounded, 23))
}

/** eˣ in double precision. The result must be a normal number. */
export function exp(x: v128): v128 {
  const rounded = f64x2.add(f64x2.mul(x, constant<f64>(LOG2_E)), constant<f64>(ROUNDER))
  const n = f64x2.sub(rounded, constant<f64>(ROUNDER))
  const r = f64x2.sub(
    f64x2.sub(x, f64x2.mul(n, constant<f64>(LN2_HIGH))),
    f64x2.mul(n, constant<f64>(LN2_LOW)),
  )
  let sum = constant<f64>(EXP_SERIES + 12)
  sum = horner<f64>(horner<f64>(sum, r, EXP_SERIES + 9), r, EXP_SERIES + 6)
  sum = horner<f64>(horner<f64>(sum, r, EXP_SERIES + 3), r, EXP_SERIES)
  return i64x2.add(sum, i64x2.shl(rounded, 52))
}

/**
 * For positive, normal x = 2ⁿ m with m near 1: n ln 2 + 2 atanh((m − 1) / (m + 1)). Bits is the integer type
 * as wide as T.
 */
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
