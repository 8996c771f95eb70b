// Repeats plan, verify and evaluate on real data whose true status is known for every row, beside random rows.
// Usage: node --conditions=cupel-source validation/plans.js STUDY TRUTH_COLUMN [budget] [plans]
import { table } from "../benchmarks/harness.js"
import { assess, fitModel, loadCohort, loadStudy } from "../packages/engine/src/index.ts"
import { run } from "../packages/engine/src/node/index.ts"
import { designVerification } from "../packages/engine/src/plan/design.ts"
import { brier } from "../packages/metrics/src/index.ts"
import { betaQuantile, mean, stream, sum } from "../packages/numerics/src/index.ts"
import { resumable } from "./resumable.js"

const [file, column, ...sizes] = process.argv.slice(2)
const [budget = 200, plans = 100] = sizes.map(Number)
const here = (useCase) => run(useCase, { threads: 1 })

const loaded = await here(loadStudy(file))
const { cohort, table: subjects, inputs } = await here(loadCohort(loaded))
const truth = Float64Array.from(subjects.binary(column))
const known = [
  { score: "", metric: "prevalence", value: mean(truth) },
  ...cohort.scores.map(({ name, values }) => ({ score: name, metric: "brier", value: brier(values, truth) })),
]

const analyse = async (verified, seed) => {
  // The correction takes only posterior means from the model, so short chains serve.
  const study = verified ? { ...loaded.study, sampler: { chains: 1, draws: 300 } } : loaded.study
  const context = { ...loaded, study, seed, cohort: { ...cohort, verified } }
  const { fitted, shortfalls } = await here(fitModel(context, context.cohort))
  const judged = await here(assess({ ...context, fitted, extent: "headline" }))
  const rows = judged.assessment.metrics.filter(({ target }) => target === "truth")
  const figures = known.map(({ score, metric }) =>
    rows.find((row) => row.score === score && row.metric === metric),
  )
  return { figures, shortfalls, posterior: judged.subjects.posterior }
}

const first = await analyse(undefined, 1)
if (first.shortfalls.length > 0) throw new Error(`The chains did not converge: ${first.shortfalls[0]}`)

const repeat = (design, posterior) =>
  resumable({ inputs, column, budget, design }, plans, async (seed) => {
    const { probability, selected } = designVerification({ posterior }, budget, stream(seed, "plan", 0))
    const status = Int8Array.from(truth, (value, j) => (selected[j] ? value : -1))
    const { figures, shortfalls } = await analyse({ status, probability }, seed)
    return { figures, shortfalls, cases: sum(truth.filter((_, j) => selected[j])) }
  })

const planned = await repeat("planned", first.posterior)
// With the same posterior for everyone, a plan is a simple random sample.
const random = await repeat("random", new Float64Array(cohort.size))

const cell = (intervals, value) => {
  const held = mean(intervals.map(({ lower, upper }) => +(lower <= value && value <= upper)))
  const [estimate, width] = [
    mean(intervals.map((row) => row.estimate)),
    mean(intervals.map((row) => row.upper - row.lower)),
  ]
  return `${estimate.toFixed(4)}, width ${width.toFixed(4)}, held ${Math.round(100 * held)}%`
}
const jeffreys = ({ cases }) => {
  const [lower, upper] = [0.025, 0.975].map((p) => betaQuantile(p, cases + 0.5, budget - cases + 0.5))
  return { estimate: cases / budget, lower, upper }
}

const printRow = table(
  "Figure",
  "Truth",
  "None verified",
  "By plan",
  "At random, with the model",
  "At random, alone",
)
for (const [f, { score, metric, value }] of known.entries())
  printRow(
    `${metric} ${score}`,
    value.toFixed(4),
    ...[[first], planned, random].map((runs) =>
      cell(
        runs.map(({ figures }) => figures[f]),
        value,
      ),
    ),
    f === 0 ? cell(random.map(jeffreys), value) : "",
  )
const short = [...planned, ...random].filter(({ shortfalls }) => shortfalls.length > 0).length
console.log(`\n${short} of the ${2 * plans} short chains had an R-hat above 1.05. They are included.`)
