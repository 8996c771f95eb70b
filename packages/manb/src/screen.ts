import { clamp, normalCdf, startKernel, sum } from "@cupel/numerics"
import { type Counts, levelTotals } from "./counts.ts"
import { featureCount, kindOf, levelStarts } from "./features.ts"
import { wasm } from "./generated/screen.ts"
import { scoredClasses, type Term, termValues } from "./terms.ts"

/** The features that are genotypes. */
export const genotypeFeatures = ({ features }: Counts): Int32Array => {
  const all = new Int32Array(featureCount(features))
  let size = 0
  for (let feature = 0; feature < all.length; feature++)
    if (kindOf(features, feature) === "genotype") all[size++] = feature
  return all.subarray(0, size)
}

interface Kernel {
  addStrengths(...addresses: Array<number>): void
}

const CELLS_AT_ONCE = 1 << 14

/**
 * Each genotype's z² for a trend and for dominance, against the class that it tells most about: without each of
 * the first `heldOut` folds, and then with all.
 */
export const genotypeStrengths = (
  { features, cells, classes, folds }: Counts,
  genotypes: Int32Array,
  heldOut: number,
): Array<[trend: Float32Array, dominance: Float32Array]> => {
  const width = folds * classes
  const starts = levelStarts(features)
  const rows = Array.from({ length: 2 * (heldOut + 1) }, () => new Float32Array(genotypes.length))
  const most = Math.ceil(CELLS_AT_ONCE / (3 * width))
  const { exports, arrays } = startKernel(wasm, {
    cells: ["f64", most * 3 * width],
    strengths: ["f32", most * rows.length],
  })
  const { addStrengths } = exports as Kernel
  for (let from = 0, size = 0; from < genotypes.length; from += size) {
    // The variants' cells lie side by side, but other columns may lie between those of genotypes.
    size = clamp(features.variants - from, 1, most)
    const first = starts[genotypes[from]!]! * width
    arrays.cells.set(cells.subarray(first, first + 3 * size * width))
    const strengths = arrays.strengths.subarray(0, size * rows.length).fill(0)
    addStrengths(arrays.cells.byteOffset, size, classes, folds, heldOut, strengths.byteOffset, 4 * size)
    for (const [r, row] of rows.entries()) row.set(strengths.subarray(r * size, (r + 1) * size), from)
  }
  return Array.from({ length: heldOut + 1 }, (_, fold) => [rows[2 * fold]!, rows[2 * fold + 1]!])
}

/** The sums over one fold's subjects of a term, of its square, and of its product with a centred class indicator. */
export const termMoments = (
  counts: Counts,
  totals: Float64Array,
  start: number,
  values: Int16Array,
  c: number,
) => {
  const subjects = sum(counts.sizes)
  const share = counts.sizes[c]! / Math.max(1, subjects)
  let [total, squares, withClass] = [0, 0, 0]
  for (let k = 0; k < values.length; k++) {
    total += values[k]! * totals[start + k]!
    squares += values[k]! * values[k]! * totals[start + k]!
    withClass += values[k]! * (counts.cells[(start + k) * counts.classes + c]! - share * totals[start + k]!)
  }
  return {
    total,
    spread: squares - (total * total) / Math.max(1, subjects),
    withClass,
    noise: share * (1 - share),
  }
}

/** Each term's z², against the class that it tells most about. */
export const termStrengths = (counts: Counts, terms: ReadonlyArray<Term>): Float32Array => {
  const starts = levelStarts(counts.features)
  const totals = levelTotals(counts)
  return Float32Array.from(terms, (term) => {
    const start = starts[term.feature]!
    const values = termValues(term, totals.subarray(start, starts[term.feature + 1]))
    return scoredClasses(counts.classes).reduce((most, c) => {
      const { spread, withClass, noise } = termMoments(counts, totals, start, values, c)
      return spread * noise > 0 ? Math.max(most, (withClass * withClass) / (spread * noise)) : most
    }, 0)
  })
}

const BINS_PER_Z = 256
const TOP_BIN = 64 * BINS_PER_Z
const FALSE_DISCOVERY_RATE = 0.25

/** How many of the strengths have each |z|, rounded up to a step. */
const histogramOf = (strengths: Float32Array): Uint32Array => {
  const histogram = new Uint32Array(TOP_BIN + 1)
  for (let i = 0; i < strengths.length; i++) {
    const bin = Math.ceil(Math.sqrt(strengths[i]!) * BINS_PER_Z) | 0
    histogram[Math.min(bin, TOP_BIN)]!++
  }
  return histogram
}

const placesAbove = (strengths: Float32Array, bar: number): Array<number> => {
  const places: Array<number> = []
  for (let i = 0; i < strengths.length; i++) if (strengths[i]! > bar) places.push(i)
  return places
}

/**
 * The terms worth a closer look: half as many again as Benjamini and Hochberg's rule finds at a false discovery
 * rate of ¼, but about `least` at least and `most` at most. Ties are kept or dropped together, so that the
 * order of the variants plays no part, unless there are too many of them.
 */
export const strongest = (strengths: Float32Array, least: number, most: number): Array<number> => {
  const histogram = histogramOf(strengths)
  let discoveries = 0
  for (let bin = TOP_BIN, above = 0; bin > 0; bin--) {
    if (histogram[bin] === 0) continue
    above += histogram[bin]!
    if (2 * normalCdf(-bin / BINS_PER_Z) * strengths.length <= FALSE_DISCOVERY_RATE * above)
      discoveries = above
  }
  const wanted = Math.min(most, Math.max(least, 1.5 * discoveries))
  let lowest = TOP_BIN + 1
  for (let above = 0; lowest > 1 && above < wanted; above += histogram[lowest]!) lowest--
  if (lowest > TOP_BIN) return []
  const z = (lowest - 1) / BINS_PER_Z
  return placesAbove(strengths, z * z).slice(0, Math.ceil(2 * most))
}
