import { defineJob } from "@cupel/plugin"
import type { Cohort } from "@cupel/schema"
import { type Fitted, openPosterior } from "../fit/posterior.ts"
import { openBootstrap } from "./bootstrap.ts"
import { chooseMeasures, type Extent, lossesOf, type MeasureKeys } from "./chosen.ts"
import { type Bench, type Group, judgeGroup } from "./group.ts"
import { type Imputation, imputeBlock, type Schedule } from "./impute.ts"
import { oddsRatios } from "./odds-ratios.ts"
import type { Judged, Target } from "./targets.ts"

export const imputeJob = defineJob({
  name: "assess/impute",
  open: (
    { fitted, cohort, schedule }: { fitted: Fitted; cohort: Cohort; schedule: Schedule },
    { registry },
  ) => {
    const posterior = openPosterior(fitted, cohort, registry)
    return { block: (block: number) => imputeBlock(posterior, cohort, schedule, block) }
  },
})

interface JudgeSetup {
  readonly study: MeasureKeys
  readonly cohort: Judged
  readonly imputation: Imputation
  readonly seed: number
  readonly extent: Extent
}

export const judgeJob = defineJob({
  name: "assess/judge",
  open: ({ study, cohort, imputation, seed, extent }: JudgeSetup, { registry }) => {
    const chosen = chooseMeasures(study, registry, extent)
    const mostLosses = new Set(chosen.measures.flatMap(lossesOf)).size
    const bootstrap = openBootstrap(cohort, { seed, resamples: imputation.resamples, mostLosses })
    const bench: Bench = { ...chosen, cohort, imputation, bootstrap, extent }
    return {
      group: (group: Group) => judgeGroup(bench, group),
      oddsRatios: (target: Target) => oddsRatios(bench, target),
    }
  },
})
