// @ts-nocheck: AssemblyScript

function bitsOf(a: v128, b: v128, c: v128, d: v128): u64 {
  const low = <u32>(i8x16.bitmask(a) | (i8x16.bitmask(b) << 16))
  const high = <u32>(i8x16.bitmask(c) | (i8x16.bitmask(d) << 16))
  return <u64>low | ((<u64>high) << 32)
}

/**
 * Fills the arrays of `Lines` in src/fields.ts, and returns the number of lines. The text ends in a line feed
 * and 64 spaces, and its first byte is number `offset` of the whole.
 */
export function splitLines(
  text: usize,
  bytes: u32,
  offset: u32,
  starts: usize,
  firsts: usize,
  edges: usize,
): u32 {
  const space = i8x16.splat(32)
  const feed = i8x16.splat(10)
  let lines: u32 = 0
  let found: u32 = 0
  let inField: u64 = 0
  store<u32>(starts, offset)
  for (const end = text + bytes; text < end; text += 64, offset += 64) {
    const a = v128.load(text)
    const b = v128.load(text, 16)
    const c = v128.load(text, 32)
    const d = v128.load(text, 48)
    const filled = inline.always(
      bitsOf(i8x16.gt_u(a, space), i8x16.gt_u(b, space), i8x16.gt_u(c, space), i8x16.gt_u(d, space)),
    )
    let feeds = inline.always(
      bitsOf(i8x16.eq(a, feed), i8x16.eq(b, feed), i8x16.eq(c, feed), i8x16.eq(d, feed)),
    )
    let changes = filled ^ ((filled << 1) | inField)
    inField = filled >> 63
    for (; feeds; feeds &= feeds - 1) {
      lines++
      store<u32>(starts + 4 * lines, offset + <u32>ctz(feeds) + 1)
      store<u32>(firsts + 4 * lines, found + <u32>popcnt(changes & (feeds ^ (feeds - 1))))
    }
    for (; changes; changes &= changes - 1) store<u32>(edges + 4 * found++, offset + <u32>ctz(changes))
  }
  return lines
}
