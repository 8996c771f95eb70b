import { fitLogOddsRatio } from "@cupel/metrics"
import { portable } from "@cupel/numerics"
import type { Assessment } from "@cupel/schema"
import type { Bench } from "./group.ts"
import { intervalOf, UNDEFINED } from "./interval.ts"
import { everyone, having, inOrderOf, nameOf, sampleOf, statusesOf, type Target } from "./targets.ts"

const NO_FIT = "It needs a covariate that varies, and that overlaps between affected and unaffected subjects."

/** The odds ratio of the status for one unit more of each covariate, with no other covariate held fixed. */
export const oddsRatios = (
  { cohort, imputation, bootstrap }: Bench,
  target: Target,
): Assessment["oddsRatios"] => {
  const members = everyone(cohort.size)
  const statuses = statusesOf(cohort, imputation, target, members)
  return cohort.covariates.map(({ name, values }) => {
    const subjects = inOrderOf(values, having(members, values))
    const place = { covariate: name, target: nameOf(target), n: subjects.length }
    const sample = subjects.length > 0 ? sampleOf(cohort, values, subjects, statuses) : undefined
    const fit = sample && fitLogOddsRatio(sample.tally)
    if (!fit || Number.isNaN(fit.estimate)) return { ...place, ...UNDEFINED, note: NO_FIT }
    const influence = () => fit.influence
    const sums = bootstrap.sum(sample, { losses: new Map([[influence, fit.influence]]), thresholds: [] })
    const { lower, upper } = intervalOf(0, sums.mean(influence))
    const after = (step: number) => portable.exp(fit.estimate + sample.stretch * step)
    return { ...place, estimate: after(0), lower: after(lower), upper: after(upper) }
  })
}
