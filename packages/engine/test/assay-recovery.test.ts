import { expit, logit, normalCdf, stream } from "@cupel/numerics"
import { tableFromColumns } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { fitModel, loadCohort, loadStudy } from "../src/index.ts"
import { run } from "../src/node/index.ts"

const fitted = async (study, columns) => {
  const { fit } = await run(
    Effect.gen(function* () {
      const loaded = yield* loadStudy({ data: "made.csv", sampler: { chains: 2, draws: 300 }, ...study })
      return yield* fitModel(loaded, (yield* loadCohort(loaded, tableFromColumns("made", columns))).cohort)
    }),
    { threads: 1 },
  )
  return (name) => fit.parameters.find(({ parameter }) => parameter === name)
}

const distance = ({ mean, sd }, truth) => Math.abs(mean - truth) / sd

it("dependent recovers the rates that the independent model overstates", async () => {
  const rng = stream(1, "dependent")
  const names = ["a", "b", "c", "d"]
  const subjects = Array.from({ length: 4000 }, () => ({ ill: rng.uniform() < 0.3, shared: rng.normal() }))
  const read = ({ ill, shared }) =>
    +(normalCdf(Math.sqrt(0.4) * shared + Math.sqrt(0.6) * rng.normal()) < (ill ? 0.8 : 0.05))
  const columns = Object.fromEntries(names.map((name) => [name, subjects.map(read)]))
  const tests = names.map((result) => ({
    result,
    sensitivity: { beta: [8, 2] },
    specificity: { beta: [19, 1] },
  }))
  const dependent = await fitted({ tests, assay: "dependent" }, columns)
  const truths = { correlation: 0.4, prevalence: 0.3, "sensitivity[a]": 0.8, "specificity[d]": 0.95 }
  for (const [name, truth] of Object.entries(truths))
    expect(distance(dependent(name), truth), name).toBeLessThan(3)
  expect(dependent("correlation").lower).toBeGreaterThan(0.15)
  const independent = await fitted({ tests }, columns)
  expect(
    Math.max(...names.map((name) => distance(independent(`sensitivity[${name}]`), 0.8))),
  ).toBeGreaterThan(3)
})

it("varying recovers how error rates follow covariates", async () => {
  const rng = stream(1, "varying")
  const each = (make) => Array.from({ length: 6000 }, (_, j) => make(j))
  const dense = each((j) => j % 2)
  const age = each((j) => [40, 50, 60][j % 3])
  const ill = each(() => rng.uniform() < 0.3)
  const chance = (j) =>
    ill[j]
      ? expit(logit(0.75) - 1.2 * (dense[j] - 0.5))
      : 1 - expit(logit(0.9) + (0.5 * (age[j] - 50)) / Math.sqrt(200 / 3))
  const columns = {
    dense,
    age,
    scan: each((j) => +(rng.uniform() < chance(j))),
    blood: each((j) => +(rng.uniform() < (ill[j] ? 0.9 : 0.02))),
  }
  const tests = [
    { result: "scan", sensitivity: "unknown", specificity: "unknown" },
    { result: "blood", sensitivity: 0.9, specificity: 0.98 },
  ]
  const assay = { name: "varying", tests: ["scan"], sensitivity: ["dense"], specificity: ["age"] }
  const varying = await fitted({ tests, assay }, columns)
  const truths = {
    "sensitivity[scan]": 0.75,
    "specificity[scan]": 0.9,
    "sensitivity_slope[scan,dense]": -1.2,
    "specificity_slope[scan,age]": 0.5,
  }
  for (const [name, truth] of Object.entries(truths)) {
    expect(distance(varying(name), truth), name).toBeLessThan(3)
    expect(varying(name).sd).toBeLessThan(0.2)
  }
})
