import { dot } from "@cupel/numerics"
import type { Link } from "@cupel/plugin"

/**
 * Stands in for a plugin's link while gradients are taken: the link is called at a few dozen knots that span
 * the subjects' Xw, and cubics through each four neighbours do the rest. So a slow link costs little, and
 * needs no derivative.
 */
export class LinkTable {
  private readonly link: Link
  /** Whether Xw lies in [0, 1]. Knots then crowd towards both ends, where such links bend most. */
  private readonly bounded: boolean
  private readonly knots: Float64Array
  private readonly heights: Float64Array
  private readonly adjoint: Float64Array
  /** For each row: its place among the knots, and the link's slope there. */
  private readonly places: Float64Array
  private readonly slopes: Float64Array

  constructor(link: Link, bounded: boolean, rows: number) {
    // The error of a cubic falls with the fourth power of the spacing, and adds up over the rows.
    const knots = Math.ceil((bounded ? 5 : 12) * Math.sqrt(Math.sqrt(Math.max(rows, 1000))))
    this.link = link
    this.bounded = bounded
    this.knots = new Float64Array(knots)
    this.heights = new Float64Array(knots)
    this.adjoint = new Float64Array(knots)
    this.places = new Float64Array(rows)
    this.slopes = new Float64Array(rows)
  }

  /** Replaces each row's Xw by the link's value. */
  apply(values: Float32Array, parameters: Float64Array): void {
    const { knots, heights, places, slopes, bounded } = this
    let least = Infinity
    let most = -Infinity
    for (let r = 0; r < values.length; r++) {
      const root = bounded ? Math.sqrt(Math.max(1e-12, values[r]!)) : 0
      const rest = bounded ? Math.sqrt(Math.max(1e-12, 1 - values[r]!)) : 0
      const place = bounded ? root - rest : values[r]!
      places[r] = place
      slopes[r] = bounded ? (root + rest) / (2 * root * rest) : 1
      if (place < least) least = place
      if (place > most) most = place
    }
    const spacing = Math.max(most - least, 1e-9) / (knots.length - 1)
    for (let k = 0; k < knots.length; k++) {
      const t = least + k * spacing
      knots[k] = bounded ? Math.min(1, Math.max(0, (1 + t * Math.sqrt(2 - t * t)) / 2)) : t
    }
    this.measure(parameters)
    for (let r = 0; r < values.length; r++) {
      const place = (places[r]! - least) / spacing
      const k = Math.min(knots.length - 4, Math.max(0, (place | 0) - 1))
      const t = place - k
      // Newton's forward differences.
      const first = heights[k + 1]! - heights[k]!
      const second = (heights[k + 2]! - heights[k + 1]! - first) / 2
      const third = (heights[k + 3]! - heights[k]! - 3 * (heights[k + 2]! - heights[k + 1]!)) / 6
      places[r] = place
      values[r] = heights[k]! + t * (first + (t - 1) * (second + (t - 2) * third))
      slopes[r]! *= (first + (2 * t - 1) * second + (t * (3 * t - 6) + 2) * third) / spacing
    }
  }

  /** Turns each row's derivative by the link's value into that by Xw, and gathers them on the knots. */
  pullBack(residuals: Float32Array): void {
    const { adjoint, places, slopes } = this
    adjoint.fill(0)
    for (let r = 0; r < residuals.length; r++) {
      const residual = residuals[r]!
      const k = Math.min(adjoint.length - 4, Math.max(0, (places[r]! | 0) - 1))
      const t = places[r]! - k
      const near = t * (t - 1) * residual
      const far = (t - 2) * (t - 3) * residual
      adjoint[k]! -= ((t - 1) * far) / 6
      adjoint[k + 1]! += (t * far) / 2
      adjoint[k + 2]! -= ((t - 3) * near) / 2
      adjoint[k + 3]! += ((t - 2) * near) / 6
      residuals[r] = residual * slopes[r]!
    }
  }

  /** After `pullBack`: a function of the link's parameters whose gradient is the log likelihood's. */
  weighed(parameters: Float64Array): number {
    this.measure(parameters)
    return dot(this.heights, this.adjoint)
  }

  private measure(parameters: Float64Array): void {
    for (let k = 0; k < this.knots.length; k++) this.heights[k] = this.link(this.knots[k]!, parameters)
  }
}
