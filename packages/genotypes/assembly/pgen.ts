// The main track of a .pgen record, decoded to a row of 2-bit .bed codes.
// See the PLINK 2 File Format Specification, "Variant records". Every buffer has 512 spare bytes at its end.

const DAMAGED: usize = 0
const LOW_BITS: u64 = u64.MAX_VALUE / 3

/** The .bed code of each .pgen category: REF/REF 3, REF/ALT 2, ALT/ALT 0, missing 1. */
function bedCode(category: u32): u32 {
  return (0b01001011 >> (2 * category)) & 3
}

/** How many samples the last difflist had. */
export let listed: u32 = 0

/** The value of the base-128 number that `varint` last read. */
let number: u32 = 0

/** Returns where the number ends. No count or gap between samples takes more than four bytes. */
function varint(start: usize): usize {
  let at = start
  number = 0
  for (let shift: u32 = 0, byte: u32 = 128; byte > 127 && shift < 28; shift += 7) {
    byte = load<u8>(at++)
    number |= (byte & 127) << shift
  }
  return at
}

/**
 * Walks a difflist, and returns where it ends. One with categories is patched into the row at `out`; of one
 * without, the sample numbers are written there.
 */
export function difflist(start: usize, end: usize, samples: u32, withCategories: bool, out: usize): usize {
  const firsts = varint(start)
  const count = number
  listed = count
  if (count > samples || firsts > end) return DAMAGED
  if (count === 0) return firsts
  // The bytes that hold the number of samples itself, as PLINK writes it: two for exactly 256.
  const idBytes = (39 - clz(samples)) >> 3
  const groups = (count + 63) >> 6
  const categories = firsts + groups * idBytes + groups - 1
  let at = categories
  if (withCategories) at += (count + 3) >> 2
  for (let k: u32 = 0; k < count; ) {
    // A group reads at most 256 bytes, so one check keeps it within the spare ones.
    if (at > end) return DAMAGED
    let sample = load<u32>(firsts + (k >> 6) * idBytes) & (<u32>0xffffffff >>> (32 - 8 * idBytes))
    const last = min(k + 64, count)
    let codes: u64 = 0
    while (true) {
      if (sample >= samples) return DAMAGED
      if (withCategories) {
        if ((k & 31) === 0) {
          const packed = load<u64>(categories + (k >> 2))
          codes = ~(packed ^ ((packed >> 1) & LOW_BITS))
        }
        const byte = out + (sample >> 2)
        const shift = 2 * (sample & 3)
        store<u8>(byte, (<u32>load<u8>(byte) & ~(3 << shift)) | ((<u32>codes & 3) << shift))
        codes >>= 2
      } else store<u32>(out + 4 * k, sample)
      if (++k === last) break
      // Gaps of one byte and of two mix unpredictably, so they are told apart without a branch.
      const pair = <u32>load<u16>(at)
      if ((pair & 0x8080) === 0x8080) {
        at = varint(at)
        sample += number
      } else {
        const wide = (pair >> 7) & 1
        sample += (pair & 127) | ((pair >> 1) & 0x3f80 & (0 - wide))
        at += 1 + wide
      }
    }
  }
  return at > end ? DAMAGED : at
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
    return difflist(list, end, samples, true, base)
  }
  if (compression <= 3) {
    memory.copy(linked, base, bytes)
    const after = difflist(start, end, samples, true, linked)
    if (compression === 3) invert(linked, bytes)
    return after
  }
  if (compression === 5) return DAMAGED
  memory.fill(base, <u8>(bedCode(compression - 4) * 0x55), bytes)
  return difflist(start, end, samples, true, base)
}
