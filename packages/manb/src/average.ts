import { clamp, portable, stream, sum } from "@cupel/numerics"
import { type Counts, levelTotals, pooled, without } from "./counts.ts"
import { featureCount, levelStarts } from "./features.ts"
import { heldOutFolds } from "./folds.ts"
import { averageOverArcs } from "./gibbs.ts"
import { linkageOf } from "./linkage.ts"
import { termMoments } from "./screen.ts"
import { type Shortlist, termBlocks } from "./shortlist.ts"
import { scoredClasses } from "./terms.ts"

const LEAST_SWEEPS = 150
const UPDATES = 1e6

export interface AverageOptions {
  readonly seed: number
  /** q. It is estimated when it is not given. */
  readonly expected?: number | undefined
}

/** The default model before its recalibration. There is one score for two classes, and otherwise one for each. */
export interface Draft {
  /** For each level, each score's weight. */
  readonly weights: Float64Array
  /** For each level, each score's weight in the model that never saw fold 0, then fold 1, and so on. */
  readonly foldWeights: Float64Array
  /** For each feature, the posterior probability of an arc. */
  readonly arcs: Float64Array
}

/**
 * The log of P(level | class) / P(level), given the excess of the class at that level. Half a subject is added to
 * both counts, which keeps a rare level from counting for much.
 */
const logRatio = (expected: number, excess: number): number =>
  portable.log((Math.max(0, expected + excess) + 0.5) / (expected + 0.5))

/**
 * Turns shifts in a class's share into naive Bayes weights. `shifts` are posterior means, so each is divided by
 * its arc's probability, and the log ratio is multiplied by it: the average is then over log ratios.
 * The shifts were fitted to add up, so the log's tangent is used wherever that is the more cautious.
 */
const levelWeights = (
  counts: Counts,
  totals: Float64Array,
  c: number,
  shifts: Float64Array,
  arcs: Float64Array,
) => {
  const starts = levelStarts(counts.features)
  const share = counts.sizes[c]! / sum(counts.sizes)
  const weights = new Float64Array(totals.length)
  for (const [feature, arc] of arcs.entries()) {
    for (let level = starts[feature]!; arc > 0 && level < starts[feature + 1]!; level++) {
      const excess = (totals[level]! * shifts[level]!) / arc
      const others = counts.classes === 2 ? logRatio(totals[level]! * (1 - share), -excess) : 0
      const exact = arc * (logRatio(totals[level]! * share, excess) - others)
      const linear = shifts[level]! / (share * (counts.classes === 2 ? 1 - share : 1))
      weights[level] = Math.abs(exact) < Math.abs(linear) ? exact : linear
    }
  }
  return weights
}

/** Averages over structures, given each block's {@link pairSums}: once without each held-out fold, and once with all. */
export const average = (
  list: Shortlist,
  pairs: ReadonlyArray<Float64Array>,
  options: AverageOptions,
): Draft => {
  const { counts, candidates } = list
  const terms = termBlocks(list).flat()
  const starts = levelStarts(counts.features)
  const everyone = pooled(counts)
  const last = heldOutFolds(counts.folds)
  const size = sum(everyone.sizes)
  const allTotals = levelTotals(everyone)
  const moments = terms.map((term) => termMoments(everyone, allTotals, starts[term.feature]!, term.values, 0))
  const means = Float64Array.from(moments, ({ total }) => total / Math.sqrt(size))
  const scales = Float64Array.from(moments, ({ spread }) => (spread > 0.5 ? 1 / Math.sqrt(spread) : 0))
  const linkage = linkageOf(list.blocks, pairs, means, scales)
  const family = Uint8Array.from(terms, (term) => term.family)
  const prior = options.expected === undefined ? undefined : Math.min(0.5, options.expected / list.screened)

  const fit = (training: Counts, totals: Float64Array, heldOut: number, c: number) => {
    const subjects = sum(training.sizes)
    const share = training.sizes[c]! / subjects
    const arcs = new Float64Array(featureCount(counts.features))
    const shifts = new Float64Array(totals.length)
    if (!(share > 0 && share < 1)) return { weights: shifts, arcs }
    // Every fold is given the whole cohort's correlations, which know nothing of the classes.
    const perZ = scales.map((scale) => scale * Math.sqrt((size / subjects) * share * (1 - share)))
    const z = perZ.map((unit, i) => {
      const { withClass, noise } = termMoments(
        training,
        totals,
        starts[terms[i]!.feature]!,
        terms[i]!.values,
        c,
      )
      return (withClass * unit) / noise
    })
    const allowed = Int32Array.from(terms.keys()).filter((i) => terms[i]!.chosenBy & (1 << heldOut))
    // The folds only have to settle the recalibration, but the model's own Monte Carlo error reaches every risk.
    const sweeps =
      heldOut === last
        ? Math.round(clamp(UPDATES / allowed.length, LEAST_SWEEPS, 20 * LEAST_SWEEPS))
        : LEAST_SWEEPS
    const rng = stream(options.seed, "manb arcs", heldOut, c)
    const averaged = averageOverArcs(
      linkage,
      { z, family, allowed, candidates, subjects, prior, sweeps },
      rng,
    )
    for (const i of allowed) {
      const { feature, values } = terms[i]!
      arcs[feature] = Math.max(arcs[feature]!, averaged.arcs[i]!)
      for (let k = 0; k < values.length; k++)
        shifts[starts[feature]! + k]! += averaged.effects[i]! * perZ[i]! * values[k]!
    }
    return { weights: levelWeights(training, totals, c, shifts, arcs), arcs }
  }

  const scored = scoredClasses(counts.classes)
  const weights = new Float64Array(allTotals.length * scored.length)
  const foldWeights = new Float64Array(weights.length * last)
  const arcs = new Float64Array(featureCount(counts.features))
  for (let heldOut = 0; heldOut <= last; heldOut++) {
    const training = heldOut === last ? everyone : without(everyone, counts, heldOut)
    const totals = levelTotals(training)
    for (const [s, c] of scored.entries()) {
      const found = fit(training, totals, heldOut, c)
      for (const [level, weight] of found.weights.entries()) {
        if (heldOut === last) weights[level * scored.length + s] = weight
        else foldWeights[(level * last + heldOut) * scored.length + s] = weight
      }
      if (heldOut === last)
        for (const [feature, arc] of found.arcs.entries()) arcs[feature] = Math.max(arcs[feature]!, arc)
    }
  }
  return { weights, foldWeights, arcs }
}
