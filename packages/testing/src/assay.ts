import { dot, expit, type Rng, stream, sum } from "@cupel/numerics"
import type { TestEntry } from "@cupel/schema"
import { tableFromColumns } from "@cupel/tables"
import type { AssayExample } from "./examples.ts"
import { drawPosition } from "./prior.ts"
import { claimRecovery } from "./recovery.ts"
import { type Claims, claim, claimClose, claimRepeatable, slopeAt, type Trial } from "./trial.ts"

const SIZE = 3000

const USUAL_TESTS: NonNullable<AssayExample["tests"]> = [
  { result: "first", sensitivity: { correct: 70, of: 100 }, specificity: { correct: 95, of: 100 } },
  { result: "second", sensitivity: { correct: 85, of: 100 }, specificity: { correct: 90, of: 100 } },
]

type Outcome = ReadonlyArray<string | number | null>

/** Every way for the tests to turn out, when those from `done` onwards were not done. */
const outcomesOf = (tests: ReadonlyArray<TestEntry>, labels: Outcome, done: number): Array<Outcome> =>
  tests.reduce<Array<Outcome>>(
    (starts, _, t) =>
      starts.flatMap((start) => (t < done ? labels : [null]).map((label) => [...start, label])),
    [[]],
  )

const drawIndex = (chances: ReadonlyArray<number>, rng: Rng): number => {
  let left = rng.uniform() * sum(chances)
  for (const [i, chance] of chances.entries()) {
    left -= chance
    if (left <= 0) return i
  }
  return chances.length - 1
}

export const assayClaims = (trial: Trial<"assays", AssayExample>): Claims => {
  const { extension, options, choice, example, seed } = trial
  const { tests = USUAL_TESTS, results = ["negative", "positive"], columns = {} } = example
  const subtypes = [...new Set(tests.flatMap(({ detects }) => detects ?? []))]
  const classes = 1 + Math.max(1, subtypes.length)
  const settings = Array.from({ length: Object.values(columns)[0]?.length ?? 1 }, (_, row) => row)
  const outcomes = outcomesOf(tests, results, tests.length)

  /** The columns of subjects with these outcomes. Subject j has row `setting(j)` of the example's columns. */
  const columnsOf = (rows: ReadonlyArray<Outcome>, setting = (j: number) => j % settings.length) => [
    ...tests.map(({ result }, t) => [result, rows.map((row) => row[t])] as const),
    ...Object.entries(columns).map(
      ([name, values]) => [name, rows.map((_, j) => values[setting(j)])] as const,
    ),
  ]
  const prepare = () => {
    const rows = Array.from({ length: SIZE }, (_, j) => outcomes[j % outcomes.length]!)
    const table = tableFromColumns("simulated", columnsOf(rows))
    return JSON.parse(JSON.stringify(extension.prepare({ tests, subtypes, table }, options)))
  }

  const open = () => {
    const state = prepare()
    const parameters = extension.parameters(state)
    const decode = (rows: ReadonlyArray<Outcome>, setting: number) => {
      const decoded = extension.decode(
        state,
        tableFromColumns(
          "outcomes",
          columnsOf(rows, () => setting),
        ),
      )
      return rows.map((_, j) => ({
        pattern: Float64Array.from(decoded.columns, (column) => column[j]!),
        calls: decoded.calls.map((calls) => calls[j]!),
      }))
    }
    const chances = (values: Float64Array, pattern: Float64Array) => {
      const out = new Float64Array(classes)
      extension.probabilities(state, values, pattern, out)
      return out
    }
    const draws = Array.from({ length: 20 }, (_, i) =>
      drawPosition({ parameters }, stream(seed, "position", i)),
    )
    return { state, parameters, decode, chances, draws }
  }

  return {
    "gives probabilities that sum to 1 over the possible results": () => {
      const { decode, chances, draws } = open()
      for (let done = 0; done <= tests.length; done++) {
        for (const decoded of settings.map((setting) => decode(outcomesOf(tests, results, done), setting))) {
          for (const rows of draws.map((values) => decoded.map(({ pattern }) => chances(values, pattern)))) {
            for (let k = 0; k < classes; k++)
              claimClose(
                sum(rows.map((row) => row[k]!)),
                1,
                1e-8,
                `With ${done} tests done, the sum in class ${k}`,
              )
          }
        }
      }
    },

    "gives the same answer twice": () =>
      claimRepeatable("prepare, decode and probabilities", () => {
        const { state, decode, chances, draws } = open()
        return [state, decode(outcomes, 0).map(({ pattern }) => [pattern, chances(draws[0]!, pattern)])]
      }),

    ...(extension.gradient && {
      "has a gradient that matches finite differences": () => {
        const { state, parameters, decode, chances, draws } = open()
        const adjoint = Float64Array.from({ length: classes }, (_, k) => Math.cos(1 + 2 * k))
        const rows = [...outcomes, ...outcomesOf(tests, results, 1)]
        for (const { pattern } of settings.flatMap((setting) => decode(rows, setting))) {
          for (const values of draws.slice(0, 3)) {
            // It starts at 1, since a gradient must add to what is there.
            const out = new Float64Array(values.length).fill(1)
            extension.gradient!(state, values, pattern, adjoint, out)
            for (const [i, { name }] of parameters.entries()) {
              const wanted = slopeAt((point) => dot(adjoint, chances(point, pattern)), values, i)
              claimClose(out[i]! - 1, wanted, 1e-5 * (1 + Math.abs(wanted)), `What it adds for ${name}`)
            }
          }
        }
      },
    }),

    ...(extension.withCalls && {
      "rewrites a pattern as decode would have made it": () => {
        const { state, decode, chances, draws } = open()
        const definite = decode(outcomes, 0).filter(({ calls }) => !calls.includes(-1))
        for (const { calls } of definite) {
          const pattern = definite[0]!.pattern.slice()
          extension.withCalls!(state, pattern, calls)
          const found = String(chances(draws[0]!, pattern))
          const twins = definite.filter((other) => String(other.calls) === String(calls))
          claim(
            twins.some((twin) => String(chances(draws[0]!, twin.pattern)) === found),
            `withCalls gave [${pattern}] for the calls [${calls}], which decode as [${twins[0]!.pattern}].`,
          )
        }
      },
    }),

    "recovers known parameters": () => {
      const { parameters, decode, chances, draws } = open()
      const truth = draws[0]!
      const bySetting = settings.map((setting) =>
        decode(outcomes, setting).map(({ pattern }) => chances(truth, pattern)),
      )
      const rng = stream(seed, "subjects")
      const risks = Array.from({ length: SIZE }, () => expit(2.5 * rng.normal() - 0.5))
      const rows = risks.map((risk, j) => {
        const k = rng.uniform() < risk ? 1 + rng.integer(classes - 1) : 0
        return outcomes[
          drawIndex(
            bySetting[j % settings.length]!.map((row) => row[k]!),
            rng,
          )
        ]!
      })
      return claimRecovery(
        { scores: ["risk"], tests, assay: choice, combiner: "log" },
        tableFromColumns("simulated", [...columnsOf(rows), ["risk", risks]]),
        trial,
        parameters.map(({ name }, i) => [name, truth[i]!]),
      )
    },
  }
}
