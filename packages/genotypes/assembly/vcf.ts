// The GT calls of a VCF line, as a row of 2-bit .bed codes. The text must end in a line feed and 32 spare bytes.

const TAB: u8 = 9
const NEWLINE: u8 = 10
const RETURN: u8 = 13
const SPACE: u8 = 32
const DOT: u8 = 46
const SLASH: u8 = 47
const ZERO: u8 = 48
const COLON: u8 = 58
const BAR: u8 = 124

// The order of FAULTS in src/vcf/records.ts.
const TOO_FEW = -1
const TOO_MANY = -2
const MALFORMED = -3
const NO_SUCH_ALLELE = -4
const POLYPLOID = -5

/** The sample at which `calls` last failed. */
export let faultySample: i32 = 0

/** The tab or line feed that ends the field. */
export function fieldEnd(start: usize): usize {
  let at = start
  while (true) {
    const ends = i8x16.bitmask(i8x16.le_u(i8x16.sub(v128.load(at), i8x16.splat(TAB)), i8x16.splat(1)))
    if (ends) return at + ctz(ends)
    at += 16
  }
}

export function lineEnd(start: usize): usize {
  let at = start
  while (true) {
    const ends = i8x16.bitmask(i8x16.eq(v128.load(at), i8x16.splat(NEWLINE)))
    if (ends) return at + ctz(ends)
    at += 16
  }
}

function swapPairs(bytes: v128): v128 {
  return i8x16.shuffle(bytes, bytes, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14)
}

/** Codes calls written as `0/1` and a tab, eight at a time, while they are. Returns how many it coded. */
function plainCalls(start: usize, most: i32, allele: i32, alternates: i32, out: usize): i32 {
  const lowBytes = i16x8.splat(0xff)
  const counted = i8x16.splat(<i8>(allele < 10 ? ZERO + allele : 0))
  const highest = i8x16.splat(<i8>min(alternates, 9))
  let done = 0
  for (; done + 8 <= most; done += 8) {
    const first = v128.load(start + 4 * done)
    const second = v128.load(start + 4 * done, 16)
    const alleles = i8x16.narrow_i16x8_u(v128.and(first, lowBytes), v128.and(second, lowBytes))
    const marks = i8x16.narrow_i16x8_u(i16x8.shr_u(first, 8), i16x8.shr_u(second, 8))
    const dots = i8x16.eq(alleles, i8x16.splat(DOT))
    const known = v128.or(dots, i8x16.le_u(i8x16.sub(alleles, i8x16.splat(ZERO)), highest))
    const marked = v128.or(i16x8.eq(marks, i16x8.splat(0x092f)), i16x8.eq(marks, i16x8.splat(0x097c)))
    if (!i8x16.all_true(v128.and(known, marked))) break
    const copy = i8x16.eq(alleles, counted)
    const missing = v128.or(dots, swapPairs(dots))
    // Each sample's two bytes become the complements of its low and high bits.
    const lowClear = v128.andnot(v128.or(copy, swapPairs(copy)), missing)
    const highClear = v128.or(v128.and(copy, swapPairs(copy)), missing)
    store<u16>(out + (done >> 2), ~i8x16.bitmask(v128.bitselect(lowClear, highClear, lowBytes)))
  }
  return done
}

function fail(sample: i32, fault: i32): i32 {
  faultySample = sample
  return fault
}

/** Codes the copies of ALT number `allele`. Returns where the line ends, or a fault, which is negative. */
export function calls(start: usize, samples: i32, allele: i32, alternates: i32, out: usize): i32 {
  let at = start
  let codes = 0
  for (let sample = 0; sample < samples; sample++) {
    if ((sample & 7) === 0) {
      const done = plainCalls(at, samples - 1 - sample, allele, alternates, out + (sample >> 2))
      at += 4 * done
      sample += done
      codes = 0
    }
    let ploidy = 0
    let copies = 0
    let missing = false
    let byte = load<u8>(at)
    // Since version 4.4 the first allele may have a phase mark too.
    if (byte !== SLASH && byte !== BAR) at--
    do {
      byte = load<u8>(++at)
      if (byte === DOT) {
        missing = true
        byte = load<u8>(++at)
      } else {
        if (<u32>byte - ZERO > 9)
          return fail(sample, byte === NEWLINE || byte === RETURN ? TOO_FEW : MALFORMED)
        let index = 0
        for (; <u32>byte - ZERO <= 9; byte = load<u8>(++at)) {
          index = 10 * index + byte - ZERO
          if (index > alternates) return fail(sample, NO_SUCH_ALLELE)
        }
        copies += i32(index === allele)
      }
      ploidy++
    } while (byte === SLASH || byte === BAR)
    if (ploidy > 2 && !missing) return fail(sample, POLYPLOID)
    if (ploidy === 1) copies *= 2
    codes |= (missing ? 1 : (0b001011 >> (2 * copies)) & 3) << (2 * (sample & 7))
    store<u16>(out + 2 * (sample >> 3), codes)
    if (byte === COLON) at = fieldEnd(at)
    while (load<u8>(at) === SPACE || load<u8>(at) === RETURN) at++
    byte = load<u8>(at)
    if (byte === NEWLINE) return sample === samples - 1 ? <i32>at : fail(sample + 1, TOO_FEW)
    if (byte !== TAB) return fail(sample, MALFORMED)
    at++
  }
  while (load<u8>(at) <= SPACE && load<u8>(at) !== NEWLINE) at++
  return load<u8>(at) === NEWLINE ? <i32>at : fail(samples, TOO_MANY)
}
