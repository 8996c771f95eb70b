// Doubles as the shortest decimals that read back exactly, spelled as JavaScript spells them.
// The method is that of Giulietti, "The Schubfach way to render doubles".

const DIGITS = memory.data(96, 16)
const LOW: u64 = 0xffffffff
const ZERO: u8 = 48

/** The power of ten that goes with the digits from `shortest`. */
let exponent: i32 = 0

function productHigh(a: u64, b: u64): u64 {
  const middle = (a >> 32) * (b & LOW) + (((a & LOW) * (b & LOW)) >> 32)
  return (a >> 32) * (b >> 32) + (middle >> 32) + (((a & LOW) * (b >> 32) + (middle & LOW)) >> 32)
}

/** The top 64 bits of a 128-bit power times `factor`, made odd if they are inexact. */
function scaled(power: usize, factor: u64): u64 {
  const high = load<u64>(power, 8)
  const middle = high * factor + productHigh(load<u64>(power), factor)
  return (productHigh(high, factor) + u64(middle < high * factor)) | u64(middle > 1)
}

function shortest(bits: u64, powers: usize): u64 {
  const fraction = bits & 0xfffffffffffff
  const biased = <i32>(bits >> 52) & 0x7ff
  const significand = biased ? fraction | 0x10000000000000 : fraction
  const twos = max(biased, 1) - 1075
  const narrowBelow = fraction === 0 && biased > 1
  // The constants give floor(log10(2^q)), with 3/4 of 2^q where need be, and floor(log2(10^k)).
  const tens = (twos * 1262611 - (narrowBelow ? 524031 : 0)) >> 22
  const shift = <u64>(twos + ((-tens * 1741647) >> 19) + 1)
  const power = powers + 16 * (292 - tens)
  // In quarters of the last digit: the value, and the ends of the interval that reads back as it.
  const value = scaled(power, (4 * significand) << shift)
  const lower = scaled(power, (4 * significand - 2 + u64(narrowBelow)) << shift) + (significand & 1)
  const upper = scaled(power, (4 * significand + 2) << shift) - (significand & 1)
  const digits = value / 4
  const fewer = digits / 10
  exponent = tens + 1
  if (digits >= 10 && lower <= 40 * fewer !== 40 * fewer + 40 <= upper) return fewer + u64(lower > 40 * fewer)
  exponent = tens
  if (lower <= 4 * digits !== 4 * digits + 4 <= upper) return digits + u64(lower > 4 * digits)
  return digits + u64(value + (digits & 1) > 4 * digits + 2)
}

/** Eight digits, as ASCII, by splitting every lane in two, three times. */
function eightDigits(value: u64): u64 {
  const fours = (value / 10000) | ((value % 10000) << 32)
  const hundreds = ((fours * 10486) >> 20) & 0x7f0000007f
  const twos = hundreds | ((fours - 100 * hundreds) << 16)
  const tens = ((twos * 103) >> 10) & 0xf000f000f000f
  return tens | ((twos - 10 * tens) << 8) | (0x30303030 * (LOW + 2))
}

/** Copies 32 bytes, of which the caller keeps as many as it needs. */
function copy(to: usize, from: usize): void {
  v128.store(to, v128.load(from))
  v128.store(to, v128.load(from, 16), 16)
}

function writeExponent(start: usize, power: i32): usize {
  let at = start + 2
  const size = abs(power)
  store<u8>(start, 101)
  store<u8>(start + 1, power < 0 ? 45 : 43)
  if (size >= 100) store<u8>(at++, ZERO + size / 100)
  if (size >= 10) store<u8>(at++, ZERO + ((size / 10) % 10))
  store<u8>(at, ZERO + (size % 10))
  return at + 1
}

function writeNumber(start: usize, value: f64, powers: usize): usize {
  store<u8>(start, value < 0 ? 45 : ZERO)
  if (value === 0) return start + 1
  const at = start + usize(value < 0)
  const digits = shortest(reinterpret<u64>(value), powers)
  // Zeros lie on both sides of the 17 places, ready for any padding.
  v128.store(DIGITS, i8x16.splat(ZERO))
  store<u8>(DIGITS, ZERO + digits / 10000000000000000, 7)
  store<u64>(DIGITS, eightDigits((digits / 100000000) % 100000000), 8)
  store<u64>(DIGITS, eightDigits(digits % 100000000), 16)
  v128.store(DIGITS, i8x16.splat(ZERO), 24)
  let first = DIGITS + 7
  let last = DIGITS + 24
  while (load<u8>(first) === ZERO) first++
  while (load<u8>(last - 1) === ZERO) last--
  const point = <i32>(DIGITS + 24 - first) + exponent
  const scientific = point > 21 || point < -5
  const whole = scientific ? 1 : max(point, 1)
  if (!scientific && point < 1) first += point - 1
  copy(at, first)
  let end = at + whole
  if (first + whole < last) {
    store<u8>(end, 46)
    copy(end + 1, first + whole)
    end = at + 1 + last - first
  }
  return scientific ? writeExponent(end, point - 1) : end
}

/**
 * Writes rows of finite numbers, which are stored a column at a time, as CSV, and returns its length. `powers`
 * holds the leading 128 bits, rounded up, of 10^-292 to 10^324. `text` needs 26 bytes a number, and 64 spare.
 */
export function numericRows(values: usize, rows: usize, columns: usize, powers: usize, text: usize): usize {
  let at = text
  for (let i: usize = 0; i < rows; i++)
    for (let j: usize = 0; j < columns; j++) {
      at = writeNumber(at, load<f64>(values + 8 * (j * rows + i)), powers)
      store<u8>(at++, j + 1 < columns ? 44 : 10)
    }
  return at - text
}
