// The main track of a .pgen record, decoded to a row of 2-bit .bed codes.
// See the PLINK 2 File Format Specification, "Variant records". Every buffer has 32 spare bytes at its end.

const DAMAGED: usize = 0

/** The .bed code of each .pgen category: REF/REF 3, REF/ALT 2, ALT/ALT 0, missing 1. */
function bedCode(category: u32): u32 {
  return (0b01001011 >> (2 * category)) & 3
}

/** Of the last difflist: how many sample numbers it had, and where their categories start. */
export let listed: u32 = 0
let categories: usize = 0

/** Writes a difflist's sample numbers to `ids`. Returns where the list ends. */
export function difflist(start: usize, end: usize, samples: u32, withCategories: bool, ids: usize): usize {
  let at = start
  let count: u32 = 0
  for (let shift: u32 = 0, byte: u32 = 128; byte > 127; shift += 7) {
    if (at >= end || shift > 21) return DAMAGED
    byte = load<u8>(at++)
    count |= (byte & 127) << shift
  }
  if (count > samples) return DAMAGED
  listed = count
  if (count === 0) return at
  // The bytes that hold the number of samples itself, as PLINK writes it: two for exactly 256.
  const idBytes = (39 - clz(samples)) >> 3
  const groups = (count + 63) >> 6
  const firsts = at
  categories = firsts + groups * idBytes + groups - 1
  at = categories
  if (withCategories) at += (count + 3) >> 2
  if (at > end) return DAMAGED
  let sample: u32 = 0
  for (let k: u32 = 0; k < count; k++) {
    if ((k & 63) === 0)
      sample = load<u32>(firsts + (k >> 6) * idBytes) & (<u32>0xffffffff >>> (32 - 8 * idBytes))
    else
      for (let shift: u32 = 0, byte: u32 = 128; byte > 127; shift += 7) {
        if (at >= end || shift > 21) return DAMAGED
        byte = load<u8>(at++)
        sample += (byte & 127) << shift
      }
    if (sample >= samples) return DAMAGED
    store<u32>(ids + 4 * k, sample)
  }
  return at
}

function patch(start: usize, end: usize, samples: u32, ids: usize, row: usize): usize {
  const after = difflist(start, end, samples, true, ids)
  if (after === DAMAGED) return DAMAGED
  const values = categories
  for (let k: u32 = 0, count = listed; k < count; k++) {
    const sample = load<u32>(ids + 4 * k)
    const code = bedCode((<u32>load<u8>(values + (k >> 2)) >> (2 * (k & 3))) & 3)
    const at = row + (sample >> 2)
    const shift = 2 * (sample & 3)
    store<u8>(at, (<u32>load<u8>(at) & ~(3 << shift)) | (code << shift))
  }
  return after
}

function recode(from: usize, bytes: usize, row: usize): void {
  const lowBits = i8x16.splat(0x55)
  for (let i: usize = 0; i < bytes; i += 16) {
    const packed = v128.load(from + i)
    v128.store(row + i, v128.not(v128.xor(packed, v128.and(i64x2.shr_u(packed, 1), lowBits))))
  }
}

/** Swaps the two homozygotes, which are the codes whose bits are equal. */
function invert(row: usize, bytes: usize): void {
  const lowBits = i8x16.splat(0x55)
  for (let i: usize = 0; i < bytes; i += 16) {
    const codes = v128.load(row + i)
    const equal = v128.andnot(lowBits, v128.xor(codes, i64x2.shr_u(codes, 1)))
    v128.store(row + i, v128.xor(codes, v128.or(equal, i64x2.shl(equal, 1))))
  }
}

/** Gives each sample the code `clear` or `set`, by its bit. */
function expand(bits: usize, bytes: usize, clear: u32, set: u32, row: usize): void {
  const whenClear = i8x16.splat(<i8>(clear * 0x55))
  const whenSet = i8x16.splat(<i8>(set * 0x55))
  const doubled = i8x16(0, 3, 12, 15, 48, 51, 60, 63, -64, -61, -52, -49, -16, -13, -4, -1)
  for (let i: usize = 0; i < bytes; i += 16) {
    const wide = v128.load8x8_u(bits + (i >> 1))
    const nibbles = v128.and(v128.or(wide, i16x8.shl(wide, 4)), i8x16.splat(15))
    v128.store(row + i, v128.bitselect(whenSet, whenClear, i8x16.swizzle(doubled, nibbles)))
  }
}

/**
 * Decodes a record to `base` or, if it lists differences from `base`, to `linked`. `compression` is the low
 * three bits of its type. Returns where its main track ends, or 0 if it is damaged.
 */
export function decode(
  start: usize,
  end: usize,
  compression: u32,
  samples: u32,
  base: usize,
  linked: usize,
  ids: usize,
): usize {
  const bytes = <usize>((samples + 3) >> 2)
  if (compression === 0) {
    if (start + bytes > end) return DAMAGED
    recode(start, bytes, base)
    return start + bytes
  }
  if (compression === 1) {
    const pair = <u32>load<u8>(start)
    const lower = pair >> 2
    const higher = lower + (pair & 3)
    const list = start + 1 + ((samples + 7) >> 3)
    if (list > end || higher > 3 || higher === lower) return DAMAGED
    expand(start + 1, bytes, bedCode(lower), bedCode(higher), base)
    return patch(list, end, samples, ids, base)
  }
  if (compression <= 3) {
    memory.copy(linked, base, bytes)
    const after = patch(start, end, samples, ids, linked)
    if (compression === 3) invert(linked, bytes)
    return after
  }
  if (compression === 5) return DAMAGED
  memory.fill(base, <u8>(bedCode(compression - 4) * 0x55), bytes)
  return patch(start, end, samples, ids, base)
}
