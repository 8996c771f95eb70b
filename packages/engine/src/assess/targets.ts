import { type Tally, tally } from "@cupel/metrics"
import { order } from "@cupel/numerics"
import { anyPositive, type Cohort, type Score, UNVERIFIED } from "@cupel/schema"
import { pick } from "../cohort/subset.ts"
import { type Clustering, clusteringOf } from "./clusters.ts"
import { anyClass, type Imputation } from "./impute.ts"
import { jitter } from "./jitter.ts"

/** As much of a cohort as its assessment needs. */
export type Judged = Pick<
  Cohort,
  "size" | "scores" | "covariates" | "subtypes" | "tests" | "verified" | "strata" | "cluster" | "weight"
>

/** What scores are judged against. */
export interface Statuses {
  /** Each subject's status, or its mean or stand-in. NaN for a subject who has none. */
  readonly expected: Float64Array
  /** Where statuses vary between resamples: a subject is a case where any of these has its bit set. */
  readonly drawn?: ReadonlyArray<Uint32Array> | undefined
  /** For stand-ins: the statuses whose resamples give the intervals their spread. */
  readonly jittered?: Statuses | undefined
  /** How many of the imputation's resamples to use. */
  readonly resamples: number
}

/** The results of the tests, or the true status, of the whole condition or of one subtype. */
export interface Target {
  readonly tested: boolean
  readonly subtype?: string | undefined
}

/** Subtypes multiply the work, and their figures are secondary, so their intervals rest on fewer resamples. */
const SUBTYPE_RESAMPLES = 512

export const nameOf = ({ tested, subtype }: Target): string => subtype ?? (tested ? "test" : "truth")

const testStatuses = ({ tests, size }: Judged, subtype: string | undefined): Float64Array => {
  const relevant = tests.filter(({ detects }) => subtype === undefined || detects === subtype)
  const expected = Float64Array.from(anyPositive(relevant, size))
  return expected.map((call) => (call < 0 ? Number.NaN : call))
}

/**
 * The chances of verification, if they are known and some of these subjects were verified. With none, the
 * stand-in would be the model's mean with its uncertainty left out, so the model's draws serve instead.
 */
export const designOf = ({ verified }: Judged, subjects: Int32Array): Float64Array | undefined =>
  verified && subjects.some((j) => verified.status[j] !== UNVERIFIED) ? verified.probability : undefined

export const statusesOf = (
  cohort: Judged,
  imputation: Imputation,
  { tested, subtype }: Target,
  stratum: Int32Array,
): Statuses => {
  const resamples = subtype === undefined ? imputation.resamples : SUBTYPE_RESAMPLES
  if (tested) return { expected: testStatuses(cohort, subtype), resamples }
  const { size, verified } = cohort
  const k = subtype === undefined ? -1 : cohort.subtypes.indexOf(subtype)
  const pick = (byClass: Float64Array) =>
    anyClass(k < 0 ? byClass : byClass.subarray(k * size, (k + 1) * size), size)
  const known = pick(imputation.posterior)
  const chance = designOf(cohort, stratum)
  if (!chance) return { expected: known, resamples, drawn: k < 0 ? imputation.drawn : [imputation.drawn[k]!] }
  // Augmented inverse probability weighting: p + V(G − p) / probability, written to give G itself at 1.
  const standIn = (p: number, j: number) =>
    verified!.status[j] === UNVERIFIED ? p : known[j]! + (known[j]! - p) * (1 / chance[j]! - 1)
  const modelled = pick(imputation.modelled)
  const expected = modelled.map(standIn)
  return { expected, resamples, jittered: { expected: jitter(expected, modelled, chance), resamples } }
}

export const everyone = (size: number): Int32Array => new Int32Array(size).map((_, j) => j)

/** The subjects for whom `values` is not NaN: the same array when that is all of them. */
export const having = (subjects: Int32Array, values: Float64Array): Int32Array => {
  let count = 0
  while (count < subjects.length && !Number.isNaN(values[subjects[count]!])) count++
  if (count === subjects.length) return subjects
  const kept = subjects.slice()
  for (let i = count; i < subjects.length; i++) {
    if (!Number.isNaN(values[subjects[i]!])) kept[count++] = subjects[i]!
  }
  return kept.subarray(0, count)
}

/**
 * A score's values, NaN where it is not judged. One that predicts a subtype is not judged on those who
 * tested positive for another (Iversen, Parmigiani and Chen 2007, section 3.5).
 */
export const judgedValues = ({ tests, size }: Judged, { values, predicts }: Score): Float64Array => {
  if (predicts === undefined) return values
  const others = tests.filter(({ detects }) => detects !== undefined && detects !== predicts)
  const calls = anyPositive(others, size)
  return values.map((value, j) => (calls[j] === 1 ? Number.NaN : value))
}

/** At least one subject, in ascending order of a score. */
export interface Sample extends Clustering {
  readonly subjects: Int32Array
  readonly scores: Float64Array
  readonly weights: Float64Array | undefined
  readonly statuses: Statuses
  readonly tally: Tally
}

export const inOrderOf = (values: Float64Array, subjects: Int32Array): Int32Array => {
  const sorted = order(pick(values, subjects))
  for (let i = 0; i < sorted.length; i++) sorted[i] = subjects[sorted[i]!]!
  return sorted
}

/** `subjects` are already in ascending order of `values`. */
export const sampleOf = (
  { weight, cluster }: Pick<Cohort, "weight" | "cluster">,
  values: Float64Array,
  subjects: Int32Array,
  statuses: Statuses,
): Sample => {
  const [scores, weights] = [pick(values, subjects), weight && pick(weight, subjects)]
  const levels = tally(scores, pick(statuses.expected, subjects), weights)
  return {
    subjects,
    scores,
    weights,
    statuses,
    tally: levels,
    ...clusteringOf({ weight, cluster }, subjects),
  }
}

/** The same subjects with their jittered statuses, if they have any. */
export const jitteredSample = (sample: Sample): Sample | undefined => {
  const {
    scores,
    subjects,
    weights,
    statuses: { jittered },
  } = sample
  return (
    jittered && {
      ...sample,
      statuses: jittered,
      tally: tally(scores, pick(jittered.expected, subjects), weights),
    }
  )
}
