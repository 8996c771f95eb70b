// How often 95% intervals hold the population's prevalence, AUC and Brier score, in each world.
// Usage: node --conditions=cupel-source validation/coverage.js [--combiner log] [--cohorts 100] [WORLD...]
import { parseArgs } from "node:util"
import { table } from "../benchmarks/harness.js"
import { run } from "../packages/engine/src/node/index.ts"
import { loadWorld } from "../packages/engine/src/simulate/load.ts"
import { runReplicates } from "../packages/engine/src/simulate/run.ts"
import { summariseScenario } from "../packages/engine/src/simulate/summary.ts"
import { mean } from "../packages/numerics/src/index.ts"
import { resumable } from "./resumable.js"
import { worlds } from "./worlds.js"

const option = (value) => ({ type: "string", default: value })
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    combiner: option("flexible"),
    cohorts: option("100"),
    verified: option("0"),
    seed: option("1"),
    // Draws in each of two chains. With 0, four chains run until converged, as in `cupel evaluate`.
    draws: option("1000"),
  },
})
const [cohorts, verified, draws] = [flags.cohorts, flags.verified, flags.draws].map(Number)
const sampler = draws > 0 ? { chains: 2, draws } : {}

const study = async (name) => {
  const world = { ...worlds[name].world, combiner: flags.combiner, sampler }
  const loaded = await run(loadWorld(world), { threads: 1 })
  // Each world has cohorts of its own, so that pooling the worlds pools independent trials.
  const design = { seed: 100 * Number(flags.seed) + Object.keys(worlds).indexOf(name), budgets: [verified] }
  const replicates = await resumable({ world, design }, cohorts, async (replicate) => {
    const tasks = [{ subjects: world.subjects, replicate }]
    return (await run(runReplicates(loaded, tasks, design), { threads: 1 }))[0]
  })
  for (const { failure, seed } of replicates) if (failure) console.error(`${name}, seed ${seed}: ${failure}`)
  return { title: worlds[name].title, ...summariseScenario(replicates, loaded.simulator.known, []) }
}

const usual = Object.keys(worlds).filter((name) => !worlds[name].probe)
const results = []
for (const name of positionals.length > 0 ? positionals : usual) results.push(await study(name))

const METRICS = ["prevalence", "auc", "brier"]

/** The mean of a field over the scores of these worlds. */
const pooled = (some, analysis, metric, field) =>
  mean(
    some
      .flatMap(({ performance }) => performance)
      .filter((row) => row.analysis === analysis && row.metric === metric)
      .map(field),
  )
// A cohort with no answer counts as a miss.
const held = ({ coverage, answered }) => (answered > 0 ? (coverage * answered) / cohorts : 0)
const percent = (share) => `${(100 * share).toFixed(share < 0.995 && share > 0 ? 1 : 0)}%`

const cellsOf = (title, some) => [
  title,
  ...METRICS.map(
    (metric) =>
      `${percent(pooled(some, "corrected", metric, held))} (${pooled(some, "corrected", metric, ({ width }) => width).toFixed(3)})`,
  ),
  pooled(some, "corrected", "prevalence", ({ bias }) => bias).toFixed(3),
  METRICS.map((metric) => `${Math.round(100 * pooled(some, "naive", metric, held))}%`).join(", "),
  some.reduce((total, { failed }) => total + failed, 0),
]

const row = table("World", "Prevalence", "AUC", "Brier score", "Bias in prevalence", "Naive", "No answer")
for (const result of results) row(...cellsOf(result.title, [result]))
row(...cellsOf("**All**", results))
