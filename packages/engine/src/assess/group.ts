import { prevalence } from "@cupel/metrics"
import { clamp } from "@cupel/numerics"
import type { Assessment, Curves, MetricRow, Score } from "@cupel/schema"
import type { Bootstrap } from "./bootstrap.ts"
import type { ChosenMeasure, ChosenMeasures, Extent } from "./chosen.ts"
import { stretched } from "./clusters.ts"
import { type Contender, compareScores, whyUndefined } from "./compare.ts"
import { curvesOf } from "./curves.ts"
import { type Figure, figuresOf, NO_FIGURE } from "./figures.ts"
import type { Imputation } from "./impute.ts"
import { intervalOf, shareInterval, UNDEFINED, within } from "./interval.ts"
import { recentred } from "./jitter.ts"
import { decileEdges } from "./measures.ts"
import {
  everyone,
  having,
  inOrderOf,
  type Judged,
  jitteredSample,
  judgedValues,
  nameOf,
  type Statuses,
  sampleOf,
  statusesOf,
  type Target,
} from "./targets.ts"

/** What every task of an assessment works from. */
export interface Bench extends ChosenMeasures {
  readonly cohort: Judged
  readonly imputation: Imputation
  readonly bootstrap: Bootstrap
  readonly extent: Extent
}

/** One stratum against one target. Without a stratum's number, all subjects. */
export interface Group {
  readonly stratum?: number | undefined
  readonly target: Target
}

export type GroupResult = Pick<Assessment, "metrics" | "differences" | "rankings" | "curves">

type Place = Pick<MetricRow, "score" | "stratum" | "target" | "predicts">

const NOBODY = "There are no subjects to judge it on."
const NO_SPREAD = "Every resample gives this value, so the interval understates the uncertainty."
const BEYOND = "The design correction is unbiased but noisy, and has put this beyond its range. Verify more."

const rowOf = (
  place: Place,
  chosen: ChosenMeasure,
  { estimate, resampled }: Figure,
  n: number,
): MetricRow => {
  const { range } = chosen.measure
  const interval = within(intervalOf(estimate, resampled), range && [...range])
  const row = { ...place, metric: chosen.metric, ...interval, n }
  if (Number.isNaN(row.estimate)) return { ...row, note: n === 0 ? NOBODY : whyUndefined(chosen, estimate) }
  if (range && Math.abs(estimate - clamp(estimate, ...range)) > 1e-9) return { ...row, note: BEYOND }
  return row.lower === row.upper && range?.includes(estimate) ? { ...row, note: NO_SPREAD } : row
}

/** The prevalence, and the measures of the score that gives it to everyone. */
const baselineRows = (
  bench: Bench,
  place: Place,
  members: Int32Array,
  statuses: Statuses,
): Array<MetricRow> => {
  const { cohort, bootstrap } = bench
  const subjects = having(members, statuses.expected)
  const row = { ...place, metric: "prevalence", n: subjects.length }
  if (row.n === 0) return [{ ...row, ...UNDEFINED, note: NOBODY }]
  const constant = (value: number) =>
    sampleOf(cohort, new Float64Array(cohort.size).fill(value), subjects, statuses)
  const share = prevalence(constant(0).tally)
  const measures = bench.measures.filter(({ measure }) => measure.baseline && bench.extent === "all")
  const sample = constant(clamp(share, 0, 1))
  const { figures, sums } = figuresOf(measures, sample, bootstrap)
  const jittered = jitteredSample(sample)
  const shares = jittered
    ? recentred(figuresOf([], jittered, bootstrap).sums.all.cases, prevalence(jittered.tally), share)
    : sums.all.cases
  return [
    { ...row, ...shareInterval(share, stretched(sample, share, shares), row.n) },
    ...measures.map((chosen, m) => rowOf(place, chosen, figures[m]!, row.n)),
  ]
}

const judgeScore = (
  { cohort, bootstrap, measures, rankBy }: Bench,
  score: Score,
  place: Place,
  members: Int32Array,
  statuses: Statuses,
  withCurves: boolean,
) => {
  const values = judgedValues(cohort, score)
  const subjects = inOrderOf(values, having(having(members, statuses.expected), values))
  const curves: Array<Curves> = []
  const on = (some: Int32Array, drawing = false): ReadonlyArray<Figure> => {
    if (some.length === 0) return measures.map(() => NO_FIGURE)
    const sample = sampleOf(cohort, values, some, statuses)
    const { figures, sums } = figuresOf(measures, sample, bootstrap, drawing ? decileEdges(sample.tally) : [])
    if (drawing) curves.push({ ...place, ...curvesOf(sample, sums) })
    return figures
  }
  const figures = on(subjects, withCurves)
  const rows = measures.map((chosen, m) => rowOf(place, chosen, figures[m]!, subjects.length))
  const { estimate, lower, upper } = rows[measures.indexOf(rankBy)]!
  const standing = { estimate, lower, upper }
  const contender: Contender = { name: score.name, values, subjects, figures, standing, on }
  return { rows, curves, contender, comparable: place.predicts === undefined }
}

/**
 * Every figure of one group. Under `truth` and `test`, a score that predicts one subtype is judged against
 * that subtype, as in Table 4 of Iversen, Parmigiani and Chen (2007). That is a different outcome from the
 * other scores', so it is compared and ranked only under its subtype.
 */
export const judgeGroup = (bench: Bench, { stratum, target }: Group): GroupResult => {
  const { cohort, imputation } = bench
  const { name, subjects: members } = cohort.strata[stratum ?? -1] ?? {
    name: "all",
    subjects: everyone(cohort.size),
  }
  const place = { stratum: name, target: nameOf(target) }
  const statuses = statusesOf(cohort, imputation, target, members)
  const withCurves = bench.extent === "all" && (target.subtype === undefined || stratum === undefined)
  const judged = cohort.scores.flatMap((score) => {
    const { predicts } = score
    const own = { score: score.name, ...place }
    if (predicts === undefined || predicts === target.subtype) {
      return judgeScore(bench, score, own, members, statuses, withCurves)
    }
    if (target.subtype !== undefined) return []
    const ofSubtype = statusesOf(cohort, imputation, { ...target, subtype: predicts }, members)
    return judgeScore(bench, score, { ...own, predicts }, members, ofSubtype, withCurves)
  })
  const baseline = baselineRows(bench, { score: "", ...place }, members, statuses)
  const contenders = judged.filter(({ comparable }) => comparable).map(({ contender }) => contender)
  const { differences, ranked } = compareScores(contenders, bench, place, statuses.resamples)
  return {
    metrics: [...baseline, ...judged.flatMap(({ rows }) => rows)],
    differences,
    rankings: ranked.length > 0 ? [{ ...place, metric: bench.rankBy.metric, scores: ranked }] : [],
    curves: judged.flatMap(({ curves }) => curves),
  }
}
