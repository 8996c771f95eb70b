import type { MeasureInfo } from "@cupel/schema"
import { having } from "./targets.ts"

/** How far a value is from the best: lower is better. */
export const shortfall = ({ better }: MeasureInfo, value: number): number =>
  better === "lower" ? value : better === "higher" ? -value : Math.abs(value - better)

/** A score, and the subjects it is judged on in ascending order of it. */
export interface Entrant {
  readonly values: Float64Array
  readonly subjects: Int32Array
}

/**
 * Each pair of entrants, with the subjects that both apply to in each one's own order. Those are the
 * entrant's own array where the other leaves none of them out.
 */
export function* pairsOf(entrants: ReadonlyArray<Entrant>) {
  for (const [a, first] of entrants.entries()) {
    for (const [b, second] of entrants.entries()) {
      if (b <= a) continue
      yield { a, b, inA: having(first.subjects, second.values), inB: having(second.subjects, first.values) }
    }
  }
}

/** Points from head-to-head comparisons, in each of several rounds: 1 for a win and ½ for a tie. */
export class League {
  readonly points: ReadonlyArray<Float64Array>
  readonly measure: MeasureInfo

  constructor(measure: MeasureInfo, entrants: number, rounds: number) {
    this.measure = measure
    this.points = Array.from({ length: entrants }, () => new Float64Array(rounds))
  }

  /** Where either value is undefined, the round is a tie. */
  play(a: number, b: number, valuesA: ArrayLike<number>, valuesB: ArrayLike<number>): void {
    const [pointsA, pointsB] = [this.points[a]!, this.points[b]!]
    for (let round = 0; round < pointsA.length; round++) {
      const lead = shortfall(this.measure, valuesB[round]!) - shortfall(this.measure, valuesA[round]!)
      const won = (1 + +(lead > 0) - +(lead < 0)) / 2
      pointsA[round]! += won
      pointsB[round]! += 1 - won
    }
  }

  /** The share of rounds that each entrant tops. Those who tie for a round split it. */
  sharesTopped(): Array<number> {
    const { points } = this
    const shares = points.map(() => 0)
    for (let round = 0, rounds = points[0]?.length ?? 0; round < rounds; round++) {
      let most = -1
      let leaders = 0
      for (const own of points) most = Math.max(most, own[round]!)
      for (const own of points) leaders += +(own[round] === most)
      for (let i = 0; i < points.length; i++)
        if (points[i]![round] === most) shares[i]! += 1 / leaders / rounds
    }
    return shares
  }

  /** The entrants by their points in the first round, and then by their own values. */
  standings(values: ReadonlyArray<number>): Array<number> {
    const own = (entrant: number) => shortfall(this.measure, values[entrant]!)
    return [...values.keys()].sort((a, b) => this.points[b]![0]! - this.points[a]![0]! || own(a) - own(b))
  }
}
