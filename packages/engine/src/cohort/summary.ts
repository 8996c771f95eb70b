import { SCORE_MARGIN } from "@cupel/combiners"
import { anyPositive, type Cohort, type CohortSummary, UNVERIFIED } from "@cupel/schema"

const count = (values: ArrayLike<number>, holds: (value: number) => boolean): number => {
  let total = 0
  for (let j = 0; j < values.length; j++) if (holds(values[j]!)) total++
  return total
}

export const summariseCohort = (cohort: Cohort, flow: CohortSummary["flow"]): CohortSummary => {
  const calls = anyPositive(cohort.tests, cohort.size)
  return {
    flow,
    subjects: cohort.size,
    tested: count(calls, (call) => call >= 0),
    positive: count(calls, (call) => call === 1),
    verified: count(cohort.verified?.status ?? [], (status) => status !== UNVERIFIED),
    subtypes: cohort.subtypes,
    scores: cohort.scores.map(({ name, predicts, values }) => ({
      name,
      predicts,
      missing: count(values, Number.isNaN),
      clipped: count(values, (score) => score < SCORE_MARGIN || score > 1 - SCORE_MARGIN),
    })),
    covariates: cohort.covariates.map(({ name, values }) => ({ name, missing: count(values, Number.isNaN) })),
  }
}
