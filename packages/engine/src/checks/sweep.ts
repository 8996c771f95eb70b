import { Likelihood, makeClassifier, withShrinkage } from "@cupel/likelihood"
import { clamp } from "@cupel/numerics"
import type { Parameter, Registry } from "@cupel/plugin"
import { type Cohort, type Study, type Sweep, UNVERIFIED } from "@cupel/schema"
import { type Headline, prepareHeadline } from "../assess/headline.ts"
import { anyClass } from "../assess/impute.ts"
import { buildModel, type Specification, type TrainingNotes } from "../fit/specification.ts"
import { isSensitivity } from "./rates.ts"
import { findMode, type Held, type Mode, refittable, roomLeft, without } from "./refit.ts"

export interface SweepSetup {
  readonly study: Study
  /** The cohort, parameters and known rates of the freed assay model. */
  readonly cohort: Cohort
  readonly parameters: ReadonlyArray<Parameter>
  readonly known: Held
  readonly specification: Specification
  readonly training: TrainingNotes | undefined
  /** The variance of the draws at each place. */
  readonly variances: Float64Array
  /** Each selectable term's inclusion probability. */
  readonly included: ReadonlyArray<number>
  /** Each subject's posterior probability of the condition. */
  readonly posterior: Float64Array
  /** The share of subjects with a positive result. */
  readonly positive: number
}

export interface SweptRate {
  readonly parameter: string
  readonly current: number
}

const STEPS = 16

/** A fall in the log posterior that a true value shows about twice in a thousand studies. */
const RULED_OUT = 5

const rounded = (value: number): number => Number(value.toFixed(6))

/** Sensitivities run from 0.2 to 1. A specificity cannot be far below the share who test negative. */
const gridOf = ({ parameter, current }: SweptRate, [least, most]: [number, number], positive: number) => {
  const wanted = isSensitivity(parameter)
    ? current > 0.25
      ? 0.2
      : current / 2
    : Math.min(current - 0.01, Math.max(0.2, 1 - Math.max(3 * (1 - current), clamp(positive, 0.002, 0.16))))
  const low = Math.max(wanted, least + 0.02 * (current - least))
  return Array.from({ length: STEPS + 1 }, (_, i) => rounded(low + ((most - low) * i) / STEPS))
}

const flipsOf = (points: Sweep["points"]): Sweep["flips"] =>
  points.slice(1).flatMap((after, i) => {
    const before = points[i]!
    const [from, to] = [before.best, after.best]
    if (from === to) return []
    const [left, right] = [before, after].map(({ figures }) => {
      const of = (name: string) => figures.find(({ score }) => score === name)?.estimate ?? Number.NaN
      return of(from) - of(to)
    }) as [number, number]
    // Scores that apply to different subjects can change places without their own figures crossing.
    const share = left * right < 0 ? left / (left - right) : 0.5
    const value = before.value + share * (after.value - before.value)
    return { value, from, to, ruledOut: (share < 0.5 ? before : after).ruledOut }
  })

const figuresOf = ({ prevalence, rankBy, scores }: Headline) => [
  { score: "", metric: "prevalence", estimate: prevalence },
  ...scores.map(({ score, value }) => ({ score, metric: rankBy, estimate: value })),
]

/** Puts verified statuses in place of the modelled ones, with the design correction where it applies. */
export const withVerified = (statuses: Float64Array, { verified }: Cohort): Float64Array => {
  for (let j = 0; verified && j < statuses.length; j++) {
    if (verified.status[j] === UNVERIFIED) continue
    statuses[j]! += (+(verified.status[j] !== 0) - statuses[j]!) / (verified.probability?.[j] ?? 1)
  }
  return statuses
}

/** What each subject's odds at the mode must be multiplied by to give those of the posterior mean. */
const skewOf = (atMode: Float64Array, posterior: Float64Array): Float64Array =>
  atMode.map((p, j) => {
    const ratio = (posterior[j]! * (1 - p)) / ((1 - posterior[j]!) * p)
    return ratio > 0 && ratio < Infinity ? ratio : 1
  })

/**
 * Reweighting the draws reaches only values that the posterior visits, and never moves a known rate. So the
 * model is refitted at each value, to its mode, and the gap between mode and mean is carried over from the
 * rate's current value, where the draws give it.
 */
export const openSweeps = (setup: SweepSetup, registry: Registry): ((rate: SweptRate) => Sweep) => {
  const { study, cohort, parameters, known } = setup
  const model = buildModel(setup.specification, cohort, setup.training, registry)
  const shapes = setup.included.map((share) => Math.max(0.05, share))
  const likelihood = new Likelihood(model)
  const target = refittable(withShrinkage(likelihood, model, setup.variances), parameters, shapes)
  const classify = makeClassifier({ ...model, verified: undefined }, likelihood)
  const headline = prepareHeadline(study, cohort, registry)
  const risk = new Float64Array(cohort.size)
  const affected = new Float64Array(cohort.size * Math.max(1, cohort.subtypes.length))
  const statusesAt = ({ position }: Mode) => {
    classify(position, risk, affected)
    return anyClass(affected, cohort.size)
  }
  const overall = findMode(target, known)

  return (rate) => {
    const { parameter, current } = rate
    const place = parameters.findIndex(({ name }) => name === parameter)
    const at = (value: number, from?: Mode["peak"]) =>
      findMode(target, new Map(known).set(parameter, value), from)
    const centre = at(current, overall && without(overall.peak, place))
    if (!centre) return { parameter, current, points: [], flips: [] }
    const skew = skewOf(statusesAt(centre), setup.posterior)
    const pointAt = (value: number, mode: Mode) => {
      const statuses = statusesAt(mode)
      for (let j = 0; j < statuses.length; j++) {
        const raised = statuses[j]! * skew[j]!
        statuses[j] = raised / (raised + 1 - statuses[j]!)
      }
      const figures = headline(withVerified(statuses, cohort), true)
      return {
        value,
        best: figures.scores[0]?.score ?? "",
        figures: figuresOf(figures),
        height: mode.peak.height,
      }
    }
    /** Walks away from the centre, starting each refit from the last. */
    const walk = (values: ReadonlyArray<number>) => {
      let last = centre
      return values.flatMap((wanted) => {
        // The end of the range may be impossible, as when two perfect tests would disagree.
        for (const value of [wanted, rounded(wanted + 0.05 * (current - wanted))]) {
          const mode = at(value, last.peak)
          if (!mode) continue
          last = mode
          return pointAt(value, mode)
        }
        return []
      })
    }
    const others = new Map([...known].filter(([name]) => name !== parameter))
    const grid = gridOf(rate, roomLeft(parameters, others)[place]!, setup.positive)
    const found = [
      ...walk(grid.filter((value) => value < current).reverse()),
      ...walk(grid.filter((value) => value >= current)),
    ].sort((a, b) => a.value - b.value)
    const top = Math.max(centre.peak.height, ...found.map(({ height }) => height))
    const points = found.map(({ height, ...point }) => ({ ...point, ruledOut: height < top - RULED_OUT }))
    return { parameter, current, points, flips: flipsOf(points) }
  }
}
