import { dot, mean } from "@cupel/numerics"
import type { Workers } from "@cupel/plugin"
import {
  type Assessment,
  anyPositive,
  attempt,
  type Cohort,
  ConvergenceError,
  type CupelError,
  type Study,
  type Subjects,
  type UniformRerun,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import { assess } from "../assess/assess.ts"
import { everyone } from "../assess/targets.ts"
import { pick } from "../cohort/subset.ts"
import { convergenceError, fitModel } from "../fit/fit.ts"
import { type Inputs, overall, type Results } from "./evidence.ts"
import { uniformRates } from "./rates.ts"

const CLOSE = 0.05

/** The columns of the paper's Tables 4 and 6. */
const PAPER_METRICS = ["bias", "rmse", "rmse_debiased", "rmse_decile", "auc"]

const correlation = (a: Float64Array, b: Float64Array): number => {
  const [x, y] = [a, b].map((values) => {
    const centre = mean(values)
    return values.map((value) => (Math.abs(value - centre) > 1e-12 ? value - centre : 0))
  })
  return a.length < 3 ? Number.NaN : dot(x!, y!) / Math.sqrt(dot(x!, x!) * dot(y!, y!))
}

const subjectAgreement = (cohort: Cohort, stated: Subjects, uniform: Subjects): UniformRerun["subjects"] => {
  const calls = anyPositive(cohort.tests, cohort.size)
  const negative = everyone(cohort.size).filter((j) => calls[j] === 0)
  const [first, second] = [stated, uniform].map(({ posterior, subtypes }) => [
    { name: "truth", posterior },
    ...subtypes,
  ])
  return first!.map(({ name, posterior }, k) => {
    const [a, b] = [pick(posterior, negative), pick(second![k]!.posterior, negative)]
    const close = mean(a.map((p, i) => +(Math.abs(p - b[i]!) <= CLOSE)))
    return { target: name, n: negative.length, correlation: correlation(a, b), close }
  })
}

const measureAgreement = (
  { scores }: Cohort,
  stated: Assessment,
  uniform: Assessment,
): UniformRerun["measures"] =>
  [...new Set([...PAPER_METRICS, "brier", ...stated.rankings.map(({ metric }) => metric)])].flatMap(
    (metric) => {
      const pairs = scores
        .map(({ name }) => [stated, uniform].map((run) => overall(run, name, metric)?.estimate ?? Number.NaN))
        .filter((pair) => pair.every(Number.isFinite))
      if (pairs.length === 0) return []
      const [a, b] = [0, 1].map((run) => Float64Array.from(pairs, (pair) => pair[run]!))
      const largestChange = Math.max(...a!.map((value, i) => Math.abs(value - b![i]!)))
      return { metric, n: pairs.length, correlation: correlation(a!, b!), largestChange }
    },
  )

const withUniformPriors = (study: Study): Study => {
  const [first, ...rest] = study.tests.map(({ order, ...entry }) => ({
    ...entry,
    sensitivity: uniformRates(entry.sensitivity),
  }))
  return { ...study, tests: [first!, ...rest] }
}

/**
 * Fits the study again with an independent uniform prior on every sensitivity. It shows what the priors
 * decide, so it runs even though only the combiner's shape may then identify the model.
 *
 * @see Iversen, Parmigiani and Chen (2007), section 3.6.
 */
export const rerunUniform = Effect.fnUntraced(function* (
  inputs: Inputs,
  stated: Pick<Results, "assessment" | "subjects">,
): Effect.fn.Return<UniformRerun, CupelError, Workers> {
  const { registry, seed, table } = inputs
  const study = withUniformPriors(inputs.study)
  const cohort = yield* attempt((): Cohort => {
    const { choice } = inputs.cohort.assay
    const { extension, options } = registry.choose("assays", choice, "assay")
    const state = extension.prepare({ tests: study.tests, subtypes: inputs.cohort.subtypes, table }, options)
    return {
      ...inputs.cohort,
      strata: [],
      assay: { choice, state },
      results: extension.decode(state, table).columns,
    }
  })
  const { fit, fitted, shortfalls } = yield* fitModel({ study, registry, seed }, cohort, "uniform")
  if (shortfalls.length > 0) {
    const error = convergenceError(shortfalls, study)
    const remedy = `This is the rerun under uniform priors; the study as stated did converge. ${error.remedy}`
    return yield* new ConvergenceError({ shortfalls: error.shortfalls, remedy })
  }
  const { assessment, subjects } = yield* assess({ study, cohort, fitted, registry, seed })
  return {
    parameters: fit.parameters,
    metrics: assessment.metrics.filter(({ target }) => target !== "test"),
    ranking: assessment.rankings.find(({ target }) => target === "truth"),
    subjects: subjectAgreement(cohort, stated.subjects, subjects),
    measures: measureAgreement(cohort, stated.assessment, assessment),
  }
})
