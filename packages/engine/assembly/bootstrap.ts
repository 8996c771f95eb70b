// Sums over one score's subjects for every resample at once, with the resamples in the SIMD lanes.
// Subjects are taken a cache-sized chunk at a time, from the highest score down. Within a chunk sums are in
// single precision; between chunks they are carried in double.

/** The most levels (distinct scores), and the most subjects, in a chunk. */
const ROWS = 128
const SUBJECTS = 256
/** A row holds one level's cases, controls and self-pairs, for 16 resamples each. */
const ROW: usize = 192
const CONTROLS = 64
const SELF = 128

/** Bytes per subject: the address of its bootstrap weights, its sampling weight and its fixed status. */
const RECORD: usize = 12

// The rows of `sums`. Each loss follows these.
const SUM_CASES = 0
const SUM_CONTROLS = 1
const SUM_SELF = 2
const SUM_DISCORDANT = 3
const SUM_PRECISION = 4
const SUM_LOSSES = 5

let resamples: usize = 0
let records: usize = 0
let bits: usize = 0
let subjects: usize = 0
let starts: usize = 0
let rows: usize = 0
let pooled: usize = 0
let sums: usize = 0

export function place(
  resampleCount: usize,
  recordsAt: usize,
  bitsAt: usize,
  subjectsAt: usize,
  startsAt: usize,
  rowsAt: usize,
  pooledAt: usize,
  sumsAt: usize,
): void {
  resamples = resampleCount
  records = recordsAt
  bits = bitsAt
  subjects = subjectsAt
  starts = startsAt
  rows = rowsAt
  pooled = pooledAt
  sums = sumsAt
  stagger = i32x4(8, 4, 2, 1)
}

function startOf(level: i32): i32 {
  return load<i32>(starts + (level << 2))
}

function sumAt(row: usize, lane: usize): usize {
  return sums + ((row * resamples + lane) << 3)
}

function addToSums(at: usize, value: v128): void {
  const high = v128.shuffle<f32>(value, value, 2, 3, 2, 3)
  v128.store(at, f64x2.add(v128.load(at), f64x2.promote_low_f32x4(value)))
  v128.store(at, f64x2.add(v128.load(at, 16), f64x2.promote_low_f32x4(high)), 16)
}

function sumsAsSingle(at: usize): v128 {
  const low = f32x4.demote_f64x2_zero(v128.load(at))
  return v128.shuffle<f32>(low, f32x4.demote_f64x2_zero(v128.load(at, 16)), 0, 1, 4, 5)
}

/** Multipliers that line up four neighbouring bits, one in each lane. A literal would be rebuilt at each use. */
let stagger = i32x4.splat(0)

/** `value` in the lanes whose bit is set, for one `quarter` of 16 staggered bits. */
function whereSet(value: v128, word: v128, quarter: i32): v128 {
  return v128.and(value, i32x4.shr_s(i32x4.shl(word, 28 - 4 * quarter), 31))
}

/** Fills a row for each level from subjects `first` to `last` − 1, whose statuses are a bit per resample. */
function fillDrawn(low: i32, high: i32, first: i32, last: i32, lane: usize): void {
  const multipliers = stagger
  const laneBits = bits + (lane >> 3)
  const bitsPerSubject = resamples >> 3
  const recordsAt = records
  const subjectsAt = subjects
  let row = rows
  for (let level = low, i = first; level < high; level++, row += ROW) {
    const end = min(last, inline.always(startOf(level + 1)))
    let w0 = f32x4.splat(0),
      w1 = w0,
      w2 = w0,
      w3 = w0
    let a0 = w0,
      a1 = w0,
      a2 = w0,
      a3 = w0
    do {
      const subject = load<usize>(subjectsAt + (i << 2))
      const record = recordsAt + subject * RECORD
      const from = load<usize>(record) + (lane << 2)
      const weight = v128.load32_splat(record, 4)
      const word = i32x4.mul(v128.load16_splat(laneBits + subject * bitsPerSubject), multipliers)
      let w = f32x4.mul(weight, v128.load(from))
      w0 = f32x4.add(w0, w)
      a0 = f32x4.add(a0, inline.always(whereSet(w, word, 0)))
      w = f32x4.mul(weight, v128.load(from, 16))
      w1 = f32x4.add(w1, w)
      a1 = f32x4.add(a1, inline.always(whereSet(w, word, 1)))
      w = f32x4.mul(weight, v128.load(from, 32))
      w2 = f32x4.add(w2, w)
      a2 = f32x4.add(a2, inline.always(whereSet(w, word, 2)))
      w = f32x4.mul(weight, v128.load(from, 48))
      w3 = f32x4.add(w3, w)
      a3 = f32x4.add(a3, inline.always(whereSet(w, word, 3)))
    } while (++i < end)
    inline.always(storeClasses(row, a0, w0))
    inline.always(storeClasses(row + 16, a1, w1))
    inline.always(storeClasses(row + 32, a2, w2))
    inline.always(storeClasses(row + 48, a3, w3))
  }
}

function storeClasses(at: usize, cases: v128, everyone: v128): void {
  v128.store(at, cases)
  v128.store(at, f32x4.sub(everyone, cases), CONTROLS)
}

/** The same for statuses that are real numbers, and the same in every resample. Only these have self-pairs. */
function fillReal(low: i32, high: i32, first: i32, last: i32, lane: usize): void {
  const recordsAt = records
  const subjectsAt = subjects
  for (let half: usize = 0; half < 64; half += 32) {
    let row = rows + half
    for (let level = low, i = first; level < high; level++, row += ROW) {
      const end = min(last, inline.always(startOf(level + 1)))
      let w0 = f32x4.splat(0),
        w1 = w0,
        a0 = w0,
        a1 = w0,
        s0 = w0,
        s1 = w0
      do {
        const record = recordsAt + load<usize>(subjectsAt + (i << 2)) * RECORD
        const from = load<usize>(record) + (lane << 2) + half
        const weight = v128.load32_splat(record, 4)
        const status = v128.load32_splat(record, 8)
        let w = f32x4.mul(weight, v128.load(from))
        let a = f32x4.mul(w, status)
        w0 = f32x4.add(w0, w)
        a0 = f32x4.add(a0, a)
        s0 = f32x4.add(s0, f32x4.mul(a, f32x4.sub(w, a)))
        w = f32x4.mul(weight, v128.load(from, 16))
        a = f32x4.mul(w, status)
        w1 = f32x4.add(w1, w)
        a1 = f32x4.add(a1, a)
        s1 = f32x4.add(s1, f32x4.mul(a, f32x4.sub(w, a)))
      } while (++i < end)
      inline.always(storeClasses(row, a0, w0))
      inline.always(storeClasses(row + 16, a1, w1))
      v128.store(row, s0, SELF)
      v128.store(row + 16, s1, SELF)
    }
  }
}

/** Class totals, twice the discordant pairs, and precision for four resamples, from the highest row down. */
function addRanks(count: i32, lane: usize, first: usize): void {
  const zero = f32x4.splat(0)
  const earlierCases = inline.always(sumsAsSingle(inline.always(sumAt(SUM_CASES, lane))))
  const earlierControls = inline.always(sumsAsSingle(inline.always(sumAt(SUM_CONTROLS, lane))))
  let cases = zero,
    controls = zero,
    self = zero,
    discordant = zero,
    precision = zero
  let controlsAbove = earlierControls
  for (let row = first + <usize>(count - 1) * ROW; row >= first; row -= ROW) {
    const a = v128.load(row)
    const b = v128.load(row, CONTROLS)
    const s = v128.load(row, SELF)
    cases = f32x4.add(cases, a)
    const controlsBefore = controlsAbove
    controls = f32x4.add(controls, b)
    self = f32x4.add(self, s)
    const casesAbove = f32x4.add(earlierCases, cases)
    controlsAbove = f32x4.add(earlierControls, controls)
    discordant = f32x4.add(discordant, f32x4.mul(a, f32x4.add(controlsBefore, controlsAbove)))
    const hits = f32x4.add(f32x4.mul(a, casesAbove), s)
    precision = f32x4.add(precision, f32x4.div(hits, f32x4.add(casesAbove, controlsAbove)))
  }
  inline.always(addToSums(inline.always(sumAt(SUM_CASES, lane)), cases))
  inline.always(addToSums(inline.always(sumAt(SUM_CONTROLS, lane)), controls))
  inline.always(addToSums(inline.always(sumAt(SUM_SELF, lane)), self))
  inline.always(addToSums(inline.always(sumAt(SUM_DISCORDANT, lane)), discordant))
  inline.always(addToSums(inline.always(sumAt(SUM_PRECISION, lane)), precision))
}

function weigh(cases: v128, ifCase: v128, controls: v128, ifControl: v128): v128 {
  return f32x4.add(f32x4.mul(cases, ifCase), f32x4.mul(controls, ifControl))
}

/** One loss for 16 resamples. `values` holds a pair per row: as a case, and as a control. */
function addLoss(count: i32, values: usize, to: usize): void {
  let t0 = f32x4.splat(0),
    t1 = t0,
    t2 = t0,
    t3 = t0
  for (let row = rows, end = row + <usize>count * ROW; row < end; row += ROW, values += 8) {
    const ifCase = v128.load32_splat(values)
    const ifControl = v128.load32_splat(values, 4)
    t0 = f32x4.add(t0, inline.always(weigh(v128.load(row), ifCase, v128.load(row, 64), ifControl)))
    t1 = f32x4.add(t1, inline.always(weigh(v128.load(row, 16), ifCase, v128.load(row, 80), ifControl)))
    t2 = f32x4.add(t2, inline.always(weigh(v128.load(row, 32), ifCase, v128.load(row, 96), ifControl)))
    t3 = f32x4.add(t3, inline.always(weigh(v128.load(row, 48), ifCase, v128.load(row, 112), ifControl)))
  }
  inline.always(addToSums(to, t0))
  inline.always(addToSums(to + 32, t1))
  inline.always(addToSums(to + 64, t2))
  inline.always(addToSums(to + 96, t3))
}

function fill(drawn: bool, low: i32, high: i32, first: i32, last: i32, lane: usize): void {
  if (drawn) fillDrawn(low, high, first, last, lane)
  else fillReal(low, high, first, last, lane)
}

/** Sums a tie too large for one chunk, piece by piece, into a row of `pooled` for each 16 resamples. */
function poolTie(drawn: bool, lanes: usize, level: i32): void {
  memory.fill(pooled, 0, (resamples >> 4) * ROW)
  for (let first = startOf(level), end = startOf(level + 1); first < end; first += SUBJECTS) {
    for (let lane: usize = 0, to = pooled; lane < lanes; lane += 16, to += ROW) {
      fill(drawn, level, level + 1, first, first + SUBJECTS, lane)
      for (let at: usize = 0; at < ROW; at += 16) {
        v128.store(to + at, f32x4.add(v128.load(to + at), v128.load(rows + at)))
      }
    }
  }
}

/**
 * Adds levels `bottom` to `top` − 1 to the sums of the first `lanes` resamples, which must already hold every higher level. `losses` holds
 * `lossCount` runs of `levels` pairs.
 */
export function scan(
  drawn: bool,
  lanes: usize,
  bottom: i32,
  top: i32,
  losses: usize,
  lossCount: i32,
  levels: i32,
): void {
  memory.fill(rows, 0, ROW * ROWS)
  for (let high = top, low = top; high > bottom; high = low) {
    const last = startOf(high)
    low = high - 1
    while (low > bottom && high - low < ROWS && last - startOf(low - 1) <= SUBJECTS) low--
    const largeTie = last - startOf(low) > SUBJECTS
    if (largeTie) poolTie(drawn, lanes, low)
    for (let lane: usize = 0; lane < lanes; lane += 16) {
      if (largeTie) memory.copy(rows, pooled + (lane >> 4) * ROW, ROW)
      else fill(drawn, low, high, startOf(low), last, lane)
      for (let quarter: usize = 0; quarter < 4; quarter++) {
        addRanks(high - low, lane + 4 * quarter, rows + 16 * quarter)
      }
      for (let loss = 0; loss < lossCount; loss++) {
        addLoss(high - low, losses + ((loss * levels + low) << 3), sumAt(SUM_LOSSES + loss, lane))
      }
    }
  }
}
