import { choleskySolve, portable, variance } from "@cupel/numerics"
import { factorise } from "../matrices.ts"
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

/** The slopes of `hyperbola` and `swell`. */
export const spineSlopes = (t: number): readonly [number, number] => {
  const damping = 1 / (1 + (t * t) / 6)
  return [t / hyperbola(t), damping * Math.sqrt(damping)]
}

/** One coordinate's draws, and the log density's slopes along it. */
export interface Series {
  readonly values: Float64Array
  readonly slopes: Float64Array
}

/** The spine's draws, with the functions of them that every rib needs. */
export interface SpineDraws {
  readonly values: Float64Array
  readonly bents: Float64Array
  readonly swells: Float64Array
}

export const spineDraws = (values: Float64Array): SpineDraws => ({
  values,
  bents: values.map(hyperbola),
  swells: values.map(swell),
})

/** A rib while it is being fitted: its squared width at each draw, and what its centre leaves of each. */
interface Draft {
  rib: Rib
  readonly variances: Float64Array
  readonly residuals: Float64Array
}

/** Regresses a coordinate on the spine, after a Newton step has taken each draw to the conditional mode. */
const recentre = (draft: Draft, spine: SpineDraws, { values, slopes }: Series): Draft => {
  const gram = new Float64Array(9)
  const moments = new Float64Array(3)
  for (let s = 0; s < values.length; s++) {
    const t = spine.values[s]!
    const bent = spine.bents[s]!
    const precision = 1 / draft.variances[s]!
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
  const [shift, lean, bow] = choleskySolve(factorise(gram, 3), moments)
  draft.rib = { ...draft.rib, shift: shift!, lean: lean!, bow: bow! }
  for (let s = 0; s < values.length; s++)
    draft.residuals[s] = values[s]! - ribCentre(draft.rib, spine.values[s]!, spine.bents[s]!)
  return draft
}

/** A Newton step to the flare and scale at which z and its slope are alike in size, as in a standard normal. */
const resize = (draft: Draft, { swells }: SpineDraws, { slopes }: Series): Draft => {
  const { rib, variances, residuals } = draft
  const ofValues = new Float64Array(3)
  const ofSlopes = new Float64Array(3)
  for (let s = 0; s < swells.length; s++) {
    let value = (residuals[s]! * residuals[s]!) / variances[s]!
    let slope = slopes[s]! * slopes[s]! * variances[s]!
    for (let power = 0; power < 3; power++, value *= swells[s]!, slope *= swells[s]!) {
      ofValues[power]! += value
      ofSlopes[power]! += slope
    }
  }
  const [a, b] = [ofValues, ofSlopes].map(([total, first, second]) => ({
    total: total!,
    mean: first! / total!,
    square: second! / total!,
  }))
  const step =
    (a!.mean - b!.mean) / (2 * (a!.square - a!.mean * a!.mean + b!.square - b!.mean * b!.mean) + 0.2)
  const scale =
    rib.scale * Math.sqrt(Math.sqrt(a!.total / b!.total)) * portable.exp((-step * (a!.mean + b!.mean)) / 2)
  const flare = rib.flare + step
  draft.rib = { ...rib, flare, scale }
  for (let s = 0; s < swells.length; s++) variances[s] = scale * scale * portable.exp(2 * flare * swells[s]!)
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

/** Fits a spine to series, of which the first is t, with mean 0 and variance 1. Gives the misfit that is left. */
export const fitSpine = ([first, ...others]: ReadonlyArray<Series>): { spine: Spine; misfit: number } => {
  const spine = spineDraws(first!.values)
  const bowings = spine.values.map((t) => spineSlopes(t)[0])
  const swellings = spine.values.map((t) => spineSlopes(t)[1])
  const along = first!.slopes.slice()
  let misfit = 0
  const ribs = others.map((series) => {
    const rough = resize(draftRib(spine, series), spine, series)
    const { rib, variances, residuals } = resize(recentre(rough, spine, series), spine, series)
    const slopes = series.slopes.slice()
    for (let s = 0; s < slopes.length; s++) {
      const width = Math.sqrt(variances[s]!)
      along[s]! +=
        slopes[s]! * (rib.lean + rib.bow * bowings[s]!) +
        rib.flare * swellings[s]! * (1 + slopes[s]! * residuals[s]!)
      residuals[s]! /= width
      slopes[s]! *= width
    }
    misfit += misfitOf({ values: residuals, slopes })
    return rib
  })
  return {
    spine: { ribs, warp: fitWarp(spine.values, along) },
    misfit: misfit + misfitOf({ values: spine.values, slopes: along }),
  }
}
