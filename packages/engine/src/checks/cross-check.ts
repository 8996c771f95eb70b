import { betaQuantile, sum, variance } from "@cupel/numerics"
import { priorCentre } from "@cupel/plugin"
import type { Checks } from "@cupel/schema"
import { openBootstrap } from "../assess/bootstrap.ts"
import { chooseMeasures, lossesOf } from "../assess/chosen.ts"
import { figuresOf } from "../assess/figures.ts"
import { everyone, having, inOrderOf, sampleOf } from "../assess/targets.ts"
import { type Evidence, headlineFigures } from "./evidence.ts"
import { isErrorRate, isVague } from "./rates.ts"

const RESAMPLES = 256
const Z = 1.959964

/** A test that is hardly better than chance gives a stand-in that is all noise. */
const LEAST_YOUDEN = 0.05

type Rates = ReadonlyMap<string, number>

/** The unbiased stand-in for what test t detects: NaN where it was not done, or its rates are not stated. */
const standIn = ({ cohort, freed }: Evidence, t: number, rates: Rates): Float64Array => {
  const { protocol, sensitivity, specificity } = freed.tests[t]!
  const values = sensitivity.flatMap((name, p) => {
    const falsePositive = 1 - (rates.get(specificity[p]!) ?? Number.NaN)
    const youden = Math.max(LEAST_YOUDEN, (rates.get(name) ?? Number.NaN) - falsePositive)
    return [-falsePositive / youden, (1 - falsePositive) / youden]
  })
  const { calls } = cohort.tests[t]!
  const statuses = new Float64Array(calls.length)
  for (let j = 0; j < calls.length; j++)
    statuses[j] = calls[j]! < 0 ? Number.NaN : values[2 * protocol[j]! + calls[j]!]!
  return statuses
}

/** One test for the whole condition, or one for each subtype. One that followed another's result is biased. */
const chooseTests = (evidence: Evidence, rates: Rates): Array<number> => {
  const { cohort, testing } = evidence
  const steered = new Set(testing.steers.flat())
  const usable = testing.order.filter(
    (t) => !steered.has(t) && standIn(evidence, t, rates).some(Number.isFinite),
  )
  const detecting = (subtype?: string) => usable.find((t) => cohort.tests[t]!.detects === subtype) ?? []
  const whole = [detecting()].flat()
  const each = cohort.subtypes.flatMap(detecting)
  return whole.length > 0 || each.length < cohort.subtypes.length ? whole : each
}

/** The bootstrap variance of each figure, as `score metric`. */
const samplingVariances = ({ study, cohort, registry, seed }: Evidence, expected: Float64Array) => {
  const { measures } = chooseMeasures(study, registry, "headline")
  const mostLosses = new Set(measures.flatMap(lossesOf)).size
  const bootstrap = openBootstrap(cohort, { seed, resamples: RESAMPLES, mostLosses })
  const members = having(everyone(cohort.size), expected)
  const resample = (values: Float64Array, wanted: typeof measures) => {
    const subjects = inOrderOf(values, having(members, values))
    return (
      subjects.length > 0 &&
      figuresOf(wanted, sampleOf(cohort, values, subjects, { expected, resamples: RESAMPLES }), bootstrap)
    )
  }
  const variances = new Map<string, number>()
  const all = resample(new Float64Array(cohort.size), [])
  if (all) variances.set(" prevalence", variance(all.sums.all.cases))
  for (const { name, values } of cohort.scores) {
    const judged = resample(values, measures)
    for (const [m, { resampled }] of judged ? judged.figures.entries() : [])
      variances.set(`${name} ${measures[m]!.metric}`, variance(resampled.filter(Number.isFinite)))
  }
  return { variances, n: members.length }
}

/**
 * The headline figures from the stand-in (T − (1 − specificity)) / (sensitivity + specificity − 1), which
 * needs no combiner. The interval adds, in squares and on each side, the sampling error and how far each
 * prior's own 95% limits move the figure.
 */
export const crossCheckOf = (evidence: Evidence): Checks["crossCheck"] => {
  const { cohort, freed, subjects, headline } = evidence
  const priors = freed.parameters.flatMap((parameter) => {
    const { name, prior } = parameter
    const stated = isErrorRate(name) && !freed.known.has(name) && !isVague(parameter)
    return stated && "beta" in prior ? { name, prior } : []
  })
  const rates = new Map([
    ...freed.known,
    ...priors.map(({ name, prior }) => [name, priorCentre(prior)] as const),
  ])
  const tests = cohort.scores.length > 0 && evidence.testing.yesOrNo ? chooseTests(evidence, rates) : []
  if (tests.length === 0) return []
  const statusesAt = (some: Rates) =>
    tests.map((t) => standIn(evidence, t, some)).reduce((total, more) => total.map((x, j) => x + more[j]!))
  const figuresAt = (statuses: Float64Array) => headlineFigures(headline(statuses))

  const statuses = statusesAt(rates)
  const used = tests.flatMap((t) => [...freed.tests[t]!.sensitivity, ...freed.tests[t]!.specificity])
  const moved = priors
    .filter(({ name }) => used.includes(name))
    .map(({ name, prior }) =>
      [0.025, 0.975].map((p) =>
        figuresAt(statusesAt(new Map(rates).set(name, betaQuantile(p, ...prior.beta)))),
      ),
    )
  const { variances, n } = samplingVariances(evidence, statuses)
  const modelled = figuresAt(subjects.posterior.map((p, j) => (Number.isNaN(statuses[j]) ? Number.NaN : p)))
  return figuresAt(statuses).flatMap((figure, f) => {
    const { score, metric, estimate } = figure
    const reach = (sign: number) => {
      const moves = moved.map((ends) =>
        Math.max(0, ...ends.map((end) => sign * (end[f]!.estimate - estimate) || 0)),
      )
      return Math.sqrt(Z * Z * variances.get(`${score} ${metric}`)! + sum(moves.map((move) => move * move)))
    }
    if (Number.isNaN(estimate)) return []
    return {
      ...figure,
      lower: estimate - reach(-1),
      upper: estimate + reach(1),
      n,
      modelled: modelled[f]!.estimate,
    }
  })
}
