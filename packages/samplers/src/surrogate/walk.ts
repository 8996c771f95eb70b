import type { Rng } from "@cupel/numerics"
import { portable } from "@cupel/numerics"
import type { Target } from "@cupel/plugin"
import { type Coordinate, logRealPrior } from "../priors.ts"
import type { Expansion } from "./expansion.ts"

/** How a walk proposes its moves. None of it depends on the position. */
export interface Proposals {
  /** Places in the position, each repeated in proportion to how often it is to be moved. 1,024 long. */
  readonly picks: Int32Array
  /** The same for the simplex alone, from which a weight's partner is drawn. */
  readonly partners: Int32Array
  /** For each weight: its share of `picks` over its share of `partners`. */
  readonly leanings: Float64Array
  /** For each parameter: the step in its logit, its log or itself. */
  readonly steps: Float64Array
  /** For each pair of places: the most weight that one move shifts between them. */
  readonly reaches: Float64Array
}

export const PICKS = 1024

/** Whether to take a move with these log odds, mostly settled by bounds on the exponential. */
const accepts = (logOdds: number, u: number): boolean =>
  u < 1 + logOdds || (u * (1 - logOdds * (1 - logOdds / 2)) < 1 && u < portable.exp(logOdds))

/**
 * Metropolis moves on the prior times the surrogate. A move is priced in constant time from the surrogate's
 * gradient, which is brought up to date only when the move is taken.
 */
export class Walk {
  readonly position: Float64Array
  /** The gradient of the surrogate's quadratic part at the position. */
  readonly slope: Float64Array
  /** For each parameter, how many moves were tried and taken. */
  readonly tried: Int32Array
  readonly taken: Int32Array

  private readonly coordinates: ReadonlyArray<Coordinate>
  /** For each parameter, the ones that are constrained to lie above it. */
  private readonly below: ReadonlyArray<Coordinate["above"]>
  private readonly size: number
  /** The number of columns of a selectable simplex, or 0. */
  private readonly columns: number
  private included = 0

  constructor(target: Target, coordinates: ReadonlyArray<Coordinate>) {
    this.size = target.size
    this.position = new Float64Array(this.size)
    this.slope = new Float64Array(this.size)
    this.tried = new Int32Array(coordinates.length)
    this.taken = new Int32Array(coordinates.length)
    this.coordinates = coordinates
    this.below = coordinates.map(({ index }) =>
      coordinates.flatMap((other) =>
        other.above
          .filter((parent) => parent.index === index)
          .map(({ complement }) => ({ index: other.index, complement })),
      ),
    )
    this.columns = target.simplex?.selectable ? target.simplex.columns : 0
  }

  /** Makes `moves` moves, each chosen at random, so that the whole batch is reversible. */
  run(expansion: Expansion, proposals: Proposals, moves: number, rng: Rng): void {
    const { position, size } = this
    const { curvature } = expansion
    const { picks, partners, leanings, steps, reaches } = proposals
    const firstWeight = this.coordinates.length
    this.included = 0
    for (let i = firstWeight; i < size; i++) if (position[i]! > 0) this.included++
    for (let move = 0; move < moves; move++) {
      const bits = rng.bits()
      const i = picks[bits & (PICKS - 1)]!
      if (i < firstWeight) {
        // Steps that are never small mix faster than normal ones (Yang and Rodríguez 2013).
        const step = steps[i]! * (0.5 + rng.uniform())
        this.moveParameter(expansion, this.coordinates[i]!, bits < 0 ? -step : step, rng.uniform())
        continue
      }
      const j = partners[(bits >>> 10) & (PICKS - 1)]!
      if (i === j || position[j] === 0) continue
      const reach = reaches[i * size + j]!
      if (this.columns === 0 || bits >= 0) this.shift(curvature, i, j, reach, rng)
      else if (bits & (3 << 20)) this.jump(curvature, i, j, reach, rng)
      else this.swap(curvature, i, j, leanings[j]! / leanings[i]!, rng)
    }
    // Rounding would otherwise leave a lone term's weight at a slightly different 1 in each chain.
    let total = 0
    for (let i = firstWeight; i < size; i++) total += position[i]!
    for (let i = firstWeight; i < size; i++) position[i]! /= total
  }

  /** The change in the surrogate if `amount` of weight went from j to i. */
  private gain(curvature: Float64Array, i: number, j: number, amount: number): number {
    const { size, slope } = this
    const bend = curvature[i * size + i]! + curvature[j * size + j]! - 2 * curvature[i * size + j]!
    return amount * (slope[i]! - slope[j]! + (amount * bend) / 2)
  }

  private transfer(curvature: Float64Array, i: number, j: number, amount: number): void {
    const { size, slope, position } = this
    position[i]! += amount
    position[j]! -= amount
    for (let k = 0, a = i * size, b = j * size; k < size; k++, a++, b++) {
      slope[k]! += amount * (curvature[a]! - curvature[b]!)
    }
  }

  /** Shifts weight between two terms that are in, bouncing off 0 for either. */
  private shift(curvature: Float64Array, i: number, j: number, reach: number, rng: Rng): void {
    const own = this.position[i]!
    const other = this.position[j]!
    if (own === 0) return
    let amount = (2 * rng.uniform() - 1) * Math.min(reach, own + other)
    if (amount < -own) amount = -2 * own - amount
    else if (amount > other) amount = 2 * other - amount
    if (amount > -own && amount < other && accepts(this.gain(curvature, i, j, amount), rng.uniform())) {
      this.transfer(curvature, i, j, amount)
    }
  }

  /** The other term of the same column. */
  private twin(i: number): number {
    return i + this.columns < this.size ? i + this.columns : i - this.columns
  }

  /**
   * Adds term i with weight taken from j, or drops it and gives j its weight. Going from k terms to k + 1
   * multiplies the Dirichlet density by k, and the new weight is uniform over `room`.
   *
   * @see Green (1995).
   */
  private jump(curvature: Float64Array, i: number, j: number, reach: number, rng: Rng): void {
    const own = this.position[i]!
    const room = Math.min(reach, own + this.position[j]!)
    if (this.position[this.twin(i)]! > 0 || own >= room) return
    const amount = own > 0 ? -own : room * rng.uniform()
    const odds = own > 0 ? 1 / ((this.included - 1) * room) : this.included * room
    if (!accepts(this.gain(curvature, i, j, amount), rng.uniform() / odds)) return
    this.transfer(curvature, i, j, amount)
    this.included += own > 0 ? -1 : 1
  }

  /** Puts term i in j's place, which flips the column when they are twins. `odds` are those of the way back. */
  private swap(curvature: Float64Array, i: number, j: number, odds: number, rng: Rng): void {
    const twin = this.twin(i)
    const amount = this.position[j]!
    if (this.position[i]! > 0 || (twin !== j && this.position[twin]! > 0)) return
    if (accepts(this.gain(curvature, i, j, amount), rng.uniform() / odds))
      this.transfer(curvature, i, j, amount)
  }

  private moveParameter(expansion: Expansion, coordinate: Coordinate, step: number, u: number): void {
    const { position, slope, size } = this
    const { index: i, kind } = coordinate
    const { curvature } = expansion
    const x = position[i]!
    let next: number
    let logOdds: number
    this.tried[i]!++
    if (kind === "beta") {
      const raised = x * portable.exp(step)
      const total = raised + (1 - x)
      const hits = coordinate.a + expansion.hits[i]!
      next = raised / total
      if (!this.permits(coordinate, next)) return
      logOdds = hits * step - (hits + coordinate.b + expansion.misses[i]!) * portable.log(total)
    } else {
      const y = kind === "logNormal" ? portable.log(x) : x
      next = kind === "logNormal" ? portable.exp(y + step) : y + step
      logOdds = logRealPrior(coordinate, y + step) - logRealPrior(coordinate, y)
    }
    const change = next - x
    if (!accepts(logOdds + change * (slope[i]! + (change * curvature[i * size + i]!) / 2), u)) return
    this.taken[i]!++
    position[i] = next
    for (let k = 0, at = i * size; k < size; k++, at++) slope[k]! += change * curvature[at]!
  }

  private permits({ index, low, high, above }: Coordinate, value: number): boolean {
    const { position } = this
    for (const parent of above) {
      if (value <= (parent.complement ? 1 - position[parent.index]! : position[parent.index]!)) return false
    }
    for (const child of this.below[index]!) {
      if (position[child.index]! <= (child.complement ? 1 - value : value)) return false
    }
    return value > low && value < high
  }
}
