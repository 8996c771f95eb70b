import {
  type Counts,
  classShares,
  grouping,
  naiveBayesModel,
  probabilities,
  regroup,
  stratifiedFolds,
  TRAINING_FOLDS,
} from "@cupel/manb"
import { Progress } from "@cupel/plugin"
import { inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { indexTexts } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { placesWhere } from "./arrays.ts"
import { ownFeatures } from "./catalog.ts"
import type { TrainingSubjects } from "./data/subjects.ts"
import { type Fitted, fitCounts, type ManbMethod } from "./fit.ts"
import { countFeatures, sumWeights } from "./passes.ts"

const MAX_FOLDS = 50
const MAX_CELLS = 1 << 29

/** Every subject counted once, in cells from which each outer fold's own inner folds can be made. */
export interface FoldCounts {
  readonly folds: number
  /** Cell c belongs to outer fold c modulo `folds`. */
  readonly cell: Int32Array
  readonly counts: Counts
}

/** Counts all the folds in one pass. */
export const countFolds = Effect.fnUntraced(function* (
  subjects: TrainingSubjects,
  folds: number,
  { classic, seed = 1 }: ManbMethod,
) {
  const { keys, labels, classes, rows, columns } = subjects
  const known = keys.filter((_, j) => labels[j]! >= 0)
  const families = known.length - indexTexts(known).repeats.length
  if (!(Number.isInteger(folds) && folds >= 2 && folds <= Math.min(MAX_FOLDS, families)))
    return yield* inputError({
      cause: `${plural(families, "subject or family", "subjects or families")} with a known outcome cannot make ${folds} folds.`,
      remedy: `Ask for 2 to ${MAX_FOLDS} folds, and no more than there are subjects or families.`,
    })
  // With few outer folds, each is cut further, so that at least four inner folds are left when one is held out.
  const cuts = classic ? 1 : Math.ceil((TRAINING_FOLDS - 1) / (folds - 1))
  if ((3 * rows.length + columns.length) * folds * cuts * classes.length > MAX_CELLS)
    return yield* inputError({
      cause: "The counts of so many folds, classes and variants would need over 2 GB.",
      remedy: "Ask for fewer folds.",
    })
  const outer = stratifiedFolds(keys, labels, classes.length, folds, seed)
  const inner = stratifiedFolds(
    keys,
    labels.map((label, j) => (label < 0 ? -1 : outer[j]! * classes.length + label)),
    folds * classes.length,
    cuts,
    seed + 1,
  )
  const cell = outer.map((fold, j) => fold + folds * inner[j]!)
  const counts = yield* countFeatures(
    subjects.genotypes,
    rows,
    columns,
    grouping(labels, classes.length, cell, folds * cuts),
  )
  return { folds, cell, counts } satisfies FoldCounts
})

/** One outer fold's training subjects, in inner folds. */
const withoutFold = (
  { labels, classes }: TrainingSubjects,
  { folds, cell, counts }: FoldCounts,
  heldOut: number,
) => {
  let next = 0
  const innerOf = Array.from({ length: counts.folds }, (_, c) =>
    c % folds === heldOut ? -1 : next++ % TRAINING_FOLDS,
  )
  const training = regroup(counts, (c) => innerOf[c]!)
  const known = labels.map((label, j) => (innerOf[cell[j]!]! < 0 ? -1 : label))
  return {
    counts: training,
    groups: grouping(
      known,
      classes.length,
      cell.map((c) => innerOf[c]!),
      training.folds,
    ),
  }
}

/**
 * Each subject's probabilities from a model that never saw the subject's fold: MANB, and naive Bayes if it is
 * asked for. `guesses` are the training folds' class shares.
 */
export const predictOutOfFold = Effect.fnUntraced(function* (
  subjects: TrainingSubjects,
  counted: FoldCounts,
  method: ManbMethod,
  baseline: boolean,
) {
  const progress = yield* Progress
  const own = ownFeatures(subjects)
  const classes = subjects.classes.length
  const byClass = () => new Float64Array(subjects.ids.length * classes)
  const [manb, naiveBayes, guesses] = [byClass(), byClass(), byClass()]
  const seconds = { manb: 0, naiveBayes: 0, predicting: 0 }
  let expected = 0
  const timed = Effect.fnUntraced(function* <A, E, R>(
    stage: keyof typeof seconds,
    work: Effect.Effect<A, E, R>,
  ) {
    const started = performance.now()
    const result = yield* Effect.provideService(work, Progress, () => {})
    seconds[stage] += (performance.now() - started) / 1000
    return result
  })
  for (let fold = 0; fold < counted.folds; fold++) {
    progress({ stage: "Cross-validating", fraction: fold / counted.folds })
    const { counts, groups } = withoutFold(subjects, counted, fold)
    const members = placesWhere(counted.cell.length, (j) => counted.cell[j]! % counted.folds === fold)
    const predictInto = Effect.fnUntraced(function* (into: Float64Array, { located, model }: Fitted) {
      const risks = probabilities(
        model,
        yield* timed("predicting", sumWeights(subjects, located, model, classes - 1)),
      )
      for (const j of members)
        for (let c = 0; c < classes; c++) into[j * classes + c] = risks[j * classes + c]!
    })
    const fitted = yield* timed("manb", fitCounts(subjects, { ...own, counts }, groups, method))
    yield* predictInto(manb, fitted)
    expected += fitted.model.expected / counted.folds
    if (baseline)
      yield* predictInto(naiveBayes, {
        ...own,
        model: yield* timed(
          "naiveBayes",
          Effect.sync(() => naiveBayesModel(counts)),
        ),
      })
    const shares = classShares(counts)
    for (const j of members) guesses.set(shares, j * classes)
  }
  return { manb, naiveBayes, guesses, expected, seconds }
})
