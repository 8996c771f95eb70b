import { portable } from "@cupel/numerics"

/** Beyond about this many lags, a Fourier transform of the whole series is cheaper than more sums. */
const DIRECT_LAGS = 64

let circle = { cos: new Float64Array(0), sin: new Float64Array(0) }

const unitCircle = (size: number) => {
  if (circle.cos.length !== size / 2) {
    const angles = Float64Array.from({ length: size / 2 }, (_, k) => (2 * Math.PI * k) / size)
    circle = { cos: angles.map(portable.cos), sin: angles.map(portable.sin) }
  }
  return circle
}

/** The discrete Fourier transform in place, for a length that is a power of two. */
const fourier = (re: Float64Array, im: Float64Array): void => {
  const size = re.length
  const { cos, sin } = unitCircle(size)
  for (let i = 1, j = 0; i < size; i++) {
    let bit = size >> 1
    for (; j & bit; bit >>= 1) j ^= bit
    j ^= bit
    if (i >= j) continue
    const heldRe = re[i]!
    const heldIm = im[i]!
    re[i] = re[j]!
    im[i] = im[j]!
    re[j] = heldRe
    im[j] = heldIm
  }
  for (let half = 1, stride = size >> 1; half < size; half <<= 1, stride >>= 1) {
    for (let start = 0; start < size; start += 2 * half) {
      for (let a = start, b = start + half, k = 0; a < start + half; a++, b++, k += stride) {
        const turnedRe = re[b]! * cos[k]! + im[b]! * sin[k]!
        const turnedIm = im[b]! * cos[k]! - re[b]! * sin[k]!
        re[b] = re[a]! - turnedRe
        im[b] = im[a]! - turnedIm
        re[a]! += turnedRe
        im[a]! += turnedIm
      }
    }
  }
}

/** Two real chains share a transform, and one inverse serves the sum of all their power spectra. */
const allLagSums = (centred: Float64Array, length: number): Float64Array => {
  const size = 1 << Math.ceil(portable.log2(2 * length))
  const power = new Float64Array(size)
  const re = new Float64Array(size)
  const im = new Float64Array(size)
  for (let start = 0; start < centred.length; start += 2 * length) {
    re.fill(0).set(centred.subarray(start, start + length))
    im.fill(0).set(centred.subarray(start + length, start + 2 * length))
    fourier(re, im)
    for (let k = 0; k < size; k++) power[k]! += (re[k]! * re[k]! + im[k]! * im[k]!) / size
  }
  fourier(power, im.fill(0))
  return power
}

/** Sums of products at four lags from `lag`, added to `sums`. One pass serves all four. */
const addFourLags = (x: Float64Array, start: number, end: number, lag: number, sums: Float64Array): void => {
  let s0 = 0
  let s1 = 0
  let s2 = 0
  let s3 = 0
  for (let i = start, back1 = 0, back2 = 0, back3 = 0; i + lag < end; i++) {
    const back0 = x[i]!
    const ahead = x[i + lag]!
    s0 += ahead * back0
    s1 += ahead * back1
    s2 += ahead * back2
    s3 += ahead * back3
    back3 = back2
    back2 = back1
    back1 = back0
  }
  sums[lag]! += s0
  sums[lag + 1]! += s1
  sums[lag + 2]! += s2
  sums[lag + 3]! += s3
}

/**
 * The autocovariance by lag (divisor `length`), averaged over centred chains that lie end to end. Lags are
 * computed when first asked for, since a chain that mixes well needs only a few.
 */
export const autocovariance = (centred: Float64Array, length: number): ((lag: number) => number) => {
  let sums: Float64Array = new Float64Array(DIRECT_LAGS)
  let known = 0
  return (lag) => {
    if (lag >= known && lag >= DIRECT_LAGS) {
      sums = allLagSums(centred, length)
      known = Infinity
    }
    for (; known <= lag; known += 4) {
      for (let start = 0; start < centred.length; start += length) {
        addFourLags(centred, start, start + length, known, sums)
      }
    }
    return sums[lag]! / centred.length
  }
}
