// Time to convergence on the carriers study: the example beta pool, which has no gradient, beside Stan on the
// flexible pool. Needs `pnpm build`, and CMDSTAN to name a CmdStan installation.
// Usage: node benchmarks/plugin.js [repeats]
import { copyFileSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { summarise } from "../packages/diagnostics/dist/index.js"
import { cupel, inRepository, median, scratch, table } from "./harness.js"
import { carriers, compile, sampleStan } from "./stan/peer.js"

const repeats = Number(process.argv[2] ?? 5)
const STAN_DRAWS = 4000

/** A chain's warm-up and sampling seconds, and its draws of the weights and sensitivities. */
const readChain = (file) => {
  const text = readFileSync(file, "utf8")
  const [header, ...rows] = text.match(/^[^#\n].*/gm).map((line) => line.split(","))
  const seconds = (phase) => Number(text.match(`([\\d.]+) seconds \\(${phase}\\)`)[1])
  return {
    warmUp: seconds("Warm-up"),
    sampling: seconds("Sampling"),
    columns: header.flatMap((name, c) =>
      /^(weight|bend|sens)/.test(name) ? [rows.map((row) => Number(row[c]))] : [],
    ),
  }
}

/**
 * Stan cannot stop by itself, so it is charged only up to the first draw at which it meets cupel's standard:
 * R-hat at most 1.01 and bulk ESS at least 1,000. cupel must meet that for all of its parameters, and is charged
 * for the whole command, with the measures, checks and report.
 */
const runStan = async (program, seed) => {
  const chains = (await sampleStan(program, STAN_DRAWS, seed)).files.map(readChain)
  const converged = (draws) =>
    chains[0].columns.every((_, c) => {
      const { rhat, essBulk } = summarise(chains.map(({ columns }) => columns[c].slice(0, draws)))
      return rhat <= 1.01 && essBulk >= 1000
    })
  let draws = 250
  while (draws < STAN_DRAWS && !converged(draws)) draws += 250
  return Math.max(...chains.map(({ warmUp, sampling }) => warmUp + (sampling * draws) / STAN_DRAWS))
}

const study = join(scratch, "study.yaml")
const plugin = JSON.stringify(inRepository("examples/beta-pool"))
writeFileSync(
  study,
  readFileSync(carriers("flexible.yaml"), "utf8").replace(
    "combiner: flexible",
    `combiner: beta-pool\nplugins: [${plugin}]`,
  ),
)
copyFileSync(carriers("cohort.csv"), join(scratch, "cohort.csv"))

const program = compile("flexible_pool")
const row = table("Seed", "Stan, flexible pool, s", "cupel, beta pool, s", "Ratio")
const runs = []
for (let i = 0; i < repeats; i++) {
  const seed = 1 + Math.floor(Math.random() * 1e6)
  const stan = await runStan(program, seed)
  const { seconds } = await cupel("evaluate", study, "--out", join(scratch, "out"), "--seed", seed)
  runs.push([stan, seconds, stan / seconds])
  row(seed, ...runs[i].map((value) => value.toFixed(1)))
}
row("Median", ...[0, 1, 2].map((c) => median(runs.map((run) => run[c])).toFixed(1)))
