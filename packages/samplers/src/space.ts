import { logit, portable } from "@cupel/numerics"
import type { Target } from "@cupel/plugin"
import { type Coordinate, coordinatesOf, logRealPrior, logRealPriorSlope } from "./priors.ts"

const parentsFirst = (coordinates: ReadonlyArray<Coordinate>): Array<Coordinate> => {
  const ordered = new Set<Coordinate>()
  const visit = (coordinate: Coordinate): void => {
    if (ordered.has(coordinate)) return
    for (const { index } of coordinate.above) visit(coordinates[index]!)
    ordered.add(coordinate)
  }
  coordinates.forEach(visit)
  return [...ordered]
}

/**
 * The posterior over all of ℝⁿ. A probability is the logistic of its coordinate, stretched over the room that
 * its constraints leave. A simplex is a set of unit exponentials divided by their sum, which is Dirichlet(1).
 */
export class Space {
  readonly target: Target
  readonly size: number
  readonly coordinates: ReadonlyArray<Coordinate>
  /** The position of the last point placed, and its approximate log likelihood if its density was taken. */
  readonly position: Float64Array
  logLikelihood = 0

  private readonly ordered: ReadonlyArray<Coordinate>
  /** For each probability: 1 − x to full precision, the logistic and its complement, and the room it had. */
  private readonly gaps: Float64Array
  private readonly rises: Float64Array
  private readonly falls: Float64Array
  private readonly spans: Float64Array
  /** For each probability: which of `above` set its lower end, or −1. */
  private readonly binding: Int32Array
  private readonly slopes: Float64Array

  constructor(target: Target) {
    this.target = target
    this.size = target.size
    this.coordinates = coordinatesOf(target.parameters)
    this.ordered = parentsFirst(this.coordinates)
    this.position = new Float64Array(this.size)
    this.gaps = new Float64Array(this.size)
    this.rises = new Float64Array(this.size)
    this.falls = new Float64Array(this.size)
    this.spans = new Float64Array(this.size)
    this.binding = new Int32Array(this.size)
    this.slopes = new Float64Array(this.size)
  }

  /** A point in the middle of the prior. */
  middle(): Float64Array {
    const point = new Float64Array(this.size)
    for (const { index, kind, a, b } of this.coordinates)
      point[index] = kind === "beta" ? logit(a / (a + b)) : a
    return point
  }

  /** Sets {@link Space.position} from a point, and returns the point's log prior density. */
  place(point: Float64Array): number {
    const { position, ordered, rises } = this
    let logPrior = 0
    for (let c = 0; c < ordered.length; c++) {
      const coordinate = ordered[c]!
      const y = point[coordinate.index]!
      if (coordinate.kind === "beta") {
        logPrior += this.placeProbability(coordinate, y)
      } else {
        position[coordinate.index] = coordinate.kind === "logNormal" ? portable.exp(y) : y
        logPrior += logRealPrior(coordinate, y)
      }
    }
    let total = 0
    for (let i = ordered.length; i < this.size; i++) {
      rises[i] = portable.exp(point[i]!)
      total += rises[i]!
      logPrior += point[i]!
    }
    for (let i = ordered.length; i < this.size; i++) position[i] = rises[i]! / total
    return logPrior - total
  }

  /** The approximate log posterior density. Sets `gradient`. */
  logDensity(point: Float64Array, gradient: Float64Array): number {
    const { position, ordered, slopes, rises, falls, spans, gaps } = this
    const logPrior = this.place(point)
    if (!Number.isFinite(logPrior)) return -Infinity
    this.logLikelihood = this.target.approximate(position, slopes)
    let average = 0
    for (let i = ordered.length; i < this.size; i++) average += position[i]! * slopes[i]!
    for (let i = ordered.length; i < this.size; i++) {
      gradient[i] = position[i]! * (slopes[i]! - average) + 1 - rises[i]!
    }
    for (let c = ordered.length - 1; c >= 0; c--) {
      const coordinate = ordered[c]!
      const { index: i, kind } = coordinate
      if (kind !== "beta") {
        gradient[i] =
          slopes[i]! * (kind === "logNormal" ? position[i]! : 1) + logRealPriorSlope(coordinate, point[i]!)
        continue
      }
      const slope = slopes[i]! + (coordinate.a - 1) / position[i]! - (coordinate.b - 1) / gaps[i]!
      gradient[i] = slope * spans[i]! * rises[i]! * falls[i]! + falls[i]! - rises[i]!
      if (this.binding[i]! < 0) continue
      const parent = coordinate.above[this.binding[i]!]!
      slopes[parent.index]! += (parent.complement ? -1 : 1) * (slope * falls[i]! - 1 / spans[i]!)
    }
    return logPrior + this.logLikelihood
  }

  private placeProbability({ index: i, a, b, low, high, above }: Coordinate, y: number): number {
    const { position, gaps } = this
    let floor = low
    let headroom = 1 - low
    this.binding[i] = -1
    for (let p = 0; p < above.length; p++) {
      const { index, complement } = above[p]!
      const bound = complement ? gaps[index]! : position[index]!
      if (bound <= floor) continue
      floor = bound
      headroom = complement ? position[index]! : gaps[index]!
      this.binding[i] = p
    }
    const span = headroom - (1 - high)
    const against = portable.exp(-y)
    const rise = 1 / (1 + against)
    const fall = against * rise
    this.spans[i] = span
    this.rises[i] = rise
    this.falls[i] = fall
    position[i] = Math.min(floor + span * rise, 1 - Number.EPSILON)
    gaps[i] = 1 - high + span * fall
    return (
      (a - 1) * portable.log(position[i]!) +
      (b - 1) * portable.log(gaps[i]!) +
      portable.log(span * rise * fall)
    )
  }
}
