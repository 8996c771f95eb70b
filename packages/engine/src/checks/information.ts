// What the results could tell of the error rates if nothing were assumed of how risk varies.
import { groupRows, groupSubjects } from "@cupel/likelihood"
import { cholesky, choleskyInverse, dot, stream } from "@cupel/numerics"
import { priorCentre } from "@cupel/plugin"
import { AFFECTED, type Table, UNVERIFIED } from "@cupel/schema"
import { type FreedRates, isSensitivity } from "./rates.ts"
import { patternsWith, type Testing } from "./testing.ts"

/** Results, with a verified status or none, that subjects of one site had or could as well have had. */
export interface Outcome {
  readonly site: number
  readonly status: number

  /** Their probability in each class, and its slope by each of the assay's parameters. */
  readonly chances: Float64Array
  readonly slopes: ReadonlyArray<Float64Array>
}

const MOST_OUTCOMES = 5000
const STEP = 1e-5

/** Plausible rates that no two tests share, since the rank is the same at almost every point. */
const genericRates = ({ parameters, known }: FreedRates): Float64Array => {
  const rng = stream("generic rates")
  return Float64Array.from(parameters, ({ name, prior }) => {
    const jitter = 0.1 * rng.uniform()
    if (!("beta" in prior)) return priorCentre(prior) + jitter
    const usual = isSensitivity(name)
      ? 0.7
      : name.startsWith("specificity[")
        ? 0.85
        : 0.8 * priorCentre(prior)
    return known.get(name) ?? usual + jitter
  })
}

/** The sets of tests whose calls are reversed: all of them for a few tests, and otherwise one at a time. */
const reversals = (tests: ReadonlyArray<number>): Array<ReadonlyArray<number>> =>
  tests.length > 5
    ? [[], ...tests.map((t) => [t])]
    : tests.reduce((sets, t) => sets.flatMap((set) => [set, [...set, t]]), [[]] as Array<Array<number>>)

/** A call that decided whether another test was done is never reversed: that outcome could not have been. */
export const possibleOutcomes = (
  freed: FreedRates,
  { steers, sites }: Testing,
  table: Table,
): Array<Outcome> => {
  const { assay, cohort, parameters, known } = freed
  const verified = cohort.verified?.status ?? new Int8Array(cohort.size).fill(UNVERIFIED)
  const cells = groupSubjects([sites.of, verified, ...cohort.results], cohort.size)

  const sets = reversals([...steers.keys()].filter((t) => steers[t]!.length === 0))
  const stride = Math.ceil((cells.first.length * sets.length) / MOST_OUTCOMES)
  const subjects = cells.first.filter((_, cell) => cell % stride === 0).flatMap((j) => sets.map(() => j))
  const { columns } = patternsWith(assay, cohort, table, subjects, (t, i) => {
    const call = cohort.tests[t]!.calls[subjects[i]!]!
    return call >= 0 && sets[i % sets.length]!.includes(t) ? 1 - call : call
  })

  const rates = genericRates(freed)
  const classes = 1 + Math.max(1, cohort.subtypes.length)
  const chancesAt = (pattern: Float64Array, p = 0, step = 0) => {
    const [moved, out] = [rates.slice(), new Float64Array(classes)]
    if (step !== 0) moved[p]! += step
    assay.probabilities(cohort.assay.state, moved, pattern, out)
    return out
  }
  const patterns = groupSubjects(columns, subjects.length)
  const measured = groupRows(columns, patterns).map((pattern) => ({
    chances: chancesAt(pattern),
    slopes: parameters.map(({ name }, p) => {
      const ahead = known.get(name) === 1 ? 0 : STEP
      const behind = chancesAt(pattern, p, -STEP)
      return chancesAt(pattern, p, ahead).map((chance, k) => (chance - behind[k]!) / (ahead + STEP))
    }),
  }))
  return subjects.flatMap((j, i) => {
    const outcome = { site: sites.of[j]!, status: verified[j]!, ...measured[patterns.of[i]!]! }
    if (verified[j] === UNVERIFIED) return outcome
    // Subjects with other results may have had no chance of being verified.
    return i % sets.length > 0 ? [] : [outcome, { ...outcome, status: verified[j] === 0 ? AFFECTED : 0 }]
  })
}

/** A matrix over the assay's parameters, then over the class probabilities of every population. */
export interface Information {
  readonly size: number
  readonly matrix: Float64Array
}

const allows = (status: number, k: number): boolean =>
  status === UNVERIFIED || status === k || (status === AFFECTED && k > 0)

/**
 * Σ ∇log p ∇log pᵀ over the outcomes, where each site is made of `populationsOf(site)` populations,
 * given by their numbers, and each population's class probabilities are free parameters.
 */
export const informationOf = (
  outcomes: ReadonlyArray<Outcome>,
  populationsOf: (site: number) => ReadonlyArray<number>,
): Information => {
  const [rates, classes] = [outcomes[0]!.slopes.length, outcomes[0]!.chances.length]
  const populations = 1 + outcomes.reduce((most, { site }) => Math.max(most, ...populationsOf(site)), 0)
  const rng = stream("generic populations")
  const mixes = Array.from({ length: populations }, (_, population) => {
    // Neighbours differ widely, as the low and high ends of a score do.
    const risk = (population % 2 === 0 ? 0.1 : 0.5) + 0.2 * rng.uniform()
    const shares = new Float64Array(classes).map((_, k) => (k > 0 ? 0.2 + rng.uniform() : 0))
    const total = shares.reduce((a, b) => a + b)
    return shares.map((share, k) => (k > 0 ? (risk * share) / total : 1 - risk))
  })
  const size = rates + populations * (classes - 1)
  const matrix = new Float64Array(size * size)
  for (const { site, status, chances, slopes } of outcomes) {
    const allowed = chances.map((chance, k) => (allows(status, k) ? chance : 0))
    for (const population of populationsOf(site)) {
      const mix = mixes[population]!.map((share, k) => (allows(status, k) ? share : 0))
      const chance = dot(mix, chances)
      if (!(chance > 0)) continue
      const gradient = [
        ...slopes.map((slope, p) => [p, dot(mix, slope) / chance] as const),
        ...Array.from(
          allowed.subarray(1),
          (part, k) => [rates + population * (classes - 1) + k, (part - allowed[0]!) / chance] as const,
        ),
      ].filter(([, slope]) => Math.abs(slope) > 1e-9)
      for (const [a, byA] of gradient) {
        for (const [b, byB] of gradient) matrix[a * size + b]! += byA * byB
      }
    }
  }
  return { size, matrix }
}

/** What is added to the diagonal of ones, so that a singular matrix can be inverted. */
const RIDGE = 1e-11

/**
 * Which of the `unknown` parameters take part in a direction that nothing informs, the others being held.
 * With a unit diagonal and a ridge, such a parameter's variance is of the order of 1 / ridge.
 */
export const unidentified = ({ size, matrix }: Information, unknown: (p: number) => boolean): Set<number> => {
  const diagonal = (p: number) => matrix[p * size + p]!
  const free = Array.from({ length: size }, (_, p) => p).filter((p) => unknown(p) && diagonal(p) > 0)
  const scaled = Float64Array.from(
    free.flatMap((a) =>
      free.map((b) => (a === b ? 1 + RIDGE : matrix[a * size + b]! / Math.sqrt(diagonal(a) * diagonal(b)))),
    ),
  )
  const inverse = choleskyInverse(cholesky(scaled, free.length)!, free.length)
  return new Set(free.filter((_, i) => inverse[i * free.length + i]! * RIDGE > 1e-4))
}
