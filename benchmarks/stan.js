// Effective draws per second, beside Stan on the same model. Needs CMDSTAN to name a CmdStan installation.
// Usage: node benchmarks/stan.js [repeats]
import { copyFileSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, median, scratch, table } from "./harness.js"
import { carriers, compile, sampleStan } from "./stan/peer.js"

const repeats = Number(process.argv[2] ?? 5)

/** The smallest bulk ESS among the weights (the flexible pool's bends too) and the sensitivities. */
const smallestEss = async (...draws) => {
  const out = join(scratch, "diagnostics.csv")
  await cupel("diagnose", ...draws, "--out", out)
  const rows = readFileSync(out, "utf8").matchAll(
    /^(?:"(?:weight|bend|sens)[^"]*"|(?:weight|bend|sens)[^,]*),([^,]+)/gm,
  )
  return Math.min(...Array.from(rows, (row) => Number(row[1])))
}

const runStan = async (program, draws, seed) => {
  const { seconds, files } = await sampleStan(program, draws, seed)
  return { seconds, ess: await smallestEss(...files) }
}

const runCupel = async (pool, draws, seed) => {
  const study = join(scratch, "study.yaml")
  writeFileSync(
    study,
    `${readFileSync(carriers(`${pool}.yaml`), "utf8")}sampler: { chains: 4, draws: ${draws} }\n`,
  )
  const { seconds } = await cupel("evaluate", study, "--out", join(scratch, "out"), "--seed", seed)
  return { seconds, ess: await smallestEss(join(scratch, "out", "draws.csv")) }
}

copyFileSync(carriers("cohort.csv"), join(scratch, "cohort.csv"))
const row = table("Pool", "Stan, s", "Stan, ESS/s", "cupel, s", "cupel, ESS/s", "Ratio", "Range of the ratio")
for (const [pool, draws] of Object.entries({ linear: 10_000, flexible: 4000 })) {
  const program = compile(`${pool}_pool`)
  const [stan, ours] = [[], []]
  for (let i = 0; i < repeats; i++) {
    const seed = 1 + Math.floor(Math.random() * 1e6)
    stan.push(await runStan(program, draws, seed))
    ours.push(await runCupel(pool, draws, seed))
  }
  const rate = ({ ess, seconds }) => ess / seconds
  const cells = (runs) => [
    median(runs.map(({ seconds }) => seconds)).toFixed(1),
    median(runs.map(rate)).toFixed(0),
  ]
  const ratios = ours.map((run, i) => rate(run) / rate(stan[i]))
  const range = `${Math.min(...ratios).toFixed(1)} to ${Math.max(...ratios).toFixed(1)}`
  row(
    pool,
    ...cells(stan),
    ...cells(ours),
    (median(ours.map(rate)) / median(stan.map(rate))).toFixed(1),
    range,
  )
}
