// The passes over subjects: Xw, the log likelihood, and Xᵀr.
//
// A design is stored in blocks of eight vectors a column (32 rows in single precision, 16 in double), so a
// block's sums stay in registers. Each group of four rows belongs to one cell, whose two coefficients are its
// likelihood when the link gives 0 and when it gives 1. `from` and `to` count rows.
import { exp, exponentOf, log, mantissaOf, powerOfTwo } from "./shared/elementary"

const BLOCK: usize = 128

/** Rows that go through all the passes together, so that their part of the design stays in the cache. */
const CHUNK: usize = 256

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

function times<T>(x: v128, y: v128, u: v128, v: v128): v128 {
  return v128.add<T>(v128.mul<T>(x, y), v128.mul<T>(u, v))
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
        times<f32>(r0, v128.load(x, 0), r1, v128.load(x, 16)),
        times<f32>(r2, v128.load(x, 32), r3, v128.load(x, 48)),
      )
      const high = f32x4.add(
        times<f32>(r4, v128.load(x, 64), r5, v128.load(x, 80)),
        times<f32>(r6, v128.load(x, 96), r7, v128.load(x, 112)),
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
function oddsAgainst(values: usize, from: usize, to: usize): void {
  const scale = v128.load_splat<f32>(memory.data<f32>([-(<f32>Math.LOG2E)]))
  const most = v128.load_splat<f32>(memory.data<f32>([86]))
  const least = v128.load_splat<f32>(memory.data<f32>([-86]))
  for (let at = values + from * 4; at < values + to * 4; at += 16) {
    const power = f32x4.pmax(f32x4.pmin(f32x4.mul(v128.load(at), scale), most), least)
    v128.store(at, inline.always(powerOfTwo(power)))
  }
}

/** A row's likelihood, or 1 for padding, whose weight is 0. */
function unlessPadding<T>(likelihood: v128, weight: v128, one: v128): v128 {
  return v128.pmax<T>(v128.mul<T>(likelihood, weight), v128.sub<T>(one, weight))
}

/**
 * The log likelihood in single precision, from the link's values u, or from their odds against. Leaves in
 * `values` its derivative by u, or by the log odds, and adds to `adjoints` its derivatives by each cell's
 * coefficients. Unless rows are `weighted`, their likelihoods are multiplied and one logarithm serves them all.
 */
function weighChunk(
  values: usize,
  odds: bool,
  weights: usize,
  weighted: bool,
  cells: usize,
  coefficients: usize,
  adjoints: usize,
  from: usize,
  to: usize,
): f64 {
  const one = v128.load_splat<f32>(memory.data<f32>([1]))
  const tiny = v128.load_splat<f32>(memory.data<f32>([1e-30]))
  let total = f32x4.splat(0)
  let exponents = i32x4.splat(0)
  let product = one
  for (let row = from; row < to; ) {
    const cell = load<u32>(cells + row)
    const atZero = v128.load_splat<f32>(coefficients + <usize>cell * 8)
    const atOne = v128.load_splat<f32>(coefficients + <usize>cell * 8, 4)
    const rise = f32x4.sub(atOne, atZero)
    let byZero = f32x4.splat(0)
    let byOne = byZero
    do {
      const value = v128.load(values + row * 4)
      const u = odds ? f32x4.div(one, f32x4.add(one, value)) : value
      const rest = odds ? f32x4.mul(value, u) : f32x4.sub(one, u)
      const likelihood = f32x4.pmax(times<f32>(atZero, rest, atOne, u), tiny)
      const weight = v128.load(weights + row * 4)
      const inverse = f32x4.div(weight, likelihood)
      const restShare = f32x4.mul(rest, inverse)
      v128.store(values + row * 4, f32x4.mul(rise, odds ? f32x4.mul(u, restShare) : inverse))
      byZero = f32x4.add(byZero, restShare)
      byOne = f32x4.add(byOne, f32x4.mul(u, inverse))
      if (weighted) {
        total = f32x4.add(total, f32x4.mul(weight, log<f32, u32>(likelihood)))
      } else {
        product = f32x4.mul(product, unlessPadding<f32>(likelihood, weight, one))
        exponents = i32x4.add(exponents, exponentOf<u32>(product, one))
        product = mantissaOf<u32>(product, one)
      }
      row += 4
    } while (row < to && load<u32>(cells + row) === cell)
    const adjoint = adjoints + <usize>cell * 16
    v128.store(adjoint, f64x2.add(v128.load(adjoint), laneSums(byZero, byOne)))
  }
  const sums = laneSums(f32x4.add(total, log<f32, u32>(product)), f32x4.convert_i32x4_s(exponents))
  return f64x2.extract_lane(sums, 0) + Math.LN2 * f64x2.extract_lane(sums, 1)
}

/** The log likelihood of all `rows` from the link's values, which it replaces as {@link weighChunk} does. */
export function weighSingle(
  values: usize,
  weights: usize,
  weighted: bool,
  cells: usize,
  coefficients: usize,
  adjoints: usize,
  rows: usize,
): f64 {
  let value: f64 = 0
  for (let from: usize = 0; from < rows; from += CHUNK) {
    const to = min(rows, from + CHUNK)
    value += weighChunk(values, false, weights, weighted, cells, coefficients, adjoints, from, to)
  }
  return value
}

/** All three passes in single precision, for the logistic link or the identity. */
export function passSingle(
  design: usize,
  width: usize,
  terms: usize,
  termWeights: usize,
  count: usize,
  offset: f32,
  logistic: bool,
  sums: usize,
  values: usize,
  weights: usize,
  weighted: bool,
  cells: usize,
  coefficients: usize,
  adjoints: usize,
  rows: usize,
): f64 {
  let value: f64 = 0
  for (let from: usize = 0; from < rows; from += CHUNK) {
    const to = min(rows, from + CHUNK)
    poolSingle(design, width, terms, termWeights, count, offset, values, from, to)
    if (logistic) oddsAgainst(values, from, to)
    value += weighChunk(values, logistic, weights, weighted, cells, coefficients, adjoints, from, to)
    project(design, width, values, sums, from, to)
  }
  return value
}

/** Replaces each η by expit(η), kept short of 0 and 1. */
export function expitDouble(values: usize, rows: usize): void {
  const one = v128.load_splat<f64>(memory.data<f64>([1]))
  const most = v128.load_splat<f64>(memory.data<f64>([300]))
  const least = v128.load_splat<f64>(memory.data<f64>([-36]))
  for (let at = values; at < values + rows * 8; at += 16) {
    const against = exp(f64x2.pmax(f64x2.pmin(f64x2.neg(v128.load(at)), most), least))
    v128.store(at, f64x2.div(one, f64x2.add(one, against)))
  }
}

function sumOfLanes(x: v128): f64 {
  return f64x2.extract_lane(x, 0) + f64x2.extract_lane(x, 1)
}

/** The log likelihood in double precision, from the link's values u. Stores Σ weight × u at `mass`. */
export function weighDouble(
  values: usize,
  weights: usize,
  weighted: bool,
  cells: usize,
  coefficients: usize,
  mass: usize,
  rows: usize,
): f64 {
  const one = v128.load_splat<f64>(memory.data<f64>([1]))
  let total = f64x2.splat(0)
  let sum = total
  let exponents = i64x2.splat(0)
  let product = one
  let least = one
  for (let row: usize = 0; row < rows; row += 4) {
    const cell = coefficients + <usize>load<u32>(cells + row) * 16
    const atZero = v128.load_splat<f64>(cell)
    const atOne = v128.load_splat<f64>(cell, 8)
    const u = v128.load(values + row * 8)
    const v = v128.load(values + row * 8, 16)
    const uWeight = v128.load(weights + row * 8)
    const vWeight = v128.load(weights + row * 8, 16)
    const first = times<f64>(atZero, f64x2.sub(one, u), atOne, u)
    const second = times<f64>(atZero, f64x2.sub(one, v), atOne, v)
    least = f64x2.pmin(least, f64x2.pmin(first, second))
    sum = f64x2.add(sum, times<f64>(uWeight, u, vWeight, v))
    if (weighted) {
      total = f64x2.add(total, times<f64>(uWeight, log<f64, u64>(first), vWeight, log<f64, u64>(second)))
    } else {
      product = f64x2.mul(
        product,
        f64x2.mul(unlessPadding<f64>(first, uWeight, one), unlessPadding<f64>(second, vWeight, one)),
      )
      exponents = i64x2.add(exponents, exponentOf<u64>(product, one))
      product = mantissaOf<u64>(product, one)
    }
  }
  store<f64>(mass, sumOfLanes(sum))
  if (min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)) < 1e-150) return -Infinity
  const exponent = i64x2.extract_lane(exponents, 0) + i64x2.extract_lane(exponents, 1)
  return sumOfLanes(f64x2.add(total, log<f64, u64>(product))) + Math.LN2 * <f64>exponent
}
