import { aucInterval } from "@cupel/metrics"
import { anyPositive } from "@cupel/schema"
import { listed } from "@cupel/schema/words"
import { everyone, having } from "../assess/targets.ts"
import { pick } from "../cohort/subset.ts"
import type { Survey } from "./evidence.ts"

/** What in a study, seen without any fit, may be why its chains did not converge. */
export const suspects = ({
  cohort: { scores, tests, size },
  identification: { unsettled },
}: Survey): Array<string> => {
  const calls = Float64Array.from(anyPositive(tests, size), (call) => (call < 0 ? Number.NaN : call))
  const tested = having(everyone(size), calls)
  const related = scores.some(({ values }) => {
    const both = having(tested, values)
    if (both.length === 0) return false
    const { lower, upper } = aucInterval(pick(values, both), pick(calls, both))
    return lower > 0.5 || upper < 0.5
  })
  return [
    ...(scores.length > 0 && !related
      ? [
          "No score is clearly related to the results, which leaves the combiner's shape free: check that they belong to the same subjects, or use combiner: log.",
        ]
      : []),
    ...(unsettled.length > 0 ? [`Nothing but the model's assumptions settles ${listed(unsettled, 4)}.`] : []),
  ]
}
