import { usualChromosome, variantAt } from "@cupel/genotypes"
import {
  average,
  type Counts,
  classicModel,
  type Draft,
  finish,
  foldsByKey,
  type Grouping,
  grouping,
  heldOutFolds,
  type Model,
  needsOneFold,
  type Shortlist,
  scoredClasses,
  shortlist,
  TRAINING_FOLDS,
  tallyScores,
} from "@cupel/manb"
import { Progress } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import { type Catalog, type Located, selectCatalog, selectLocated } from "./catalog.ts"
import { classSizes, type Outcome } from "./data/outcome.ts"
import type { Subjects } from "./data/subjects.ts"
import { sumPairs } from "./pairs.ts"
import { sumWeights } from "./passes.ts"

export interface ManbMethod {
  /** The chapter's algorithm, with no allowance for linkage and no recalibration. */
  readonly classic?: boolean | undefined
  /** q, the number of features expected to matter: 20 for the classic model, and otherwise estimated. */
  readonly expected?: number | undefined
  readonly seed?: number | undefined
}

/** Groups subjects by class and by fold. */
export const groupsIn = (
  { labels, classes }: Outcome,
  keys: ReadonlyArray<string>,
  seed: number,
  folds: number,
): Grouping => grouping(labels, classes.length, folds > 1 ? foldsByKey(keys, seed, folds) : undefined, folds)

/** Groups subjects for training. The classic model needs no folds. */
export const trainingGroups = (
  outcome: Outcome,
  keys: ReadonlyArray<string>,
  { classic, seed = 1 }: ManbMethod,
): Grouping =>
  groupsIn(outcome, keys, seed, classic ? 1 : needsOneFold(classSizes(outcome)) ? 2 : TRAINING_FOLDS)

/** The shortlist, with its variants in the order of the genome whatever their order in the files. */
export const shortlistOf = (catalog: Catalog, counts: Counts) => {
  const listed = shortlist(counts, (feature) => {
    const { chromosome, position, allele, other, id } = variantAt(catalog.variants, feature)
    const name = `${[allele.toUpperCase(), other.toUpperCase()].sort().join(" ")} ${id}`
    return { chromosome: usualChromosome(chromosome).padStart(4), position, name }
  })
  return { ...listed, catalog: selectCatalog(catalog, listed.features) }
}

/** Scores each subject with the draft that never saw the subject's fold. */
export const tallyOutOfFold = Effect.fnUntraced(function* (
  subjects: Subjects,
  located: Located,
  { counts }: Shortlist,
  draft: Draft,
  groups: Grouping,
) {
  const width = heldOutFolds(counts.folds) * scoredClasses(counts.classes).length
  return tallyScores(
    yield* sumWeights(subjects, located, { features: counts.features, weights: draft.foldWeights }, width),
    groups,
  )
})

/** Counted features: their names, their places in the subjects' data, and the counts. */
export interface Counted {
  readonly catalog: Catalog
  readonly located: Located
  readonly counts: Counts
}

/** A model, with the names and places of the features that it kept. */
export interface Fitted extends Omit<Counted, "counts"> {
  readonly model: Model
}

/** Takes counts to a model, going back to the subjects' data for the default model's later stages. */
export const fitCounts = Effect.fnUntraced(function* (
  subjects: Subjects,
  counted: Counted,
  groups: Grouping,
  method: ManbMethod,
) {
  const { classic, expected, seed = 1 } = method
  if (classic)
    return {
      catalog: counted.catalog,
      located: counted.located,
      model: classicModel(counted.counts, expected),
    } satisfies Fitted
  const { shortlist: list, features, catalog } = shortlistOf(counted.catalog, counted.counts)
  const located = selectLocated(counted.located, features)
  const pairs = yield* sumPairs(subjects, located, list, groups.groups)
  ;(yield* Progress)({ stage: "Averaging over models", fraction: 0 })
  const draft = average(list, pairs, { seed, expected })
  const { model, features: kept } = finish(
    list.counts,
    draft,
    yield* tallyOutOfFold(subjects, located, list, draft, groups),
  )
  return {
    catalog: selectCatalog(catalog, kept),
    located: selectLocated(located, kept),
    model,
  } satisfies Fitted
})
