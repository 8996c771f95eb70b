import { average } from "./average.ts"
import { classicModel } from "./classic.ts"
import { type Column, countColumns, grouping } from "./counts.ts"
import type { Codes } from "./features.ts"
import { finish } from "./finish.ts"
import { stratifiedFolds, TRAINING_FOLDS } from "./folds.ts"
import { addColumnWeights, type Model, predict, probabilities } from "./model.ts"
import { pairSums } from "./pairs.ts"
import { shortlist, termBlocks } from "./shortlist.ts"
import { tallyScores } from "./tally.ts"
import { scoredClasses } from "./terms.ts"

export interface TrainOptions {
  /** The chapter's algorithm, with no allowance for linkage and no recalibration. */
  readonly classic?: boolean | undefined
  /** q: 20 for the classic model, and otherwise estimated, unless it is given. */
  readonly expected?: number | undefined
  readonly seed?: number | undefined
}

export interface Trained {
  readonly model: Model
  /** Which of the given columns the model uses. */
  readonly features: Int32Array
  /** A row for each subject with the probability of each class, from the same columns as in training. */
  predict(columns: ReadonlyArray<Codes>): Float64Array
}

/** Trains on columns that are in memory. `labels` holds each subject's class, from 0, or −1 for unknown. */
export const train = (columns: ReadonlyArray<Column>, labels: Codes, options: TrainOptions = {}): Trained => {
  const { seed = 1, expected } = options
  const classes = Int32Array.from(labels).reduce((most, label) => Math.max(most, label + 1), 2)
  if (columns.length === 0 || columns.some(({ codes }) => codes.length !== labels.length))
    throw new RangeError("Give at least one column, with a code for every label.")
  if (columns.some(({ codes, levels }) => Int32Array.from(codes).some((code) => code >= levels)))
    throw new RangeError("A column's codes must be below its number of levels.")
  if (options.classic) {
    const model = classicModel(countColumns(columns, grouping(labels, classes)), expected)
    return { model, features: Int32Array.from(columns.keys()), predict: (given) => predict(model, given) }
  }
  const keys = Array.from(labels, (_, j) => String(j))
  const groups = grouping(
    labels,
    classes,
    stratifiedFolds(keys, labels, classes, TRAINING_FOLDS, seed),
    TRAINING_FOLDS,
  )
  const { shortlist: list, features: listed } = shortlist(countColumns(columns, groups))
  const codes = Array.from(listed, (feature) => columns[feature]!.codes)
  const pairs = termBlocks(list).map((block) =>
    pairSums(
      block.map(({ feature, values }) => ({ codes: codes[feature], values })),
      groups.groups,
    ),
  )
  const draft = average(list, pairs, { seed, expected })
  const width = TRAINING_FOLDS * scoredClasses(classes).length
  const outOfFold = { features: list.counts.features, weights: draft.foldWeights }
  const sums = addColumnWeights(outOfFold, codes, width, new Float64Array(labels.length * width))
  const { model, features: kept } = finish(list.counts, draft, tallyScores(sums, groups))
  const features = kept.map((feature) => listed[feature]!)
  const predictKept = (given: ReadonlyArray<Codes>) => {
    const zeros = new Float64Array(given[0]!.length * (classes - 1))
    const used = Array.from(features, (feature) => given[feature])
    return probabilities(model, addColumnWeights(model, used, classes - 1, zeros))
  }
  return { model, features, predict: predictKept }
}
