import { expit, stream } from "@cupel/numerics"
import { writeCsv } from "@cupel/tables"

const SUBJECTS = 3000
const SENSITIVITY = 0.6
const SPECIFICITY = 0.99

const STUDY = `# A simulated study. The test finds only about 60% of the affected.
title: Three risk scores, checked against a test that misses cases
data: cohort.csv
id: id
scores:
  - family_model      # built to predict the condition
  - test_trained      # built to predict the test's result
  - { column: checklist, range: [0, 20] }
tests:
  - result: result
    sensitivity: { correct: 120, of: 200 }
    specificity: { correct: 495, of: 500 }
strata: [clinic]
`

/** The demo's study file and cohort, and each subject's true status, which the study does not see. */
export const demoStudy = (): {
  readonly study: string
  readonly cohort: string
  readonly truth: Float64Array
} => {
  const rng = stream("demo")
  const subjects = Array.from({ length: SUBJECTS }, (_, j) => {
    const referred = rng.uniform() < 0.4
    const logOdds = (referred ? -0.7 : -2) + 1.4 * rng.normal()
    const glimpse = (noise: number) => expit(logOdds + noise * rng.normal())
    const affected = rng.uniform() < expit(logOdds)
    return {
      id: `P${String(j + 1).padStart(4, "0")}`,
      clinic: referred ? "referral" : "screening",
      family_model: Number(glimpse(0.3).toFixed(4)),
      test_trained: Number((1 - SPECIFICITY + (SENSITIVITY + SPECIFICITY - 1) * glimpse(0.3)).toFixed(4)),
      checklist: Math.round(20 * glimpse(1.5)),
      result: rng.uniform() < (affected ? SENSITIVITY : 1 - SPECIFICITY) ? "positive" : "negative",
      affected,
    }
  })
  const columns = ["id", "clinic", "family_model", "test_trained", "checklist", "result"] as const
  const cohort = [
    ...writeCsv(columns.map((name) => [name, subjects.map((subject) => subject[name])] as const)),
  ].join("")
  return { study: STUDY, cohort, truth: Float64Array.from(subjects, ({ affected }) => Number(affected)) }
}
