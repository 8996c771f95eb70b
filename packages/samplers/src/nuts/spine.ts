import { choleskySolve, portable, variance } from "@cupel/numerics"
import { factorise } from "../matrices.ts"
import type { Series } from "./sightings.ts"
import { fitWarp, hyperbola, type Warp } from "./warp.ts"

/**
 * How one coordinate x depends on the spine t, the first coordinate:
 * `x = shift + lean × t + bow × hyperbola(t) + z × scale × exp(flare × swell(t))`.
 *
 * The bow follows a curved ridge. The flare follows a funnel, such as that of logistic weights, which are all
 * looser when they are all larger.
 */
export interface Rib {
  readonly shift: number
  readonly lean: number
  readonly bow: number
  readonly scale: number
  readonly flare: number
}

export const PLAIN_RIB: Rib = { shift: 0, lean: 0, bow: 0, scale: 1, flare: 0 }

/** t, levelling off beyond the range that a warm-up sees. */
export const swell = (t: number): number => t / Math.sqrt(1 + (t * t) / 6)

export const ribCentre = ({ shift, lean, bow }: Rib, t: number, bent: number): number =>
  shift + lean * t + bow * bent

export const hyperbolaSlope = (t: number): number => t / hyperbola(t)

export const swellSlope = (t: number): number => {
  const damping = 1 / (1 + (t * t) / 6)
  return damping * Math.sqrt(damping)
}

/** The spine's draws, with the functions of them that every rib needs. */
export interface SpineDraws {
  readonly values: Float64Array
  readonly bents: Float64Array
  readonly swells: Float64Array
  /** The slopes of those two. */
  readonly bowings: Float64Array
  readonly swellings: Float64Array
}

export const spineDraws = (values: Float64Array): SpineDraws => ({
  values,
  bents: values.map(hyperbola),
  swells: values.map(swell),
  bowings: values.map(hyperbolaSlope),
  swellings: values.map(swellSlope),
})

/** A rib while it is being fitted: its squared width at each draw, and what its centre leaves of each. */
interface Draft {
  rib: Rib
  readonly variances: Float64Array
  readonly residuals: Float64Array
}

// Each pass over the draws below is a small function of its own, which an engine compiles soon and once.

/** Adds a regression's normal equations: the lower triangle of `gram`, and `moments`. */
const addNormalEquations = (
  { variances }: Draft,
  spine: SpineDraws,
  { values, slopes }: Series,
  gram: Float64Array,
  moments: Float64Array,
): void => {
  for (let s = 0; s < values.length; s++) {
    const t = spine.values[s]!
    const bent = spine.bents[s]!
    const precision = 1 / variances[s]!
    const mode = precision * values[s]! + slopes[s]!
    moments[0]! += mode
    moments[1]! += mode * t
    moments[2]! += mode * bent
    gram[0]! += precision
    gram[3]! += precision * t
    gram[4]! += precision * t * t
    gram[6]! += precision * bent
    gram[7]! += precision * bent * t
    gram[8]! += precision * bent * bent * 1.001
  }
}

const setResiduals = ({ rib, residuals }: Draft, spine: SpineDraws, values: Float64Array): void => {
  for (let s = 0; s < values.length; s++)
    residuals[s] = values[s]! - ribCentre(rib, spine.values[s]!, spine.bents[s]!)
}

const setVariances = ({ rib, variances }: Draft, swells: Float64Array): void => {
  for (let s = 0; s < swells.length; s++)
    variances[s] = rib.scale * rib.scale * portable.exp(2 * rib.flare * swells[s]!)
}

/** The total of x² × variance, or of x² / variance, and the mean and variance of the swell under those weights. */
const weighSwells = (x: Float64Array, variances: Float64Array, over: boolean, swells: Float64Array) => {
  let total = 0
  let first = 0
  let second = 0
  for (let s = 0; s < swells.length; s++) {
    const weight = x[s]! * x[s]! * (over ? 1 / variances[s]! : variances[s]!)
    total += weight
    first += weight * swells[s]!
    second += weight * swells[s]! * swells[s]!
  }
  const mean = first / total
  return { total, mean, variance: second / total - mean * mean }
}

/** Regresses a coordinate on the spine, after a Newton step has taken each draw to the conditional mode. */
const recentre = (draft: Draft, spine: SpineDraws, series: Series): Draft => {
  const gram = new Float64Array(9)
  const moments = new Float64Array(3)
  addNormalEquations(draft, spine, series, gram, moments)
  const fit = choleskySolve(factorise(gram, 3), moments)
  draft.rib = { ...draft.rib, shift: fit[0]!, lean: fit[1]!, bow: fit[2]! }
  setResiduals(draft, spine, series.values)
  return draft
}

/** A Newton step to the flare and scale at which z and its slope are alike in size, as in a standard normal. */
const resize = (draft: Draft, { swells }: SpineDraws, { slopes }: Series): Draft => {
  const { rib, variances, residuals } = draft
  const a = weighSwells(residuals, variances, true, swells)
  const b = weighSwells(slopes, variances, false, swells)
  const step = (a.mean - b.mean) / (2 * (a.variance + b.variance) + 0.2)
  const scale =
    rib.scale * Math.sqrt(Math.sqrt(a.total / b.total)) * portable.exp((-step * (a.mean + b.mean)) / 2)
  draft.rib = { ...rib, flare: rib.flare + step, scale }
  setVariances(draft, swells)
  return draft
}

/** A rib of unit width through a coordinate's draws. */
export const draftRib = (spine: SpineDraws, series: Series): Draft => {
  const { length } = spine.values
  return recentre(
    { rib: PLAIN_RIB, variances: new Float64Array(length).fill(1), residuals: new Float64Array(length) },
    spine,
    series,
  )
}

export interface Spine {
  readonly warp: Warp
  /** One for each coordinate after the first. */
  readonly ribs: ReadonlyArray<Rib>
}

/** var(z) × var(slope) − 1, which is 0 for a normal distribution and above 0 for any other. */
export const misfitOf = ({ values, slopes }: Series): number => variance(values) * variance(slopes) - 1

/** Turns a fitted rib's residuals and slopes into those of its z, and adds what it gives to the slopes `along` the spine. */
const unbend = (
  { rib, variances, residuals }: Draft,
  { bowings, swellings }: SpineDraws,
  slopes: Float64Array,
  along: Float64Array,
): void => {
  for (let s = 0; s < slopes.length; s++) {
    const width = Math.sqrt(variances[s]!)
    along[s]! +=
      slopes[s]! * (rib.lean + rib.bow * bowings[s]!) +
      rib.flare * swellings[s]! * (1 + slopes[s]! * residuals[s]!)
    residuals[s]! /= width
    slopes[s]! *= width
  }
}

/** Fits a spine to series, of which the first is t, with mean 0 and variance 1. Gives the misfit that is left. */
export const fitSpine = ([first, ...others]: ReadonlyArray<Series>): { spine: Spine; misfit: number } => {
  const spine = spineDraws(first!.values)
  const along = first!.slopes.slice()
  let misfit = 0
  const ribs = others.map((series) => {
    const rough = resize(draftRib(spine, series), spine, series)
    const draft = resize(recentre(rough, spine, series), spine, series)
    const slopes = series.slopes.slice()
    unbend(draft, spine, slopes, along)
    misfit += misfitOf({ values: draft.residuals, slopes })
    return draft.rib
  })
  return {
    spine: { ribs, warp: fitWarp({ values: spine.values, slopes: along }) },
    misfit: misfit + misfitOf({ values: spine.values, slopes: along }),
  }
}
