import { portable } from "@cupel/numerics"
import type { Normal } from "../laplace.ts"
import { centred, invert, multiply, times, transpose } from "../matrices.ts"
import type { Space } from "../space.ts"
import { type Shear, shear, shearSlopes } from "./shear.ts"
import { hyperbolaSlope, PLAIN_RIB, ribCentre, type Spine, swell, swellSlope } from "./spine.ts"
import type { Site } from "./trajectory.ts"
import { hyperbola, NO_WARP, steepness, unwarp, type Warp, warp, warpedSlope } from "./warp.ts"

/**
 * Coordinates z in which the posterior is close to standard normal. From z, the spine gives x; then
 * `v = centre + axes × x`; then the skewed coordinates of v are warped, and the others sheared along.
 */
export interface Chart {
  readonly spine: Spine
  readonly centre: Float64Array
  readonly axes: Float64Array
  readonly axesTransposed: Float64Array
  readonly axesInverse: Float64Array
  readonly warps: ReadonlyArray<{ readonly index: number; readonly shape: Warp }>
  readonly shears: ReadonlyArray<Shear>
}

/** The three forms in which a chart keeps its linear map. */
export const axesOf = (
  axes: Float64Array,
  size: number,
): Pick<Chart, "axes" | "axesTransposed" | "axesInverse"> => {
  const axesTransposed = transpose(axes, size)
  return {
    axes,
    axesTransposed,
    axesInverse: multiply(axesTransposed, invert(multiply(axes, axesTransposed, size), size), size),
  }
}

export const linearChart = ({ centre, factor }: Normal): Chart => ({
  spine: { warp: NO_WARP, ribs: new Array(centre.length - 1).fill(PLAIN_RIB) },
  centre,
  ...axesOf(factor, centre.length),
  warps: [],
  shears: [],
})

/** The z of a point. */
export const fold = (chart: Chart, point: Float64Array): Float64Array => {
  const v = shear(chart.shears, point.slice(), -1)
  for (const { index, shape } of chart.warps) v[index] = unwarp(shape, v[index]!)
  const x = times(chart.axesInverse, centred(v, chart.centre))
  const t = x[0]!
  return x.map((value, i) => {
    const rib = chart.spine.ribs[i - 1]
    if (!rib) return unwarp(chart.spine.warp, t)
    return (value - ribCentre(rib, t, hyperbola(t))) / (rib.scale * portable.exp(rib.flare * swell(t)))
  })
}

/** A posterior, seen through a chart. */
export class Charted {
  chart!: Chart
  /** The point of the last z that was unfolded. */
  readonly point: Float64Array
  /** The gradient by the point, at the last site visited. */
  readonly gradient: Float64Array

  private readonly space: Space
  private readonly x: Float64Array
  private readonly v: Float64Array
  private readonly widths: Float64Array
  private readonly slopes: Float64Array

  constructor(space: Space) {
    const vector = () => new Float64Array(space.size)
    this.space = space
    this.point = vector()
    this.x = vector()
    this.v = vector()
    this.widths = vector()
    this.gradient = vector()
    this.slopes = vector()
  }

  /** Sets {@link Charted.point}, and returns the log Jacobian up to a constant. */
  unfold(z: Float64Array): number {
    const { chart, x, v, widths, point } = this
    const { spine, centre, warps } = chart
    const t = warp(spine.warp, z[0]!)
    const bent = hyperbola(t)
    const swelling = swell(t)
    let flares = 0
    x[0] = t
    for (let i = 1; i < z.length; i++) {
      const rib = spine.ribs[i - 1]!
      widths[i] = rib.scale * portable.exp(rib.flare * swelling)
      x[i] = ribCentre(rib, t, bent) + z[i]! * widths[i]!
      flares += rib.flare
    }
    times(chart.axes, x, v)
    for (let i = 0; i < z.length; i++) {
      v[i]! += centre[i]!
      point[i] = v[i]!
    }
    let logJacobian = flares * swelling + portable.log(steepness(spine.warp, z[0]!))
    for (const { index, shape } of warps) {
      point[index] = warp(shape, v[index]!)
      logJacobian += portable.log(steepness(shape, v[index]!))
    }
    shear(chart.shears, point, 1)
    return logJacobian
  }

  /** Sets a site's density and gradient from its z. */
  visit(site: Site): void {
    const { chart, space, v, widths, gradient, slopes } = this
    const { z, gradient: out } = site
    site.logDensity = this.unfold(z) + space.logDensity(this.point, gradient)
    site.logLikelihood = space.logLikelihood
    slopes.set(gradient)
    shearSlopes(chart.shears, this.point, slopes)
    for (const { index, shape } of chart.warps) slopes[index] = warpedSlope(shape, v[index]!, slopes[index]!)
    times(chart.axesTransposed, slopes, out)
    const bowing = hyperbolaSlope(this.x[0]!)
    const swelling = swellSlope(this.x[0]!)
    let along = out[0]!
    for (let i = 1; i < z.length; i++) {
      const rib = chart.spine.ribs[i - 1]!
      along += out[i]! * (rib.lean + rib.bow * bowing)
      out[i]! *= widths[i]!
      along += rib.flare * swelling * (1 + out[i]! * z[i]!)
    }
    out[0] = warpedSlope(chart.spine.warp, z[0]!, along)
  }
}
