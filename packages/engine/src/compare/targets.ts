// What held-out predictions can fairly be set against. A risk cannot be set against an imperfect test's result,
// which would reward the combiner that repeats the test's mistakes, nor against statuses that one of the
// combiners imputed, which would reward that one.
import { mean } from "@cupel/numerics"
import { anyPositive, type ComparisonTarget, UNVERIFIED } from "@cupel/schema"
import type { Predictions } from "./held-out.ts"
import type { Contest } from "./prepare.ts"

export interface Target {
  readonly target: ComparisonTarget
  readonly description: string
  readonly prediction: keyof Predictions
  /** NaN for a subject who has none. */
  readonly outcomes: Float64Array
}

const verifiedTarget = ({ cohort }: Contest, all: ReadonlyArray<Predictions>): Array<Target> => {
  if (!cohort.verified) return []
  const { status, probability } = cohort.verified
  const truth = { target: "truth", prediction: "risk" } as const
  if (!status.includes(UNVERIFIED)) {
    const description = "Each held-out risk against the verified status."
    return [{ ...truth, description, outcomes: Float64Array.from(status, (known) => +(known !== 0)) }]
  }
  // Subjects who were verified for unknown reasons need not be typical, even of those with their risk.
  if (!probability || status.every((known) => known === UNVERIFIED)) return []
  const outcomes = Float64Array.from(status, (known, j) => {
    const p = mean(all.map(({ posterior }) => posterior[j]!))
    return known === UNVERIFIED ? p : p + (+(known !== 0) - p) / probability[j]!
  })
  const description =
    "Each held-out risk against the true status, estimated from the verified subjects and their known chances of being verified."
  return [{ ...truth, description, outcomes }]
}

export const targetsOf = (contest: Contest, all: ReadonlyArray<Predictions>): Array<Target> => {
  const { tests, size } = contest.cohort
  const outcomes = Float64Array.from(anyPositive(tests, size), (call) => (call < 0 ? Number.NaN : call))
  const tested: Target = contest.equated
    ? {
        target: "truth",
        description: "Each held-out risk against the test result, which is taken to be the true status.",
        prediction: "risk",
        outcomes,
      }
    : {
        target: "test",
        description:
          "Each held-out chance of a positive result, which is the risk passed through the fitted error rates, against the result.",
        prediction: "positive",
        outcomes,
      }
  const usable = outcomes.some((call) => call >= 0) && !all[0]![tested.prediction].some(Number.isNaN)
  return [...verifiedTarget(contest, all), ...(usable ? [tested] : [])]
}
