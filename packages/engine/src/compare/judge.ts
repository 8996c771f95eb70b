import {
  auc,
  decileAnova,
  deciles,
  perfectlyCalibrated,
  type Tally,
  tally,
  thinnedRocCurve,
} from "@cupel/metrics"
import { mean, portable } from "@cupel/numerics"
import {
  anyPositive,
  type Cohort,
  type CombinerDifference,
  type ComparedCombiner,
  type Comparison,
} from "@cupel/schema"
import { pick, renumber } from "../cohort/subset.ts"
import { choiceLabel } from "./choices.ts"
import { ACCURACY, accuracyFigures, difference, weightedMean, weightedSum, withError } from "./estimates.ts"
import type { FoldFit } from "./fold-fit.ts"
import { splitAt } from "./folds.ts"
import { eachPrediction, type Predictions } from "./held-out.ts"
import type { Contest } from "./prepare.ts"
import { type Target, targetsOf } from "./targets.ts"
import { findingsOf, verdictOf } from "./verdict.ts"

/** By fold, then by combiner. */
export type FoldFits = ReadonlyArray<ReadonlyArray<FoldFit>>

const ROC_POINTS = 200

/** Each combiner's predictions for every subject, each from the fit that did not see the subject. */
export const gatherPredictions = ({ combiners, foldOf }: Contest, fits: FoldFits): Array<Predictions> => {
  const members = fits.map((_, fold) => splitAt(foldOf, fold).heldOut)
  return combiners.map((_, c) =>
    eachPrediction((kind) => {
      const values = new Float64Array(foldOf.length)
      for (const [fold, subjects] of members.entries()) {
        for (const [h, j] of subjects.entries())
          values[j] = Math.min(1, fits[fold]![c]!.predictions[kind][h]!)
      }
      return values
    }),
  )
}

const sampleOf = ({ rows, weight, cluster }: Cohort, counts: (j: number) => boolean) => {
  const subjects = rows.map((_, j) => j).filter(counts)
  return {
    subjects,
    weights: weight ? pick(weight, subjects) : new Float64Array(subjects.length).fill(1),
    cluster: cluster ? renumber(pick(cluster, subjects)) : subjects.map((_, i) => i),
  }
}

const rocOf = (levels: Tally) => thinnedRocCurve(levels, ROC_POINTS).map(({ threshold, ...point }) => point)

const judgeAgainst = (cohort: Cohort, { target, prediction, outcomes }: Target, predictions: Predictions) => {
  const { subjects, weights, cluster } = sampleOf(cohort, (j) => !Number.isNaN(outcomes[j]))
  const observations = [pick(predictions[prediction], subjects), pick(outcomes, subjects), weights] as const
  const figures = accuracyFigures(...observations)
  const levels = tally(...observations)
  const { modelMeanSquare, residualMeanSquare } = decileAnova(levels)
  const accuracy = {
    target,
    n: subjects.length,
    rmse: withError(figures.rmse, cluster, [0, 1]),
    bias: withError(figures.bias, cluster),
    auc: withError(figures.auc, cluster, [0, Math.max(1, figures.auc.estimate)]),
    calibratedAuc: auc(perfectlyCalibrated(levels)),
    anova: { modelMeanSquare, residualMeanSquare },
    deciles: deciles(levels).map(({ meanScore, observed, n }) => ({ predicted: meanScore, observed, n })),
    roc: rocOf(levels),
    calibratedRoc: rocOf(perfectlyCalibrated(levels)),
  }
  return { figures, cluster, accuracy }
}

/** Sets the held-out predictions against what was observed, and the combiners against each other. */
export const judge = (
  contest: Contest,
  fits: FoldFits,
  predictions: ReadonlyArray<Predictions>,
): Pick<Comparison, "targets" | "verdict" | "combiners" | "differences" | "findings"> => {
  const { cohort } = contest
  const calls = anyPositive(cohort.tests, cohort.size)
  const everyone = sampleOf(cohort, () => true)
  // Only a subject of whom nothing was observed has a density of 1 under every combiner.
  const seen = sampleOf(
    cohort,
    (j) => calls[j]! >= 0 || predictions.some(({ density }) => density[j]! < 1 - 1e-9),
  )
  const targets = targetsOf(contest, predictions)
  const ranked = predictions
    .map((own, c) => ({
      combiner: choiceLabel(contest.combiners[c]!),
      logDensity: weightedSum(pick(own.density, seen.subjects).map(portable.log), seen.weights),
      meanRisk: weightedMean(own.risk, everyone.weights).estimate,
      judged: targets.map((target) => judgeAgainst(cohort, target, own)),
      folds: fits.map((fold) => fold[c]!),
    }))
    .sort((a, b) => b.logDensity.estimate - a.logDensity.estimate)
  const combiners = ranked.map(
    ({ combiner, logDensity, meanRisk, judged, folds }): ComparedCombiner => ({
      combiner,
      logDensity: withError(logDensity, seen.cluster),
      behindBest: withError(difference(logDensity, ranked[0]!.logDensity), seen.cluster),
      meanRisk,
      accuracy: judged.map(({ accuracy }) => accuracy),
      rhat: Math.max(...folds.map(({ rhat }) => rhat)),
      essBulk: Math.min(...folds.map(({ essBulk }) => essBulk)),
    }),
  )
  const differences = ranked.flatMap((a, place) =>
    ranked.slice(place + 1).flatMap((b): Array<CombinerDifference> => {
      const pair = { combiner: a.combiner, versus: b.combiner }
      const overall = withError(difference(a.logDensity, b.logDensity), seen.cluster)
      return [
        { ...pair, target: "", metric: "log_density", ...overall },
        ...a.judged.flatMap(({ figures, cluster, accuracy: { target } }, t) =>
          ACCURACY.map((metric) => ({
            ...pair,
            target,
            metric,
            ...withError(difference(figures[metric], b.judged[t]!.figures[metric]), cluster),
          })),
        ),
      ]
    }),
  )
  const spreads = ranked.map(({ folds }) => mean(folds.map(({ meanRiskSd }) => meanRiskSd)))
  return {
    targets: targets.map(({ target, description }) => ({ target, description })),
    verdict: verdictOf(combiners, contest.equated),
    combiners,
    differences,
    findings: findingsOf(contest, combiners, spreads, targets),
  }
}
