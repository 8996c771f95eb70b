import { expit, logGamma, logit, portable, sum } from "@cupel/numerics"
import { type Counts, classShares, pooled } from "./counts.ts"
import { featureCount, levelStarts } from "./features.ts"
import type { Model } from "./model.ts"

/** The chapter's q. */
export const CLASSIC_EXPECTED = 20

/** ln Γ, remembered at whole numbers: a genome asks for the same few values millions of times. */
const tabulatedLogGamma = (largest: number): ((x: number) => number) => {
  const table = new Float64Array(Math.min(Math.ceil(largest), 1 << 22) + 1)
  return (x) => {
    const whole = x | 0
    if (whole !== x || whole >= table.length) return logGamma(x)
    if (whole > 2 && table[whole] === 0) table[whole] = logGamma(x)
    return table[whole]!
  }
}

const closedForm = (given: Counts, priorLogOdds: number, expected: number): Model => {
  const counts = pooled(given)
  const { features, classes, cells } = counts
  const starts = levelStarts(features)
  const subjects = sum(counts.sizes)
  const lnGamma = tabulatedLogGamma(subjects + 3)
  const weights = new Float64Array(starts.at(-1)! * (classes - 1))
  const frequencies = new Float32Array(starts.at(-1)!)
  const arcLogOdds = new Float32Array(featureCount(features))
  const inClass = new Float64Array(classes)
  for (let feature = 0; feature < arcLogOdds.length; feature++) {
    const from = starts[feature]!
    const to = starts[feature + 1]!
    const r = to - from
    let total = 0
    let logOdds = (classes - 1) * lnGamma(r)
    for (let c = 0; c < classes; c++) inClass[c] = 0
    for (let level = from; level < to; level++) {
      let atLevel = 0
      for (let c = 0; c < classes; c++) {
        const cell = cells[level * classes + c]!
        inClass[c]! += cell
        atLevel += cell
        logOdds += lnGamma(1 + cell)
      }
      logOdds -= lnGamma(1 + atLevel)
      total += atLevel
    }
    for (let c = 0; c < classes; c++) logOdds -= lnGamma(r + inClass[c]!)
    logOdds += lnGamma(r + total) + priorLogOdds
    arcLogOdds[feature] = logOdds
    const arc = expit(logOdds)
    for (let level = from; level < to; level++) {
      let atLevel = 0
      for (let c = 0; c < classes; c++) atLevel += cells[level * classes + c]!
      frequencies[level] = atLevel / Math.max(1, subjects)
      const shared = ((1 - arc) * (atLevel + 1)) / (total + r)
      const first = (arc * (cells[level * classes]! + 1)) / (inClass[0]! + r) + shared
      for (let c = 1; c < classes; c++) {
        const own = (arc * (cells[level * classes + c]! + 1)) / (inClass[c]! + r) + shared
        weights[level * (classes - 1) + c - 1] = portable.log(own / first)
      }
    }
  }
  const shares = classShares(counts)
  const intercepts = shares.slice(1).map((share) => portable.log(share / shares[0]!))
  return { features, shares, intercepts, weights, frequencies, arcLogOdds, expected }
}

/**
 * The exact average over all naive Bayes structures. For a feature with r levels and counts Nⱼₖ in c classes:
 *
 *     arc    = c lnΓ(r) − Σⱼ lnΓ(r + Nⱼ) + Σⱼₖ lnΓ(1 + Nⱼₖ)
 *     no arc = lnΓ(r) − lnΓ(r + N) + Σₖ lnΓ(1 + Nₖ)
 *     w      = expit(arc − no arc + logit p), with p = min(½, q / features)
 *     P(k|j) = w (Nⱼₖ + 1)/(Nⱼ + r) + (1 − w)(Nₖ + 1)/(N + r)
 *
 * It takes every feature as separate evidence, so it is overconfident where features are linked.
 *
 * @see "Prediction of clinical outcomes from genome-wide data", chapter 17 of Sinoquet and Mourad (2014).
 */
export const classicModel = (counts: Counts, expected = CLASSIC_EXPECTED): Model =>
  closedForm(counts, logit(Math.min(0.5, expected / featureCount(counts.features))), expected)

/** Plain naive Bayes: every feature has an arc. */
export const naiveBayesModel = (counts: Counts): Model =>
  closedForm(counts, Infinity, featureCount(counts.features))
