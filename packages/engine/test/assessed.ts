import { expit, stream } from "@cupel/numerics"
import { tableFromColumns } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { assess, fitModel, loadCohort, loadStudy } from "../src/index.ts"
import { run } from "../src/node/index.ts"

/** Columns of a cohort with a known truth, two subtypes, and a test with sensitivity 0.7. */
export const madeColumns = (size, key = "cohort") => {
  const rng = stream(key)
  const rows = Array.from({ length: size }, (_, j) => {
    const z = 1.5 * rng.normal() - 1
    const truth = +(rng.uniform() < expit(z))
    const [result, first] = [truth * +(rng.uniform() < 0.7), +(rng.uniform() < 0.6)]
    const noisy = expit(z + 1.5 * rng.normal())
    return {
      good: expit(z),
      coarse: Math.round(4 * noisy) / 4,
      partial: j % 3 === 0 ? Number.NaN : noisy,
      site: j % 2,
      truth,
      result,
      first: result * first,
      second: result * (1 - first),
    }
  })
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]))
}

export const perfectTest = (result) => [{ result, sensitivity: 1, specificity: 1 }]

/** Fits a short run to these columns, and assesses it. */
export const assessed = (columns, keys, { plugins = [], extent = "all" } = {}) => {
  const study = {
    data: "cohort",
    scores: ["good", "coarse"],
    tests: [{ result: "result", sensitivity: 0.7, specificity: 1 }],
    combiner: "log",
    sampler: { chains: 2, draws: 200 },
    ...keys,
  }
  const steps = Effect.gen(function* () {
    const loaded = yield* loadStudy(study)
    const { cohort } = yield* loadCohort(loaded, tableFromColumns("cohort", columns))
    const input = { ...loaded, cohort, fitted: (yield* fitModel(loaded, cohort)).fitted, extent }
    const { assessment, subjects } = yield* assess(input)
    const find = (rows, wanted) =>
      rows.find((row) =>
        Object.entries({ stratum: "all", target: "truth", ...wanted }).every(
          ([key, value]) => row[key] === value,
        ),
      )
    return {
      ...assessment,
      input,
      subjects,
      figure: (score, metric, place) => find(assessment.metrics, { score, metric, ...place }),
      difference: (score, versus, metric) => find(assessment.differences, { score, versus, metric }),
      ranking: (place) => find(assessment.rankings, place),
    }
  })
  return run(steps, { threads: 1, plugins })
}
