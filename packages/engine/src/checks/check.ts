import { Progress, Workers } from "@cupel/plugin"
import { attempt, type Checks, type CupelError, type Finding } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { prepareHeadline } from "../assess/headline.ts"
import { variancesOf } from "../fit/posterior.ts"
import { buildModel } from "../fit/specification.ts"
import { samplerSettings } from "../study/settings.ts"
import { sharing } from "../workers/sharing.ts"
import { crossCheckOf } from "./cross-check.ts"
import type { Evidence, Inputs, Results, Survey } from "./evidence.ts"
import { findingsOf, PRIOR_ONLY } from "./findings.ts"
import { identify, unanchored } from "./identify.ts"
import { sweepJob } from "./jobs.ts"
import { predictiveChecks } from "./predictive.ts"
import { rangesOf } from "./ranges.ts"
import { freeRates, isErrorRate } from "./rates.ts"
import { describeTesting } from "./testing.ts"

/** Works out what a study can identify, before any sampling. Throws an `InputError` if nothing anchors it. */
export const surveyStudy = (inputs: Inputs): Survey => {
  const { study, cohort, table, registry } = inputs
  const freed = freeRates(study, cohort, table, registry)
  const testing = describeTesting(freed, table)
  const identification = identify(inputs, freed, testing)
  if (!identification.anchored && !samplerSettings(study).priorOnly)
    throw unanchored(identification, study, cohort)
  return { ...inputs, freed, testing, identification }
}

const sweepsOf = Effect.fnUntraced(function* ({
  study,
  registry,
  freed,
  fit,
  fitted,
  subjects,
  summary,
}: Survey & Results) {
  const { cohort, parameters, known } = freed
  const rates = parameters.flatMap(({ name }) => {
    const current = known.get(name) ?? fit.parameters.find(({ parameter }) => parameter === name)?.mean
    return isErrorRate(name) && current !== undefined ? { parameter: name, current } : []
  })
  const setup = {
    study,
    cohort: { ...cohort, ids: [], strata: [] },
    parameters,
    known,
    specification: fitted.specification,
    training: fitted.training,
    variances: variancesOf(fitted),
    included: fit.terms.map(({ included }) => included),
    posterior: subjects.posterior,
    positive: summary.positive / Math.max(1, summary.tested),
  }
  const progress = yield* Progress
  const team = yield* (yield* Workers).start(sweepJob, setup, sharing(cohort, registry))
  const sweeps = yield* team.map("sweep", rates, (done) =>
    progress({ stage: "Checking", fraction: done / rates.length }),
  )
  return sweeps.filter(({ points }) => points.length > 0)
}, Effect.scoped)

/** Shows what the conclusion rests on, and raises what the reader must know. */
export const checkFit = Effect.fnUntraced(function* (
  survey: Survey,
  results: Results,
): Effect.fn.Return<{ checks?: Checks; findings: ReadonlyArray<Finding> }, CupelError, Workers> {
  const { study, cohort, registry } = survey
  if (samplerSettings(study).priorOnly) return { findings: PRIOR_ONLY }
  const sweeps = yield* sweepsOf({ ...survey, ...results })
  return yield* attempt(() => {
    const evidence: Evidence = {
      ...survey,
      ...results,
      model: buildModel(results.fitted.specification, cohort, results.fitted.training, registry),
      headline: prepareHeadline(study, cohort, registry),
    }
    const [predictive, crossCheck] = [predictiveChecks(evidence), crossCheckOf(evidence)]
    return {
      checks: { ...rangesOf(evidence), sweeps, crossCheck, predictive },
      findings: findingsOf(evidence, predictive, crossCheck),
    }
  })
})
