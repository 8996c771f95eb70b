import { mean, quantileSorted, variance } from "@cupel/numerics"
import type { Series } from "./sightings.ts"

/** A change of variable that is `1 − skew` steep far to the left and `1 + skew` far to the right. */
export interface Warp {
  /** Applied before the bend. */
  readonly shift: number
  readonly stretch: number
  readonly skew: number
  /** Applied after it. */
  readonly scale: number
  readonly centre: number
}

/** How gradually a warp passes from one slope to the other. */
const KNEE = 1.5

export const hyperbola = (v: number): number => Math.sqrt(v * v + KNEE * KNEE)

export const NO_WARP: Warp = { shift: 0, stretch: 1, skew: 0, scale: 1, centre: 0 }

export const warp = ({ shift, stretch, skew, scale, centre }: Warp, v: number): number => {
  const u = shift + stretch * v
  return centre + scale * (u + skew * (hyperbola(u) - KNEE))
}

export const unwarp = ({ shift, stretch, skew, scale, centre }: Warp, y: number): number => {
  const t = (y - centre) / scale + skew * KNEE
  const rest = 1 - skew * skew
  return ((t - skew * Math.sqrt(t * t + rest * KNEE * KNEE)) / rest - shift) / stretch
}

/** dy/dv. */
export const steepness = ({ shift, stretch, skew, scale }: Warp, v: number): number => {
  const u = shift + stretch * v
  return scale * stretch * (1 + (skew * u) / hyperbola(u))
}

/** The slope by v of a log density, Jacobian included, given its slope by y. */
export const warpedSlope = (shape: Warp, v: number, slope: number): number => {
  const { shift, stretch, skew } = shape
  const u = shift + stretch * v
  const h = hyperbola(u)
  return slope * steepness(shape, v) + (stretch * skew * KNEE * KNEE) / (h * h * (h + skew * u))
}

/** Sets `out` to a series as it is before a warp. */
const unwarpSeries = (shape: Warp, { values, slopes }: Series, out: Series): void => {
  for (let s = 0; s < values.length; s++) {
    out.values[s] = unwarp(shape, values[s]!)
    out.slopes[s] = warpedSlope(shape, out.values[s]!, slopes[s]!)
  }
}

/** The warp from a standard normal. var(v) × var(slope) is 1 for a normal and more for any other shape. */
export const fitWarp = (series: Series): Warp => {
  const sorted = series.values.slice().sort()
  const scale = Math.sqrt(variance(sorted))
  const v = { values: sorted.slice(), slopes: sorted.slice() }
  let best = { misfit: Infinity, warp: NO_WARP }
  for (const skew of [-0.9, -0.75, -0.55, -0.3, 0, 0.3, 0.55, 0.75, 0.9]) {
    for (const p of [0.35, 0.65]) {
      const shape = { shift: 0, stretch: 1, skew, scale, centre: quantileSorted(sorted, p) }
      unwarpSeries(shape, series, v)
      const [ofValues, ofSlopes] = [variance(v.values), variance(v.slopes)]
      if (!(ofValues * ofSlopes < best.misfit)) continue
      best = {
        misfit: ofValues * ofSlopes,
        warp: { ...shape, shift: mean(v.values), stretch: Math.sqrt(Math.sqrt(ofValues / ofSlopes)) },
      }
    }
  }
  return best.warp
}
