import { type StreamKey, stream } from "@cupel/numerics"
import type { Study, Table } from "@cupel/schema"
import { tableFromColumns, type Values } from "@cupel/tables"
import { populationOf } from "./population.ts"
import { drawRates, meanRates, positiveChances, rateSources, type TrueRates } from "./tests.ts"
import type { World } from "./world.ts"

/** A headline figure in the whole population. `score` is empty for the prevalence. */
export interface KnownFigure {
  readonly score: string
  readonly metric: string
  readonly value: number
}

export interface SimulatedCohort {
  /** What the study sees: `id`, the scores, the results, and `group` if there are strata. */
  readonly columns: ReadonlyArray<readonly [string, Values]>
  /** The same, for `evaluate(study, { table })`. */
  readonly table: Table
  /** Each subject's true status, 1 or 0. */
  readonly status: Float64Array
  /** Each subject's true risk. */
  readonly risk: Float64Array
  /** Each test's true rates in this cohort. */
  readonly rates: ReadonlyArray<TrueRates & { readonly result: string }>
}

export interface Simulator {
  /** A study that fits every cohort of the world. */
  readonly study: Study
  /** The prevalence, and each score's Brier score and AUC. */
  readonly known: ReadonlyArray<KnownFigure>
  /** The same seed gives the same cohort, and a larger cohort starts with the subjects of a smaller one. */
  cohort(seed: number | StreamKey, subjects?: number): SimulatedCohort
}

export const DEFAULT_SUBJECTS = 3000

/** Scores have seven decimals, which keeps a cohort's file small. */
const SCALE = 1e7

/** Works out a world's population once, to draw any number of cohorts from it. Throws an `InputError`. */
export const openWorld = (world: World): Simulator => {
  const {
    subjects: usual = DEFAULT_SUBJECTS,
    prevalence,
    strata,
    assay,
    combiner,
    sampler,
    rankBy,
    plugins,
  } = world
  const tests = world.tests.map((test, t) => ({
    ...test,
    result: test.result ?? `test${t + 1}`,
    sources: rateSources(test, `tests[${t}]`),
  }))
  const first = meanRates(tests[0]!.sources)
  const population = populationOf(world, (p) => p * first.sensitivity + (1 - p) * (1 - first.specificity))
  const [firstTest, ...otherTests] = tests.map(({ result, sensitivity, specificity }) => ({
    result,
    sensitivity,
    specificity,
  }))
  const optional = { strata: strata && ["group"], assay, combiner, sampler, rankBy, plugins }
  const study: Study = {
    data: "cohort.csv",
    id: "id",
    scores: population.scores.map(({ name }) => name),
    tests: [firstTest!, ...otherTests],
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value !== undefined)),
  }
  const known = population.scores.flatMap(({ name: score, brier, auc }) => [
    { score, metric: "brier", value: brier },
    { score, metric: "auc", value: auc },
  ])

  const cohort: Simulator["cohort"] = (seed, subjects = usual) => {
    const streamOf = (...purpose: StreamKey) => stream(...[seed].flat(), "cohort", ...purpose)
    const [latent, fate, grouping] = [streamOf("liability"), streamOf("status"), streamOf("group")]
    const liability = new Float64Array(subjects).map(() => latent.normal())
    const risk = liability.map(population.risk)
    const status = risk.map((p) => +(fate.uniform() < p))
    const scores = population.scores.map(({ name, correlation, value }, m) => {
      const [rng, noise] = [streamOf("score", m), Math.sqrt(1 - correlation * correlation)]
      const score = (z: number) => Math.round(SCALE * value(correlation * z + noise * rng.normal())) / SCALE
      return [name, liability.map(score)] as const
    })
    const rates = tests.map(({ result, sources }, t) => ({
      result,
      ...drawRates(sources, streamOf("rates", t)),
    }))
    const results = tests.map(({ result, followsScores = 0, tested = 1 }, t) => {
      const [rng, chances] = [streamOf("test", t), positiveChances(rates[t]!, followsScores, population.risk)]
      const call = (z: number, j: number) =>
        rng.uniform() < tested ? +(rng.uniform() < chances[status[j]!]!(z)) : Number.NaN
      return [result, liability.map(call)] as const
    })
    const columns = [
      ["id", liability.map((_, j) => j + 1)] as const,
      ...scores,
      ...results,
      ...(strata ? [["group", liability.map(() => 1 + grouping.integer(strata))] as const] : []),
    ]
    return { columns, table: tableFromColumns(study.data, columns), status, risk, rates }
  }
  return { study, known: [{ score: "", metric: "prevalence", value: prevalence }, ...known], cohort }
}
