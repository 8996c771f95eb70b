import { clamp, compareText, sum } from "@cupel/numerics"
import { type Counts, levelTotals, pooled, without } from "./counts.ts"
import { featureCount, levelStarts, selectFeatures, selectLevels } from "./features.ts"
import { heldOutFolds } from "./folds.ts"
import { genotypeFeatures, genotypeStrengths, strongest, termStrengths } from "./screen.ts"
import { CATEGORY, categoryTerms, DOMINANCE, type Term, TREND, termValues } from "./terms.ts"

export interface ListedTerm extends Term {
  /** Bit f is set if the term was chosen without fold f, and the next bit if it was chosen from all subjects. */
  readonly chosenBy: number
}

/** What the counts leave to be settled: the terms that may carry weight, and whose linkage must be measured. */
export interface Shortlist {
  /** The counts of the listed features alone. Terms refer to features by their place here. */
  readonly counts: Counts
  /** In order of feature. */
  readonly terms: ReadonlyArray<ListedTerm>
  /** The number of terms in each block. Linkage is measured within blocks, and taken as nil between them. */
  readonly blocks: ReadonlyArray<number>
  /** How many terms each family had before the screening. */
  readonly candidates: ReadonlyArray<number>
  /** How many features there were before the screening. */
  readonly screened: number
}

/** Where a variant lies. `name` orders variants that share a position. */
export interface Place {
  readonly chromosome: string
  readonly position: number
  readonly name: string
}

export const MAX_BLOCK = 5000
const MOST_PER_FAMILY = 8000
/** A block of this size is worth more than a longer list that is cut into pieces. */
const AMPLE_BLOCK = 3000

/**
 * The products of term values that are worth computing: under a second's work, or about as much as the counting.
 * Where the typical variant is associated with the class, relatives or ancestry link the whole genome, and far
 * more is spent to keep it in one block.
 */
const productBudget = (trend: Float32Array, subjects: number): number => {
  // Half of all z² exceed 0.455 by chance. The margin is for chance, and then for a few true peaks.
  let above = 0
  for (let i = 0; i < trend.length; i++) above += Number(trend[i]! > 0.455)
  const excess = above - trend.length / 2
  const inflated = excess > 2 * Math.sqrt(trend.length) + 0.04 * trend.length
  return Math.max(inflated ? 4e11 : 1e10, (trend.length * subjects) / 2)
}

const screenTerms = (counts: Counts) => {
  const genotypes = genotypeFeatures(counts)
  const categories = categoryTerms(counts.features)
  const last = heldOutFolds(counts.folds)
  const everyone = categories.length > 0 ? pooled(counts) : undefined
  const strengths = genotypeStrengths(counts, genotypes, last).map((own, heldOut) => [
    ...own,
    everyone
      ? termStrengths(heldOut === last ? everyone : without(everyone, counts, heldOut), categories)
      : new Float32Array(),
  ])
  const subjects = sum(counts.sizes)
  const pairs = productBudget(strengths.at(-1)![TREND]!, subjects) / subjects
  const oneBlock = Math.min(MAX_BLOCK, Math.sqrt(2 * pairs))
  const least = [genotypes.length <= oneBlock ? genotypes.length : 300, 0, 2000]
  const choose = (most: number): Array<ListedTerm> =>
    [TREND, DOMINANCE, CATEGORY].flatMap((family) => {
      const chosenBy = new Map<number, number>()
      for (const [heldOut, own] of strengths.entries())
        for (const i of strongest(own[family]!, least[family]!, family === DOMINANCE ? most / 40 : most))
          chosenBy.set(i, (chosenBy.get(i) ?? 0) | (1 << heldOut))
      return Array.from(chosenBy, ([i, by]) => ({
        ...(family === CATEGORY ? categories[i]! : { feature: genotypes[i]!, family, level: -1 }),
        chosenBy: by,
      }))
    })
  let terms = choose(MOST_PER_FAMILY)
  for (let most = oneBlock; oneBlock >= AMPLE_BLOCK && terms.length > oneBlock; most *= 0.85)
    terms = choose(most)
  const largest = Math.min(2 * pairs, MAX_BLOCK * MAX_BLOCK) / terms.length
  return {
    terms,
    largestBlock: Math.floor(clamp(largest, 64, MAX_BLOCK)),
    candidates: [genotypes.length, genotypes.length, categories.length],
  }
}

/** Cuts a run of terms into blocks of at most `largest`, each at the widest gap in its second half. */
const cutBlocks = (size: number, largest: number, gapBefore: (term: number) => number): Array<number> => {
  const blocks: Array<number> = []
  let from = 0
  while (size - from > largest) {
    let cut = from + largest
    for (let at = cut - 1; at > from + largest / 2; at--) if (gapBefore(at) > gapBefore(cut)) cut = at
    blocks.push(cut - from)
    from = cut
  }
  return size > from ? [...blocks, size - from] : blocks
}

/**
 * The first stage of the default model. Each fold's terms are chosen without that fold, so that the
 * recalibration sees honest predictions. `features` gives the listed features' places among those counted.
 */
export const shortlist = (
  counts: Counts,
  placeOf: (variant: number) => Place = (position) => ({ chromosome: "", position, name: "" }),
): { readonly shortlist: Shortlist; readonly features: Int32Array } => {
  const screened = screenTerms(counts)
  const listed = [...new Set(screened.terms.map(({ feature }) => feature))].sort((a, b) => a - b)
  const variants = listed
    .filter((feature) => feature < counts.features.variants)
    .map((feature) => ({ feature, ...placeOf(feature) }))
    .sort(
      (a, b) =>
        compareText(a.chromosome, b.chromosome) || a.position - b.position || compareText(a.name, b.name),
    )
  const features = Int32Array.from([
    ...variants.map(({ feature }) => feature),
    ...listed.slice(variants.length),
  ])
  const rank = new Map(Array.from(features, (feature, i) => [feature, i]))
  const terms = screened.terms
    .map((term) => ({ ...term, feature: rank.get(term.feature)! }))
    .sort((a, b) => a.feature - b.feature || a.family - b.family || a.level - b.level)

  const gapBefore = (term: number): number => {
    const [left, right] = [terms[term - 1]!.feature, terms[term]!.feature]
    if (left === right) return -1
    const [a, b] = [variants[left], variants[right]]
    if (!a) return 0
    return a.chromosome === b?.chromosome ? b.position - a.position : Infinity
  }
  const cells = selectLevels(counts.cells, counts.sizes.length, levelStarts(counts.features), features)
  return {
    features,
    shortlist: {
      counts: { ...counts, features: selectFeatures(counts.features, features), cells },
      terms,
      blocks: cutBlocks(terms.length, screened.largestBlock, gapBefore),
      candidates: screened.candidates,
      screened: featureCount(counts.features),
    },
  }
}

/** A listed term with its value at each level of its feature. */
export interface ValuedTerm extends ListedTerm {
  readonly values: Int16Array
}

/** The terms of each block, with their values. */
export const termBlocks = ({ counts, terms, blocks }: Shortlist): Array<Array<ValuedTerm>> => {
  const starts = levelStarts(counts.features)
  const totals = levelTotals(counts)
  const valued = terms.map((term) => ({
    ...term,
    values: termValues(term, totals.subarray(starts[term.feature], starts[term.feature + 1])),
  }))
  return blocks.map((size) => valued.splice(0, size))
}
