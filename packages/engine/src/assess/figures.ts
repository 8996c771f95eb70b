import { mean, sum, variance } from "@cupel/numerics"
import type { Resamples } from "@cupel/plugin"
import { pick } from "../cohort/subset.ts"
import type { Bootstrap, Wanted } from "./bootstrap.ts"
import { type ChosenMeasure, guarded, lossesOf, misbehaved } from "./chosen.ts"
import { stretched } from "./clusters.ts"
import { recentred } from "./jitter.ts"
import { jitteredSample, type Sample } from "./targets.ts"

/** One measure of one sample. */
export interface Figure {
  readonly estimate: number
  /** Empty when the estimate is undefined. */
  readonly resampled: Float64Array
}

export const NO_FIGURE: Figure = { estimate: Number.NaN, resampled: new Float64Array(0) }

const finiteOrNaN = (value: number): number => (Number.isFinite(value) ? value : Number.NaN)

const sharesOf = ({ weights, scores }: Sample): Float64Array => {
  const total = weights ? sum(weights) : scores.length
  return scores.map((_, i) => (weights ? weights[i]! : 1) / total)
}

/** A measure of the expected statuses: NaN if it is undefined. */
export const estimateOf = (chosen: ChosenMeasure, sample: Sample): number =>
  guarded(chosen, () => {
    const { measure, options } = chosen
    if (measure.fromSums) return finiteOrNaN(measure.fromSums.estimate(sample.tally, options))
    const statuses = pick(sample.statuses.expected, sample.subjects)
    return finiteOrNaN(measure.compute(sample.scores.slice(), statuses, sharesOf(sample), options))
  })

/**
 * The measure in the first `count` resamples, under `fixed` weights if they are given. The arrays are written
 * afresh for each call, so a measure that sorts or scales them does no harm.
 */
const oneByOne = (
  chosen: ChosenMeasure,
  sample: Sample,
  bootstrap: Bootstrap,
  count: number,
  fixed?: Float64Array,
): Float64Array => {
  const [scores, statuses, weights] = [sample.scores.slice(), sample.scores.slice(), sample.scores.slice()]
  return Float64Array.from({ length: count }, (_, resample) => {
    scores.set(sample.scores)
    bootstrap.unpack(sample, resample, statuses, weights)
    if (fixed) weights.set(fixed)
    return finiteOrNaN(chosen.measure.compute(scores, statuses, weights, chosen.options))
  })
}

const TRIAL_DRAWS = 128

/**
 * The measure's mean over the drawn statuses. For one that is linear in each status, that is its value at
 * their means, with no Monte Carlo error. Any other gives itself away in a trial, and is averaged in full.
 */
const posteriorMeanOf = (chosen: ChosenMeasure, sample: Sample, bootstrap: Bootstrap): number => {
  const atMeans = estimateOf(chosen, sample)
  const certain = () => sample.tally.selfPairs.every((pairs) => pairs === 0)
  if (chosen.measure.fromSums || !sample.statuses.drawn || certain()) return atMeans
  const drawn = (count: number) =>
    oneByOne(chosen, sample, bootstrap, count, sharesOf(sample)).filter(Number.isFinite)
  const trial = drawn(TRIAL_DRAWS)
  const agrees = Math.abs(mean(trial) - atMeans) <= 4 * Math.sqrt(variance(trial) / trial.length) + 1e-12
  return agrees ? atMeans : mean(drawn(sample.statuses.resamples))
}

const resample = (chosen: ChosenMeasure, sample: Sample, bootstrap: Bootstrap, sums: Resamples) => {
  const { fromSums } = chosen.measure
  if (!fromSums) return oneByOne(chosen, sample, bootstrap, sample.statuses.resamples)
  const resampled = fromSums.resample(sums, sample.tally, chosen.options)
  if (!(resampled instanceof Float64Array) || resampled.length !== sample.statuses.resamples) {
    throw misbehaved(chosen, "did not return a Float64Array with one value per resample.")
  }
  // A view may be one of the sums themselves, which the next sample overwrites.
  return resampled.buffer.byteLength > resampled.byteLength ? resampled.slice() : resampled
}

/** Every measure of a sample, from one pass over it. `edges` are further thresholds for the sums. */
export const figuresOf = (
  measures: ReadonlyArray<ChosenMeasure>,
  sample: Sample,
  bootstrap: Bootstrap,
  edges: ReadonlyArray<number> = [],
): { readonly figures: ReadonlyArray<Figure>; readonly sums: Resamples } => {
  const { tally } = sample
  const jittered = jitteredSample(sample)
  const spreads = jittered && figuresOf(measures, jittered, bootstrap).figures
  const losses: Wanted["losses"] = new Map()
  const thresholds = [...edges]
  for (const chosen of measures) {
    guarded(chosen, () => {
      for (const loss of lossesOf(chosen).filter((loss) => !losses.has(loss))) {
        const values = loss(tally)
        if (values.ifCase.length !== tally.scores.length || values.ifControl.length !== tally.scores.length) {
          throw misbehaved(chosen, "gave a loss without one value for each distinct score.")
        }
        losses.set(loss, values)
      }
      thresholds.push(...(chosen.measure.fromSums?.thresholds?.(tally, chosen.options) ?? []))
    })
  }
  const sums = bootstrap.sum(sample, { losses, thresholds })
  const figures = measures.map((chosen, m) => {
    const estimate = guarded(chosen, () => posteriorMeanOf(chosen, sample, bootstrap))
    if (Number.isNaN(estimate)) return NO_FIGURE
    const spread = spreads?.[m] ?? NO_FIGURE
    if (spread !== NO_FIGURE)
      return { estimate, resampled: recentred(spread.resampled, spread.estimate, estimate) }
    const resampled = guarded(chosen, () => resample(chosen, sample, bootstrap, sums))
    return { estimate, resampled: stretched(sample, estimate, resampled) }
  })
  return { figures, sums }
}
