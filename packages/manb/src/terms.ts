import { sum } from "@cupel/numerics"
import type { Features } from "./features.ts"

/**
 * A term is one way in which a feature's levels can move the risk. Each family of terms has its own prior
 * probability of an arc, so that a handful of covariates is not judged by the odds of a million variants.
 */
export const TREND = 0
export const DOMINANCE = 1
export const CATEGORY = 2
export const FAMILIES = 3

export interface Term {
  readonly feature: number
  readonly family: number
  /** For a category: the level that is set against the rest, or −1 for a straight line through the levels. */
  readonly level: number
}

/** Term values are whole numbers up to this size, so that their products add up exactly in any order. */
const LARGEST_VALUE = 2047

/** The terms of the columns that are not genotypes. */
export const categoryTerms = (features: Features): Array<Term> =>
  features.columns.flatMap(({ levels, kind }, i) => {
    if (kind === "genotype" || levels < 2) return []
    const line = kind === "ordered" || levels === 2 ? [-1] : []
    const singly = levels > 2 ? Array.from({ length: levels }, (_, level) => level) : []
    return [...line, ...singly].map((level) => ({ feature: features.variants + i, family: CATEGORY, level }))
  })

/**
 * A term's value at each level, given how many subjects are at each. Values are centred, so 0 stands in for a
 * missing one. Counting the other allele changes only a trend's sign.
 */
export const termValues = (term: Term, totals: Float64Array): Int16Array => {
  const raw = totals.map((total, level) => {
    // This is the one contrast of three levels that is uncorrelated with the trend.
    if (term.family === DOMINANCE) return (level === 1 ? -2 : 1) / Math.max(1, total)
    if (term.level >= 0) return level === term.level ? 1 : 0
    return level - (totals.length - 1) / 2
  })
  const centre =
    term.family === DOMINANCE ? 0 : sum(raw.map((x, level) => x * totals[level]!)) / Math.max(1, sum(totals))
  const largest = raw.reduce((most, x) => Math.max(most, Math.abs(x - centre)), 1e-300)
  return Int16Array.from(
    raw,
    (x) => Math.sign(x - centre) * Math.round((Math.abs(x - centre) / largest) * LARGEST_VALUE),
  )
}

/** The classes that get a score of their own: the second of two, or else all. */
export const scoredClasses = (classes: number): Array<number> =>
  classes === 2 ? [1] : Array.from({ length: classes }, (_, c) => c)
