import { clamp, dot, normalCdf, normalQuantile, order, sum } from "@cupel/numerics"
import { auc } from "./discrimination.ts"
import { tally } from "./tally.ts"

type Numbers = ArrayLike<number>

/** An estimate with its 95% interval. The interval is NaN with fewer than two cases or two controls. */
export interface AucEstimate {
  readonly estimate: number
  readonly standardError: number
  readonly lower: number
  readonly upper: number
}

/**
 * The AUC, and each subject's centred placement among the other class, scaled so that the squares sum to
 * DeLong's variance. For clustered subjects, add the influences within each cluster before squaring.
 */
export const aucInfluence = (scores: Numbers, statuses: Numbers, weights?: Numbers) => {
  const levels = tally(scores, statuses, weights)
  const estimate = auc(levels)
  const [allCases, allControls] = [sum(levels.cases), sum(levels.controls)]
  const unbiased = (count: number) => (count > 1 ? Math.sqrt(count / (count - 1)) : Number.NaN)
  const caseScale = unbiased(sum(statuses)) / allCases
  const controlScale = unbiased(levels.size - sum(statuses)) / allControls
  const total = weights ? sum(weights) : levels.size
  const ascending = order(scores)
  const influence = new Float64Array(levels.size)
  for (let k = 0, i = 0, cases = 0, controls = 0; k < levels.scores.length; k++) {
    const ifCase = ((controls + levels.controls[k]! / 2) / allControls - estimate) * caseScale
    const ifControl = (1 - (cases + levels.cases[k]! / 2) / allCases - estimate) * controlScale
    for (const end = i + levels.counts[k]!; i < end; i++) {
      const j = ascending[i]!
      influence[j] = ((weights?.[j] ?? 1) / total) * (statuses[j]! * ifCase + (1 - statuses[j]!) * ifControl)
    }
    cases += levels.cases[k]!
    controls += levels.controls[k]!
  }
  return { estimate, influence }
}

const withInterval = (estimate: number, influence: Float64Array, least: number): AucEstimate => {
  const standardError = Math.sqrt(dot(influence, influence))
  const reach = normalQuantile(0.975) * standardError
  const [lower, upper] = [clamp(estimate - reach, least, 1), clamp(estimate + reach, least, 1)]
  return { estimate, standardError, lower, upper }
}

/**
 * The AUC with DeLong's interval. Weights are taken as sampling weights.
 *
 * @see DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44(3), 837-845.
 */
export const aucInterval = (scores: Numbers, statuses: Numbers, weights?: Numbers): AucEstimate => {
  const { estimate, influence } = aucInfluence(scores, statuses, weights)
  return withInterval(estimate, influence, 0)
}

/** The AUC of `scores` minus that of `versus` on the same subjects, with DeLong's two-sided paired test. */
export const aucDifference = (
  scores: Numbers,
  versus: Numbers,
  statuses: Numbers,
  weights?: Numbers,
): AucEstimate & { readonly z: number; readonly pValue: number } => {
  const [first, second] = [aucInfluence(scores, statuses, weights), aucInfluence(versus, statuses, weights)]
  const influence = first.influence.map((value, j) => value - second.influence[j]!)
  const difference = withInterval(first.estimate - second.estimate, influence, -1)
  const identical = difference.estimate === 0 && difference.standardError === 0
  const z = identical ? 0 : difference.estimate / difference.standardError
  return { ...difference, z, pValue: 2 * normalCdf(-Math.abs(z)) }
}
