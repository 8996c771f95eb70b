import {
  addColumnWeights,
  binOf,
  type Column,
  classicModel,
  countSoftly,
  decileCuts,
  pooled,
  stratifiedFolds,
  without,
} from "@cupel/manb"
import { expit, variance } from "@cupel/numerics"
import { defineCombiner, type RiskCombiner, type Training } from "@cupel/plugin"
import type { Predictors } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { type FlexibleState, flexiblePool } from "./flexible.ts"

const FOLDS = 10

type Cuts = ReadonlyArray<ReadonlyArray<number>>

export interface ManbPoolState {
  readonly expected?: number | undefined
  /** For each score, and then each covariate. */
  readonly cuts: Cuts
  /** The log likelihood ratio of each bin of each. */
  readonly weights: ReadonlyArray<number>
  /** The spread of the out-of-fold log odds. Dividing by it keeps them clear of the flexible pool's clipping. */
  readonly scale: number
  readonly calibration: FlexibleState
}

/** A missing value adds nothing to the log odds. */
const binned = (cuts: Cuts, { scores, covariates }: Predictors): Array<Column> =>
  [...scores, ...covariates].map(({ values }, m) => ({
    kind: "ordered",
    levels: cuts[m]!.length + 1,
    codes: Int32Array.from(values, (value) => binOf(value, cuts[m]!)),
  }))

const logOdds = (columns: ReadonlyArray<Column>, weights: Float64Array, size: number): Float64Array =>
  addColumnWeights(
    { features: { variants: 0, columns }, weights },
    columns.map(({ codes }) => codes),
    1,
    new Float64Array(size),
  )

/** The weights from all the subjects, and each subject's log odds from the other folds. */
const learn = (cuts: Cuts, training: Training, expected: number | undefined) => {
  const { size, cluster, seed } = training
  const softLabels = training.softLabels!
  const columns = binned(cuts, training)
  const keys = Array.from({ length: size }, (_, j) => String(cluster?.[j] ?? j))
  const fold = stratifiedFolds(keys, softLabels.map(Math.round), 2, FOLDS, seed)
  const counts = countSoftly(columns, softLabels, fold, FOLDS)
  const byFold = Array.from({ length: FOLDS }, (_, heldOut) =>
    logOdds(columns, classicModel(without(pooled(counts), counts, heldOut), expected).weights, size),
  )
  return {
    weights: classicModel(counts, expected).weights,
    outOfFold: Float64Array.from(fold, (own, j) => byFold[own]![j]!),
  }
}

/** With no scores or covariates there is nothing to pool, and the flexible pool is left with a prevalence. */
const asScore = (cuts: Cuts, values: Float64Array, scale: number): Predictors => ({
  size: values.length,
  scores: cuts.length > 0 ? [{ name: "manb", values: values.map((x) => expit(x / scale)) }] : [],
  covariates: [],
})

/**
 * Classic MANB on the binned scores and covariates, with a pilot fit's posterior probabilities as soft labels.
 * A joint naive Bayes fit would find the class that explains why the scores agree, not who is ill. So MANB's
 * out-of-fold log odds are taken as one score, which the flexible pool calibrates against the test results.
 */
export const manbPool: RiskCombiner<{ readonly expected?: number | undefined }, ManbPoolState> =
  defineCombiner({
    name: "manb",
    description:
      "Model-averaged naive Bayes on the binned scores and covariates, calibrated by the flexible pool.",
    pilot: flexiblePool.name,
    options: Schema.Struct({
      expected: Schema.optional(
        Schema.Finite.check(Schema.isGreaterThan(0)).annotate({
          description: "How many inputs are expected to matter; by default 20, or half of them.",
        }),
      ),
    }),
    prepare: (training, { expected }) => {
      const cuts = [...training.scores, ...training.covariates].map(({ values }) => decileCuts(values))
      const { weights, outOfFold } = learn(cuts, training, expected)
      const scale = Math.max(1, Math.sqrt(variance(outOfFold)) || 1)
      const calibration = flexiblePool.prepare(
        { ...asScore(cuts, outOfFold, scale), seed: training.seed },
        undefined,
      )
      return {
        ...(expected === undefined ? {} : { expected }),
        cuts,
        weights: [...weights],
        scale,
        calibration,
      }
    },
    design: ({ expected, cuts, weights, scale, calibration }, subjects, training) => {
      const values = training
        ? learn(cuts, training, expected).outOfFold
        : logOdds(binned(cuts, subjects), Float64Array.from(weights), subjects.size)
      return flexiblePool.design(calibration, asScore(cuts, values, scale))
    },
    structure: ({ calibration }) => flexiblePool.structure(calibration),
  })
