import { normalQuantile, portable } from "@cupel/numerics"

let table = new Float64Array(0)

/**
 * Φ⁻¹((r − 3/8) / (size + 1/4)) for ranks r = 1, 1.5, 2, …, since ties share their mean rank. The last table
 * is kept, because every parameter of a run has the same number of draws.
 */
const scoresByRank = (size: number): Float64Array => {
  if (table.length === 2 * size - 1) return table
  table = new Float64Array(2 * size - 1)
  const step = 0.5 / (size + 0.25)
  for (let i = 0, z = -Infinity; i < size - 1; i++) {
    // Where neighbours are close, the quantile function's Taylor series is exact to rounding.
    const u = step * Math.sqrt(2 * Math.PI) * portable.exp((z * z) / 2)
    if (u > 0.001) z = normalQuantile((i + 1.25) * step)
    else z += u * (1 + u * (z / 2 + u * ((1 + 2 * z * z) / 6 + (u * z * (7 + 6 * z * z)) / 24)))
    table[i] = z
    table[table.length - 1 - i] = -z
  }
  return table
}

/** Values in ascending order, and where each came from. */
export interface Ranked {
  readonly sorted: Float64Array
  readonly places: Int32Array
}

/** Each draw's normal score, in the draws' own order (Vehtari et al. 2021, equation 14). */
export const normalScores = ({ sorted, places }: Ranked): Float64Array => {
  const size = sorted.length
  const byRank = scoresByRank(size)
  const scores = new Float64Array(size)
  for (let start = 0, end = 1; start < size; start = end++) {
    while (end < size && sorted[end] === sorted[start]) end++
    for (let i = start; i < end; i++) scores[places[i]!] = byRank[start + end - 1]!
  }
  return scores
}

/** Ranks the distances from `centre`, by merging the draws on its two sides instead of sorting again. */
export const fold = ({ sorted, places }: Ranked, centre: number): Ranked => {
  const size = sorted.length
  const folded = { sorted: new Float64Array(size), places: new Int32Array(size) }
  let above = 0
  while (above < size && sorted[above]! < centre) above++
  for (let i = 0, below = above - 1; i < size; i++) {
    const takeBelow = above === size || (below >= 0 && centre - sorted[below]! < sorted[above]! - centre)
    const from = takeBelow ? below-- : above++
    folded.sorted[i] = Math.abs(sorted[from]! - centre)
    folded.places[i] = places[from]!
  }
  return folded
}
