// The passes over subjects: Xw, the log likelihood, and Xᵀr.
//
// A design is stored in blocks of eight vectors a column (32 rows in single precision, 16 in double), so a
// block's sums stay in registers. Each group of four rows belongs to one cell, whose two coefficients are its
// likelihood when the link gives 0 and when it gives 1. `from` and `to` count rows.
import { exp, log } from "./shared/elementary"

const BLOCK: usize = 128

function pool<T>(
  design: usize,
  width: usize,
  terms: usize,
  weights: usize,
  count: usize,
  offset: T,
  out: usize,
  from: usize,
  to: usize,
): void {
  for (let at = from * sizeof<T>(); at < to * sizeof<T>(); at += BLOCK) {
    const block = design + at * width
    let s0 = v128.splat<T>(offset)
    let s1 = s0
    let s2 = s0
    let s3 = s0
    let s4 = s0
    let s5 = s0
    let s6 = s0
    let s7 = s0
    for (let k: usize = 0; k < count; k++) {
      const x = block + <usize>load<u32>(terms + k * 4) * BLOCK
      const w = v128.load_splat<T>(weights + k * sizeof<T>())
      s0 = v128.add<T>(s0, v128.mul<T>(w, v128.load(x, 0)))
      s1 = v128.add<T>(s1, v128.mul<T>(w, v128.load(x, 16)))
      s2 = v128.add<T>(s2, v128.mul<T>(w, v128.load(x, 32)))
      s3 = v128.add<T>(s3, v128.mul<T>(w, v128.load(x, 48)))
      s4 = v128.add<T>(s4, v128.mul<T>(w, v128.load(x, 64)))
      s5 = v128.add<T>(s5, v128.mul<T>(w, v128.load(x, 80)))
      s6 = v128.add<T>(s6, v128.mul<T>(w, v128.load(x, 96)))
      s7 = v128.add<T>(s7, v128.mul<T>(w, v128.load(x, 112)))
    }
    const sums = out + at
    v128.store(sums, s0, 0)
    v128.store(sums, s1, 16)
    v128.store(sums, s2, 32)
    v128.store(sums, s3, 48)
    v128.store(sums, s4, 64)
    v128.store(sums, s5, 80)
    v128.store(sums, s6, 96)
    v128.store(sums, s7, 112)
  }
}

/** out = offset + Σ weight × column, over the `count` columns listed in `terms`. */
export function poolSingle(
  design: usize,
  width: usize,
  terms: usize,
  weights: usize,
  count: usize,
  offset: f32,
  out: usize,
  from: usize,
  to: usize,
): void {
  pool<f32>(design, width, terms, weights, count, offset, out, from, to)
}

export function poolDouble(
  design: usize,
  width: usize,
  terms: usize,
  weights: usize,
  count: usize,
  offset: f64,
  out: usize,
  from: usize,
  to: usize,
): void {
  pool<f64>(design, width, terms, weights, count, offset, out, from, to)
}

function times(x: v128, y: v128, u: v128, v: v128): v128 {
  return f32x4.add(f32x4.mul(x, y), f32x4.mul(u, v))
}

/** Adds Xᵀr to `sums`, which has four lanes for each column, then four for Σr. */
export function project(
  design: usize,
  width: usize,
  residuals: usize,
  sums: usize,
  from: usize,
  to: usize,
): void {
  for (let at = from * 4; at < to * 4; at += BLOCK) {
    const r = residuals + at
    const r0 = v128.load(r, 0)
    const r1 = v128.load(r, 16)
    const r2 = v128.load(r, 32)
    const r3 = v128.load(r, 48)
    const r4 = v128.load(r, 64)
    const r5 = v128.load(r, 80)
    const r6 = v128.load(r, 96)
    const r7 = v128.load(r, 112)
    const end = sums + width * 16
    for (let x = design + at * width, sum = sums; sum < end; x += BLOCK, sum += 16) {
      const low = f32x4.add(
        times(r0, v128.load(x, 0), r1, v128.load(x, 16)),
        times(r2, v128.load(x, 32), r3, v128.load(x, 48)),
      )
      const high = f32x4.add(
        times(r4, v128.load(x, 64), r5, v128.load(x, 80)),
        times(r6, v128.load(x, 96), r7, v128.load(x, 112)),
      )
      v128.store(sum, f32x4.add(v128.load(sum), f32x4.add(low, high)))
    }
    const low = f32x4.add(f32x4.add(r0, r1), f32x4.add(r2, r3))
    const high = f32x4.add(f32x4.add(r4, r5), f32x4.add(r6, r7))
    v128.store(end, f32x4.add(v128.load(end), f32x4.add(low, high)))
  }
}

/** (Σa, Σb) over the lanes, in double precision. */
function laneSums(a: v128, b: v128): v128 {
  const halves = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7))
  return f64x2.promote_low_f32x4(f32x4.add(halves, v128.shuffle<f32>(halves, halves, 2, 3, 2, 3)))
}

/** Replaces each η by exp(−η), the odds against. */
export function oddsAgainst(values: usize, from: usize, to: usize): void {
  const most = f32x4.splat(60)
  const least = f32x4.splat(-60)
  for (let at = values + from * 4; at < values + to * 4; at += 16) {
    v128.store(at, exp<f32, u32>(f32x4.pmax(f32x4.pmin(f32x4.neg(v128.load(at)), most), least)))
  }
}

/**
 * The weighted log likelihood in single precision, from the link's values u, or from their odds against.
 * Leaves in `values` its derivative by u, or by the log odds, and adds to `adjoints` its derivatives by each
 * cell's coefficients.
 */
export function weighSingle(
  values: usize,
  odds: bool,
  weights: usize,
  cells: usize,
  coefficients: usize,
  adjoints: usize,
  from: usize,
  to: usize,
): f64 {
  const one = f32x4.splat(1)
  const tiny = f32x4.splat(1e-30)
  let total = f32x4.splat(0)
  for (let row = from; row < to; row += 4) {
    const cell = <usize>load<u32>(cells + row)
    const atZero = v128.load_splat<f32>(coefficients + cell * 8)
    const atOne = v128.load_splat<f32>(coefficients + cell * 8, 4)
    const value = v128.load(values + row * 4)
    const u = odds ? f32x4.div(one, f32x4.add(one, value)) : value
    const rest = odds ? f32x4.mul(value, u) : f32x4.sub(one, u)
    const likelihood = f32x4.pmax(times(atZero, rest, atOne, u), tiny)
    const weight = v128.load(weights + row * 4)
    const inverse = f32x4.div(weight, likelihood)
    const slope = f32x4.mul(f32x4.sub(atOne, atZero), inverse)
    v128.store(values + row * 4, odds ? f32x4.mul(slope, f32x4.mul(u, rest)) : slope)
    const adjoint = adjoints + cell * 16
    v128.store(
      adjoint,
      f64x2.add(v128.load(adjoint), laneSums(f32x4.mul(rest, inverse), f32x4.mul(u, inverse))),
    )
    total = f32x4.add(total, f32x4.mul(weight, log<f32, u32>(likelihood)))
  }
  return f64x2.extract_lane(laneSums(total, total), 0)
}

/** Replaces each η by expit(η), kept short of 0 and 1. */
export function expitDouble(values: usize, rows: usize): void {
  const one = f64x2.splat(1)
  const most = f64x2.splat(600)
  const least = f64x2.splat(-36)
  for (let at = values; at < values + rows * 8; at += 16) {
    const against = exp<f64, u64>(f64x2.pmax(f64x2.pmin(f64x2.neg(v128.load(at)), most), least))
    v128.store(at, f64x2.div(one, f64x2.add(one, against)))
  }
}

function likelihoodOf(u: v128, coefficient: usize): v128 {
  const rest = f64x2.sub(f64x2.splat(1), u)
  return f64x2.add(
    f64x2.mul(v128.load_splat<f64>(coefficient), rest),
    f64x2.mul(v128.load_splat<f64>(coefficient, 8), u),
  )
}

/** The weighted log likelihood in double precision, from the link's values u. Stores Σ weight × u at `mass`. */
export function weighDouble(
  values: usize,
  weights: usize,
  cells: usize,
  coefficients: usize,
  mass: usize,
  rows: usize,
): f64 {
  let total = f64x2.splat(0)
  let sum = total
  let least = f64x2.splat(1)
  for (let row: usize = 0; row < rows; row += 2) {
    const u = v128.load(values + row * 8)
    const weight = v128.load(weights + row * 8)
    const likelihood = likelihoodOf(u, coefficients + <usize>load<u32>(cells + (row & ~3)) * 16)
    least = f64x2.pmin(least, likelihood)
    sum = f64x2.add(sum, f64x2.mul(weight, u))
    total = f64x2.add(total, f64x2.mul(weight, log<f64, u64>(likelihood)))
  }
  store<f64>(mass, f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1))
  if (min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)) < 1e-300) return -Infinity
  return f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1)
}
