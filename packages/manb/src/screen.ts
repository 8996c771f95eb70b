import { normalCdf, sum } from "@cupel/numerics"
import { type Counts, levelTotals } from "./counts.ts"
import { featureCount, kindOf, levelStarts } from "./features.ts"
import { scoredClasses, type Term, termValues } from "./terms.ts"

/** The features that are genotypes. */
export const genotypeFeatures = ({ features }: Counts): Int32Array => {
  const all = new Int32Array(featureCount(features))
  let size = 0
  for (let feature = 0; feature < all.length; feature++)
    if (kindOf(features, feature) === "genotype") all[size++] = feature
  return all.subarray(0, size)
}

/**
 * Sets a genotype's z² for a trend and for dominance, against the class that it tells most about. Both are damped
 * where few carriers are expected in a class, because the normal approximation then flatters them.
 */
const setStrengths = (
  cells: Float64Array,
  classes: number,
  trend: Float32Array,
  dominance: Float32Array,
  i: number,
): void => {
  let n0 = 0
  let n1 = 0
  let n2 = 0
  for (let c = 0; c < classes; c++) {
    n0 += cells[c]!
    n1 += cells[classes + c]!
    n2 += cells[2 * classes + c]!
  }
  const n = n0 + n1 + n2
  const spread = n0 + n2 - ((n2 - n0) * (n2 - n0)) / n
  for (let c = classes === 2 ? 1 : 0; c < classes && spread > 0; c++) {
    const y0 = cells[c]!
    const y1 = cells[classes + c]!
    const y2 = cells[2 * classes + c]!
    const share = (y0 + y1 + y2) / n
    const noise = share * (1 - share)
    if (noise === 0) continue
    const slope = y2 - y0 - share * (n2 - n0)
    trend[i] = Math.max(trend[i]!, (slope * slope) / (spread * noise + 1))
    if (n0 === 0 || n1 === 0 || n2 === 0) continue
    const bend = (y0 / n0 + y2 / n2 - (2 * y1) / n1) / noise
    const expected = noise / (1 / n0 + 1 / n2 + 4 / n1)
    dominance[i] = Math.max(dominance[i]!, (bend * bend * expected * expected) / (expected + 1))
  }
}

/** The genotypes' strengths without each of the first `heldOut` folds, and then with all, in one pass over the counts. */
export const genotypeStrengths = (
  counts: Counts,
  genotypes: Int32Array,
  heldOut: number,
): Array<[Float32Array, Float32Array]> => {
  const { cells, classes, folds } = counts
  const starts = levelStarts(counts.features)
  const strengths = Array.from({ length: heldOut + 1 }, (): [Float32Array, Float32Array] => [
    new Float32Array(genotypes.length),
    new Float32Array(genotypes.length),
  ])
  const [all, rest] = [new Float64Array(3 * classes), new Float64Array(3 * classes)]
  const offsets = new Int32Array(all.length).map(
    (_, k) => Math.floor(k / classes) * folds * classes + (k % classes),
  )
  for (let i = 0; i < genotypes.length; i++) {
    const at = starts[genotypes[i]!]! * folds * classes
    for (let k = 0; k < all.length; k++) {
      let total = 0
      for (let fold = 0; fold < folds; fold++) total += cells[at + offsets[k]! + fold * classes]!
      all[k] = total
    }
    for (let fold = 0; fold <= heldOut; fold++) {
      for (let k = 0; fold < heldOut && k < all.length; k++)
        rest[k] = all[k]! - cells[at + offsets[k]! + fold * classes]!
      setStrengths(fold < heldOut ? rest : all, classes, strengths[fold]![0], strengths[fold]![1], i)
    }
  }
  return strengths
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

const binOf = (strength: number): number => Math.min(TOP_BIN, Math.ceil(Math.sqrt(strength) * BINS_PER_Z))

/**
 * The terms worth a closer look: half as many again as Benjamini and Hochberg's rule finds at a false discovery
 * rate of ¼, but about `least` at least and `most` at most. Ties are kept or dropped together, so that the
 * order of the variants plays no part, unless there are too many of them.
 */
export const strongest = (strengths: Float32Array, least: number, most: number): Array<number> => {
  const histogram = new Uint32Array(TOP_BIN + 1)
  for (let i = 0; i < strengths.length; i++) histogram[binOf(strengths[i]!)]!++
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
  const chosen: Array<number> = []
  for (let i = 0; i < strengths.length && chosen.length < 2 * most; i++)
    if (binOf(strengths[i]!) >= lowest) chosen.push(i)
  return chosen
}
