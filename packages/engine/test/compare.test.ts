import { mean, stream, sum, variance } from "@cupel/numerics"
import { tableFromColumns } from "@cupel/tables"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { assignFolds } from "../src/compare/folds.ts"
import { compare } from "../src/index.ts"
import { run } from "../src/node/index.ts"
import { readings, readingsStudy } from "./readings.ts"

const columns = readings(150)
const compared = (study, options, plugins = [], given = columns) =>
  run(
    compare({ ...readingsStudy, ...study }, { table: tableFromColumns("made", given), folds: 3, ...options }),
    {
      threads: 1,
      plugins: plugins.map((parts, i) => ({ name: `made ${i}`, ...parts })),
    },
  )
const quick = { sampler: { draws: 300 } }

/** One risk for everyone, with a uniform prior. */
const flat = {
  name: "flat",
  description: "",
  prepare: () => null,
  design: (_, { size }) => [new Float64Array(size)],
  structure: () => ({ parameters: [{ name: "p", prior: { beta: [1, 1] } }], risk: (_, values) => values[0] }),
}

describe("folds", () => {
  it("keep clusters whole, and differ in size by no more than the largest", () =>
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 5 }), fc.nat(), (sizes, seed) => {
        const cluster = stream(seed).shuffle(Int32Array.from(sizes.flatMap((size, c) => Array(size).fill(c))))
        const foldOf = assignFolds({ cluster, size: cluster.length, tests: [] }, 4, seed)
        expect(new Set(Array.from(cluster, (c, j) => `${c} ${foldOf[j]}`)).size).toBe(sizes.length)
        const filled = [0, 1, 2, 3].map((fold) => foldOf.filter((own) => own === fold).length)
        expect(Math.min(...filled)).toBeGreaterThan(0)
        expect(Math.max(...filled) - Math.min(...filled)).toBeLessThanOrEqual(Math.max(...sizes))
      }),
      { seed: 1 },
    ))

  it("share out the positive results", () => {
    const calls = new Int8Array(100).fill(1, 0, 10)
    const foldOf = assignFolds({ size: 100, tests: [{ calls }] }, 10, 1)
    expect(new Set(foldOf.subarray(0, 10)).size).toBe(10)
  })
})

describe("held-out predictions", () => {
  it.each([
    [false, (p) => 0.7 * p + 0.05 * (1 - p)],
    [true, (p) => p],
  ])("match integration over the other folds' posterior (equate: %s)", async (equate, positive) => {
    const { heldOut, targets } = await compared({}, { combiners: ["flat"], equate }, [{ combiners: [flat] }])
    const [own] = heldOut.predictions
    const grid = Array.from({ length: 1000 }, (_, i) => (i + 0.5) / 1000)
    for (const [j, result] of columns.result.entries()) {
      const others = columns.result.filter((_, i) => heldOut.fold[i] !== heldOut.fold[j])
      const weights = grid.map(
        (p) => positive(p) ** sum(others) * (1 - positive(p)) ** (others.length - sum(others)),
      )
      const risk = sum(grid.map((p, i) => p * weights[i])) / sum(weights)
      // Four Monte Carlo errors, for a posterior deviation of 0.07 and 400 effective draws.
      expect(Math.abs(own.risk[j] - risk)).toBeLessThan(0.014)
      expect(own.positive[j]).toBeCloseTo(positive(own.risk[j]), 10)
      expect(own.density[j]).toBeCloseTo(result ? own.positive[j] : 1 - own.positive[j], 10)
    }
    expect(targets.map(({ target }) => target)).toEqual([equate ? "truth" : "test"])
  })

  it.each([true, false])(
    "never let a score model see the held-out results (with state: %s)",
    async (keeps) => {
      const parrot = {
        name: "parrot",
        description: "Repeats any result that it was ever shown.",
        score: ({ ids, calls, state = {} }) => {
          const known = {
            ...state,
            ...Object.fromEntries(ids.flatMap((id, j) => (calls[j] < 0 ? [] : [[id, calls[j]]]))),
          }
          const values = Float64Array.from(ids, (id) => 0.1 + 0.8 * (known[id] ?? 0.5))
          return { values, state: keeps ? known : undefined }
        },
      }
      const study = { scores: [{ model: "parrot" }] }
      const { heldOut } = await compared(study, { combiners: ["linear"] }, [{ scoreModels: [parrot] }])
      for (const risk of heldOut.predictions[0].risk) expect(risk).toBeCloseTo(0.5, 12)
    },
  )

  it("fit a pilot, and prepare its combiner, on the training subjects alone", async () => {
    const seen = []
    const prepare = ({ scores, softLabels }) => void seen.push({ scores: [...scores[0].values], softLabels })
    const piloted = { ...flat, pilot: "log", prepare }
    const { heldOut } = await compared(quick, { combiners: ["flat"] }, [{ combiners: [piloted] }])
    expect(seen.map(({ scores }) => scores)).toEqual(
      [1, 2, 3].map((f) => columns.good.filter((_, j) => heldOut.fold[j] !== f)),
    )
    for (const { softLabels } of seen) expect(softLabels).toHaveLength(100)
  })
})

describe("the figures", () => {
  const pair = { combiners: ["flat", { name: "linear", select: false }] }

  it("are those of the predictions, with errors that respect clusters and weights", async () => {
    const weight = columns.good.map((_, j) => 1 + (j % 2))
    const study = { ...quick, cluster: "family", weight: "weight" }
    const result = await compared(study, pair, [{ combiners: [flat] }], { ...columns, weight })
    const [worse, better] = result.heldOut.predictions
    const [best, other] = result.combiners
    expect([best.combiner, other.combiner]).toEqual(["linear(select=false)", "flat"])
    const gaps = weight.map((_, j) => Math.log(worse.density[j] / better.density[j]))
    const average = (values) => sum(values.map((value, j) => value * weight[j])) / sum(weight)
    const families = [...new Set(columns.family)]
    const totals = families.map((family) =>
      sum(
        gaps.map((gap, j) => (columns.family[j] === family ? ((gap - average(gaps)) * weight[j]) / 1.5 : 0)),
      ),
    )
    expect(other.behindBest.estimate).toBeCloseTo(150 * average(gaps), 9)
    expect(other.behindBest.se).toBeCloseTo(Math.sqrt(families.length * variance(totals)), 9)
    const errors = columns.result.map((call, j) => better.positive[j] - call)
    expect(best.accuracy[0].bias.estimate).toBeCloseTo(average(errors), 12)
    expect(best.accuracy[0].rmse.estimate).toBeCloseTo(Math.sqrt(average(errors.map((e) => e * e))), 12)
    expect(result.clusters).toBe(families.length)
  })

  it("reach the true status through verified subjects with known chances", async () => {
    const many = readings(1500, 2)
    const rng = stream(1, "verify")
    const chance = many.result.map((call) => (call ? 0.8 : 0.25))
    const given = {
      ...many,
      chance,
      biopsy: many.status.map((status, j) => (rng.uniform() < chance[j] ? status : null)),
    }
    const options = { combiners: ["linear"], folds: 2 }
    const known = await compared(
      { ...quick, verified: { column: "biopsy", probability: "chance" } },
      options,
      [],
      given,
    )
    const { target, rmse } = known.combiners[0].accuracy[0]
    const errors = many.status.map((status, j) => (known.heldOut.predictions[0].risk[j] - status) ** 2)
    expect(target).toBe("truth")
    expect(Math.abs(rmse.estimate - Math.sqrt(mean(errors)))).toBeLessThan(2.5 * rmse.se)

    const unknown = await compared({ ...quick, verified: "biopsy" }, options, [], given)
    expect(unknown.targets.map(({ target }) => target)).toEqual(["test"])
    expect(unknown.findings.map(({ code }) => code)).toEqual(["verification-design-unknown"])
  })

  it("warn when the combiners imply different prevalences, and only then", async () => {
    const many = readings(1000, 3)
    const given = { ...many, high: many.good.map(Math.sqrt) }
    const codes = async (score) => {
      const { findings } = await compared(
        { ...quick, scores: [score] },
        { combiners: ["linear", "log"] },
        [],
        given,
      )
      return findings.map(({ code }) => code)
    }
    expect(await codes("good")).toEqual([])
    expect(await codes("high")).toEqual(["combiners-disagree"])
  })

  it("leave the untested out, and keep to a subset", async () => {
    const given = { ...columns, result: columns.result.map((call, j) => (j < 30 ? null : call)) }
    const subset = [{ column: "site", is: ["North", "west"] }]
    const result = await compared(quick, { combiners: ["linear"], subset }, [], given)
    expect([result.subjects, result.cohortSize, result.combiners[0].accuracy[0].n]).toEqual([100, 150, 80])
  })
})

describe("refusals", () => {
  it("name the folds that did not converge", async () => {
    const failure = compared({ sampler: { maxDraws: 20 } }, { combiners: ["log"] })
    await expect(failure).rejects.toMatchObject({
      _tag: "ConvergenceError",
      message: expect.stringMatching(/log, fold 3: R-hat/),
    })
  })

  it.each([
    [{}, { combiners: ["lineer"] }, /--combiner: There is no combiner "lineer".*linear/],
    [{}, { folds: 151 }, /150 subjects cannot be split into 151 folds/],
    [{ cluster: "site" }, { folds: 4 }, /3 clusters cannot/],
    [{}, { subset: [{ column: "site", is: ["east"] }] }, /no subject for whom site is east/],
    [{}, { subset: [{ column: "site", is: ["west", "nort"] }] }, /no subject for whom site is nort\./],
    [{ scores: [] }, {}, /no scores or covariates/],
  ])("%j with %j", (study, options, message) => expect(compared(study, options)).rejects.toThrow(message))
})
