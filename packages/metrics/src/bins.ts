import { chiSquaredTail, sum } from "@cupel/numerics"
import { bias, brier } from "./accuracy.ts"
import { ofRisks, type Tally } from "./tally.ts"

/** Subjects with neighbouring scores. */
export interface Bin {
  readonly lowestScore: number
  readonly highestScore: number
  readonly meanScore: number
  /** The share of the bin who are cases. */
  readonly observed: number
  /** The bin's share of the total weight. */
  readonly share: number
  readonly n: number
}

/** Pools runs of levels to which `binOf` gives one number. Bins with no weight are left out. */
const pool = (levels: Tally, binOf: (score: number, shareBelow: number) => number): Array<Bin> => {
  const { scores, cases, controls, counts } = levels
  const bins: Array<Bin> = []
  for (let k = 0, below = 0; k < scores.length; ) {
    const lowestScore = scores[k]!
    const bin = binOf(lowestScore, below)
    let [share, affected, scoreSum, n] = [0, 0, 0, 0]
    for (; k < scores.length && binOf(scores[k]!, below) === bin; k++) {
      const weight = cases[k]! + controls[k]!
      below += weight
      share += weight
      affected += cases[k]!
      scoreSum += weight * scores[k]!
      n += counts[k]!
    }
    const [meanScore, observed] = [scoreSum / share, affected / share]
    if (share > 0) bins.push({ lowestScore, highestScore: scores[k - 1]!, meanScore, observed, share, n })
  }
  return bins
}

/**
 * Calibration within deciles of the score. A bin runs up to and including its sample quantile, so tied
 * scores share a bin, and there may be fewer than ten.
 */
export const deciles = ofRisks((levels): ReadonlyArray<Bin> => {
  const scale = (10 * levels.size) / Math.max(1, levels.size - 1)
  return pool(levels, (_, below) => Math.max(1, Math.min(10, Math.ceil(below * scale - 1e-9))))
})

/** The mean square of the bins' biases about `centre`. */
const between = (bins: ReadonlyArray<Bin>, centre: number): number =>
  sum(bins.map((b) => b.share * (b.meanScore - b.observed - centre) * (b.meanScore - b.observed - centre)))

/** RMSE(D) of Iversen, Parmigiani and Chen (2007): the RMSE once each decile's own bias is removed. */
export const rmseDecile = ofRisks((levels) =>
  Math.sqrt(Math.max(0, brier(levels) - between(deciles(levels), 0))),
)

/**
 * The one-way analysis of variance of score − status by decile (Iversen, Parmigiani and Chen 2007, section
 * 3.3). The ratio `f` is near 1 for a score whose bias is the same in every decile.
 */
export const decileAnova = ofRisks((levels) => {
  const bins = deciles(levels)
  const [modelDegrees, residualDegrees] = [bins.length - 1, levels.size - bins.length]
  const meanSquare = (mean: number, degrees: number) =>
    degrees > 0 ? (levels.size * mean) / degrees : Number.NaN
  const modelMeanSquare = meanSquare(between(bins, bias(levels)), modelDegrees)
  const residualMeanSquare = meanSquare(brier(levels) - between(bins, 0), residualDegrees)
  const f = modelMeanSquare / residualMeanSquare
  return { modelMeanSquare, residualMeanSquare, modelDegrees, residualDegrees, f }
})

/**
 * The Hosmer-Lemeshow test over the fixed intervals [0, 0.1), [0.1, 0.2), …, [0.9, 1], not over deciles:
 * Σ n (observed − mean score)² / (mean score × (1 − mean score)). `degrees` is the usual two fewer than the
 * occupied intervals; the p-value is NaN when that leaves none. It assumes equal weights and 0/1 statuses.
 */
export const hosmerLemeshow = ofRisks((levels) => {
  const bins: ReadonlyArray<Bin> = pool(levels, (score) => Math.min(9, Math.floor(score * 10)))
  const terms = bins.map(({ share, observed, meanScore }) => {
    const gap = observed - meanScore
    return gap === 0 ? 0 : (levels.size * share * gap * gap) / Math.abs(meanScore * (1 - meanScore))
  })
  const statistic = sum(terms)
  const degrees = Math.max(0, bins.length - 2)
  return { statistic, degrees, pValue: degrees > 0 ? chiSquaredTail(statistic, degrees) : Number.NaN, bins }
})
