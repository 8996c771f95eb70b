import { clamp, logit, sum } from "@cupel/numerics"
import type { Draft } from "./average.ts"
import { calibrate } from "./calibration.ts"
import { type Counts, classShares, levelTotals } from "./counts.ts"
import { levelStarts, selectFeatures, selectLevels } from "./features.ts"
import { importance, type Model } from "./model.ts"
import type { Tally } from "./tally.ts"

/** The faintest features are dropped, up to this share of the squared weights. */
const NEGLIGIBLE = 1e-4

const carryingWeight = (model: Pick<Model, "features" | "weights" | "frequencies">): Int32Array => {
  const weights = importance(model).map((weight) => weight * weight)
  let allowance = NEGLIGIBLE * sum(weights)
  const least = weights.toSorted().find((weight) => {
    allowance -= weight
    return allowance < 0
  })
  return Int32Array.from(weights.keys()).filter((feature) => weights[feature]! >= (least ?? Infinity))
}

/** Recalibrates a draft. `features` gives the places, in the shortlist's `counts`, of the features that it keeps. */
export const finish = (
  counts: Counts,
  draft: Draft,
  tally: Tally,
): { readonly model: Model; readonly features: Int32Array } => {
  const shares = classShares(counts)
  const [first, ...rest] = calibrate(tally, shares)
  const rows = rest.map((row) => row.map((x, k) => x - first![k]!))
  const scores = first!.length - 1
  const subjects = sum(counts.sizes)
  const frequencies = Float32Array.from(levelTotals(counts), (total) => total / subjects)
  const weights = new Float64Array(frequencies.length * rows.length)
  for (let level = 0; level < frequencies.length; level++)
    for (const [c, row] of rows.entries())
      for (let s = 0; s < scores; s++)
        weights[level * rows.length + c]! += row[s + 1]! * draft.weights[level * scores + s]!
  const features = carryingWeight({ features: counts.features, weights, frequencies })
  const starts = levelStarts(counts.features)
  const model = {
    features: selectFeatures(counts.features, features),
    shares,
    intercepts: Float64Array.from(rows, (row) => row[0]!),
    weights: selectLevels(weights, rows.length, starts, features),
    frequencies: selectLevels(frequencies, 1, starts, features),
    arcLogOdds: Float32Array.from(features, (feature) =>
      logit(clamp(draft.arcs[feature]!, 1e-12, 1 - 1e-12)),
    ),
    expected: sum(draft.arcs),
  }
  return { model, features }
}
