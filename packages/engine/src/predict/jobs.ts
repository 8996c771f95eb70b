import { makeClassifier } from "@cupel/likelihood"
import { defineJob } from "@cupel/plugin"
import type { Cohort } from "@cupel/schema"
import { intervalOf } from "../assess/interval.ts"
import { type Fitted, positionAt } from "../fit/posterior.ts"
import { buildModel } from "../fit/specification.ts"

export const predictJob = defineJob({
  name: "predict/subjects",
  open: (fitted: Fitted, { registry }) => ({
    /** Each subject's risk and its interval, then the posterior probability of each affected class. */
    predict: (cohort: Cohort): Array<Float64Array> => {
      const { size } = cohort
      const { draws } = fitted
      const classify = makeClassifier(buildModel(fitted.specification, cohort, undefined, registry))
      const classes = Math.max(1, cohort.subtypes.length)
      const [risk, affected] = [new Float64Array(size), new Float64Array(size * classes)]
      const [risks, riskTotals, totals] = [new Float64Array(size * draws), risk.slice(), affected.slice()]
      for (let draw = 0; draw < draws; draw++) {
        classify(positionAt(fitted, draw), risk, affected)
        for (let j = 0; j < size; j++) {
          risks[j * draws + draw] = risk[j]!
          riskTotals[j]! += risk[j]!
        }
        for (let at = 0; at < totals.length; at++) totals[at]! += affected[at]!
      }
      const intervals = Array.from(riskTotals, (total, j) =>
        intervalOf(total / draws, risks.subarray(j * draws, (j + 1) * draws)),
      )
      return [
        ...(["estimate", "lower", "upper"] as const).map((end) => risk.map((_, j) => intervals[j]![end])),
        ...Array.from({ length: classes }, (_, k) => risk.map((_, j) => totals[k * size + j]! / draws)),
      ]
    },
  }),
})
