import { deciles, decisionCurve, reliabilityCurve, thinnedRocCurve } from "@cupel/metrics"
import type { Resamples, Shares } from "@cupel/plugin"
import type { Curves } from "@cupel/schema"
import { stretched } from "./clusters.ts"
import { shareInterval } from "./interval.ts"
import type { Sample } from "./targets.ts"

const MOST_POINTS = 100

const THRESHOLDS = Array.from({ length: 99 }, (_, i) => (i + 1) / 100)

/** The share affected among the subjects of `from` who are not in `next`. */
const observedBetween = (from: Shares, next: Shares | undefined, observed: Float64Array): Float64Array => {
  for (let d = 0; d < observed.length; d++) {
    const cases = from.cases[d]! - (next ? next.cases[d]! : 0)
    observed[d] = cases / (cases + from.controls[d]! - (next ? next.controls[d]! : 0))
  }
  return observed
}

/** Keeps both ends, and each point that is a hundredth of the plot's width or height from the last kept. */
const thinned = (points: Curves["reliability"]): Curves["reliability"] => {
  if (points.length <= MOST_POINTS) return points
  let last = points[0]!
  return points.filter((point, i) => {
    const far = Math.max(point.score - last.score, point.observed - last.observed) >= 1 / MOST_POINTS
    if (far) last = point
    return far || i === 0 || i === points.length - 1
  })
}

/** `sums` must have been cut at the deciles. */
export const curvesOf = (sample: Sample, sums: Resamples): Omit<Curves, "score" | "stratum" | "target"> => {
  const { tally } = sample
  const bins = deciles(tally)
  const edges = bins.map((bin) => sums.atOrAbove(bin.lowestScore))
  const spare = sums.auc.slice()
  return {
    deciles: bins.map(({ observed, meanScore, n }, i) => ({
      ...shareInterval(
        observed,
        stretched(sample, observed, observedBetween(edges[i]!, edges[i + 1], spare)),
        n,
      ),
      meanScore,
      n,
    })),
    roc: thinnedRocCurve(tally, MOST_POINTS),
    reliability: thinned(reliabilityCurve(tally)),
    decisions: decisionCurve(THRESHOLDS, tally),
  }
}
