import { groupRows, groupSubjects, makeClassifier } from "@cupel/likelihood"
import { chiSquaredTail, clamp, mean, normalCdf, variance } from "@cupel/numerics"
import type { Checks } from "@cupel/schema"
import { positionAt, thin } from "../fit/posterior.ts"
import { type CallEvent, type Count, type CountKind, callEvents, verifiedCounts } from "./counts.ts"
import type { Evidence } from "./evidence.ts"
import { patternsWith } from "./testing.ts"

export type PredictiveCheck = Checks["predictive"][number] & { readonly kind: CountKind }

/** Only a mean and a variance are taken over the draws, so few are needed. */
const DRAWS = 64

/** An event whose probability, for the subjects of one pattern and class, is a ratio of two chances. */
interface Forecast {
  readonly counts: ReadonlyArray<Count>
  readonly happened: (j: number) => boolean
  /** Adds, for each pattern and class, the chance of the event with what is given, and of what is given. */
  chances(rates: Float64Array, joint: Float64Array, given: Float64Array): void
}

/** Adds each pattern's chance in each class to `out`. An undefined pattern cannot happen. */
const chancesOf = ({ model, cohort }: Evidence, patterns: ReadonlyArray<Float64Array | undefined>) => {
  const row = new Float64Array(1 + Math.max(1, cohort.subtypes.length))
  return (rates: Float64Array, out: Float64Array): void => {
    for (let p = 0; p < patterns.length; p++) {
      if (!patterns[p]) continue
      model.assay.probabilities(model.assayState, rates, patterns[p]!, row)
      for (let k = 0; k < row.length; k++) out[p * row.length + k]! += row[k]!
    }
  }
}

/**
 * An earlier result that decided who had further tests is taken as given, or the check would mistake that
 * selection for misfit.
 */
const forecastCalls = (evidence: Evidence, first: ReadonlyArray<number>, event: CallEvent): Forecast => {
  const { cohort, model, table, testing } = evidence
  const last = testing.order.indexOf(event.tests.at(-1)!)
  const given = testing.order.slice(0, last).filter((t) => testing.steers[t]!.length > 0)
  const actual = (t: number, i: number) => cohort.tests[t]!.calls[first[i]!]!
  const before = (t: number, i: number) => (given.includes(t) ? actual(t, i) : -1)
  const after = (way: ReadonlyArray<number>) => (t: number, i: number) =>
    event.tests.includes(t) && actual(t, i) >= 0 ? way[event.tests.indexOf(t)]! : before(t, i)
  const [addGiven, ...addWays] = [before, ...event.ways.map(after)].map((callOf) => {
    const { columns } = patternsWith(model.assay, cohort, table, first, callOf)

    const patterns = first.map((_, i) =>
      given.every((t) => callOf(t, i) === before(t, i))
        ? Float64Array.from(columns, (column) => column[i]!)
        : undefined,
    )
    return chancesOf(evidence, patterns)
  })

  const calls = event.tests.map((t) => cohort.tests[t]!.calls)
  return {
    counts: event.counts,
    happened: (j) => event.ways.some((way) => way.every((call, i) => calls[i]![j] === call)),
    chances: (rates, joint, condition) => {
      addGiven!(rates, condition)
      for (const add of addWays) add(rates, joint)
    },
  }
}

const forecastVerified = (evidence: Evidence, patterns: ReadonlyArray<Float64Array>): Forecast => {
  const addGiven = chancesOf(evidence, patterns)
  return {
    counts: verifiedCounts(evidence),
    happened: (j) => evidence.cohort.verified!.status[j] !== 0,
    chances: (rates, joint, given) => {
      addGiven(rates, given)
      joint.set(given)
      for (let at = 0; at < joint.length; at += joint.length / patterns.length) joint[at] = 0
    },
  }
}

/**
 * Twice the smaller tail of a count with this mean and variance. A rare count is skewed, so the tail is the
 * larger of the normal one and that of a Poisson count scaled to the variance.
 */
const twoSided = (observed: number, expected: number, spread: number, total: number): number => {
  if (expected > total / 2) return twoSided(Math.max(0, total - observed), total - expected, spread, total)
  if (!(spread > 0 && expected > 0)) return Math.abs(observed - expected) < 1e-6 ? 1 : 0
  const unit = spread / expected
  const [count, rate] = [observed / unit, expected / unit]
  const skewed =
    observed > expected ? 1 - chiSquaredTail(2 * rate, 2 * count) : chiSquaredTail(2 * rate, 2 * count + 2)
  const even = normalCdf(-(Math.abs(observed - expected) - 0.5) / Math.sqrt(spread))
  return Math.min(1, 2 * Math.max(skewed, even))
}

/** The mean and variance of a weighted count of independent events. */
const moments = (subjects: Int32Array, weight: Float64Array, chanceFor: (j: number) => number) => {
  let total = 0
  let spread = 0
  for (let i = 0; i < subjects.length; i++) {
    const w = weight[subjects[i]!]!
    const chance = chanceFor(subjects[i]!)
    total += w * chance
    spread += w * w * chance * (1 - chance)
  }
  return [total, spread] as const
}

/** The squared residuals of whole clusters, or of weighted subjects: a variance that needs no model. */
const robustVariance = (
  { cohort }: Evidence,
  residuals: (j: number) => number,
  subjects: Int32Array,
): number => {
  const totals = new Map<number, number>()
  for (const j of subjects) {
    const cluster = cohort.cluster?.[j] ?? j
    totals.set(cluster, (totals.get(cluster) ?? 0) + residuals(j))
  }
  let squares = 0
  for (const total of totals.values()) squares += total * total
  return squares
}

/**
 * The variance of a count about its posterior predictive mean. The fit has already moved towards the count, so
 * this is the variance within a draw less that between draws; their sum, which new data would have, makes a
 * check that hardly ever fails. The floor allows for the error in so few draws.
 */
const residualVariance = (within: number, means: Float64Array): number =>
  Math.max(within - variance(means), within / 3) + variance(means) / means.length

/** Each count beside what the posterior predicts. Its mean and variance are exact in each draw. */
export const predictiveChecks = (evidence: Evidence): Array<PredictiveCheck> => {
  const { cohort, model } = evidence
  const { size } = cohort
  const classes = 1 + Math.max(1, cohort.subtypes.length)
  const patterns = groupSubjects(cohort.results, size)
  const forecasts = [
    ...(evidence.testing.yesOrNo ? callEvents(evidence) : []).map((event) =>
      forecastCalls(evidence, patterns.first, event),
    ),
    ...(cohort.verified ? [forecastVerified(evidence, groupRows(cohort.results, patterns))] : []),
  ]
  // With no results to go on, Bayes' rule leaves each subject's prior probability of each class.
  const classify = makeClassifier({
    ...model,
    assay: { ...model.assay, probabilities: (_state, _rates, _pattern, out) => void out.fill(1) },
    results: [],
    verified: undefined,
  })
  const unit = cohort.weight ? mean(cohort.weight) : 1
  const weight = cohort.weight?.map((w) => w / unit) ?? new Float64Array(size).fill(1)
  const [risk, priors] = [new Float64Array(size), new Float64Array(size * (classes - 1))]
  const joint = new Float64Array(patterns.first.length * classes)
  const given = joint.slice()
  const chanceFor = (j: number): number => {
    const at = patterns.of[j]! * classes
    let both = (1 - risk[j]!) * joint[at]!
    let known = (1 - risk[j]!) * given[at]!
    for (let k = 1; k < classes; k++) {
      both += priors[(k - 1) * size + j]! * joint[at + k]!
      known += priors[(k - 1) * size + j]! * given[at + k]!
    }
    return both / known
  }

  const fitted = thin(evidence.fitted, DRAWS)
  const rateCount = model.assay.parameters(model.assayState).length
  const tallies = forecasts.map(({ counts }) =>
    counts.map(() => ({ means: new Float64Array(fitted.draws), within: 0, robust: 0 })),
  )
  for (let draw = 0; draw < fitted.draws; draw++) {
    const position = positionAt(fitted, draw)
    classify(position, risk, priors)
    for (const [f, { counts, chances, happened }] of forecasts.entries()) {
      chances(position.slice(0, rateCount), joint.fill(0), given.fill(0))
      for (const [c, { subjects }] of counts.entries()) {
        const tally = tallies[f]![c]!
        const [total, spread] = moments(subjects, weight, chanceFor)
        tally.means[draw] = total
        tally.within += spread / fitted.draws
        if (draw === 0 && (cohort.cluster || cohort.weight))
          tally.robust = robustVariance(evidence, (j) => weight[j]! * (+happened(j) - chanceFor(j)), subjects)
      }
    }
  }

  return forecasts.flatMap(({ counts, happened }, f) =>
    counts.map(({ kind, statistic, subjects }, c) => {
      const { means, within, robust } = tallies[f]![c]!
      const [observed] = moments(subjects, weight, (j) => +happened(j))
      const [total] = moments(subjects, weight, () => 1)
      const estimate = mean(means)
      const spread = residualVariance(Math.max(within, robust), means)
      const [lower, upper] = [-1.96, 1.96].map((z) => clamp(estimate + z * Math.sqrt(spread), 0, total))
      const pValue = twoSided(observed, estimate, spread, total)
      return { kind, statistic, observed, estimate, lower: lower!, upper: upper!, pValue }
    }),
  )
}
