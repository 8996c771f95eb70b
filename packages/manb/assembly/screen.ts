// @ts-nocheck: AssemblyScript

function cell(level: usize, group: usize): f64 {
  return load<f64>(level + (group << 3))
}

/** The sum of `size` cells of a level, `step` groups apart. */
function total(level: usize, first: usize, size: usize, step: usize): f64 {
  let sum: f64 = 0
  for (let k: usize = 0; k < size; k++) sum += cell(level, first + k * step)
  return sum
}

function raise(strength: usize, value: f64): void {
  store<f32>(strength, <f32>select<f64>(value, load<f32>(strength), value > load<f32>(strength)))
}

/**
 * Raises a genotype's strengths to those for a class that has y₀, y₁ and y₂ of the n₀, n₁ and n₂ subjects at each
 * level. Each is score² / (variance + 1), multiplied up to whole numbers so that it takes one division. The 1
 * damps it where few carriers are expected in the class, because the normal approximation then flatters it.
 */
// biome-ignore format: the counts read best on one line
function raiseStrengths(trend: usize, dominance: usize, n0: f64, n1: f64, n2: f64, y0: f64, y1: f64, y2: f64): void {
  const n = n0 + n1 + n2
  const y = y0 + y1 + y2
  const noise = y * (n - y)
  if (noise === 0) return
  const spread = n * (n0 + n2) - (n2 - n0) * (n2 - n0)
  const slope = n * (y2 - y0) - y * (n2 - n0)
  raise(trend, (n * slope * slope) / (spread * noise + n * n * n))
  const product = n0 * n2 * n1
  if (product === 0) return
  // The contrast y₀/n₀ − 2y₁/n₁ + y₂/n₂, and 1/n₀ + 4/n₁ + 1/n₂, each times the product.
  const bend = n * (n1 * (y0 * n2 + y2 * n0) - 2 * y1 * (n0 * n2))
  const harmonic = n1 * (n0 + n2) + 4 * n0 * n2
  raise(dominance, (bend * bend) / (harmonic * (noise * product + n * n * harmonic)))
}

/**
 * `cells` holds some genotypes' counts by level, fold and class. `strengths`, which must start at zero, gets rows
 * that are `stride` bytes apart: the trends and dominances without each of `heldOut` folds, and then with all.
 */
export function addStrengths(
  cells: usize,
  genotypes: usize,
  classes: usize,
  folds: usize,
  heldOut: usize,
  strengths: usize,
  stride: usize,
): void {
  const width = folds * classes
  for (let i: usize = 0; i < genotypes; i++, cells += 24 * width) {
    const one = cells + 8 * width
    const two = one + 8 * width
    const n0 = total(cells, 0, width, 1)
    const n1 = total(one, 0, width, 1)
    const n2 = total(two, 0, width, 1)
    for (let c: usize = classes === 2 ? 1 : 0; c < classes; c++) {
      const y0 = total(cells, c, folds, classes)
      const y1 = total(one, c, folds, classes)
      const y2 = total(two, c, folds, classes)
      let trend = strengths + 4 * i
      for (let first: usize = 0; first < heldOut * classes; first += classes, trend += 2 * stride)
        inline.always(
          raiseStrengths(
            trend,
            trend + stride,
            n0 - total(cells, first, classes, 1),
            n1 - total(one, first, classes, 1),
            n2 - total(two, first, classes, 1),
            y0 - cell(cells, first + c),
            y1 - cell(one, first + c),
            y2 - cell(two, first + c),
          ),
        )
      inline.always(raiseStrengths(trend, trend + stride, n0, n1, n2, y0, y1, y2))
    }
  }
}
