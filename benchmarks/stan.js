// Effective draws per second, beside Stan on the same model. Needs CMDSTAN to name a CmdStan installation.
// Usage: node benchmarks/stan.js [repeats]
import { execFileSync } from "node:child_process"
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import { cupel, inRepository, median, scratch, table, timed } from "./harness.js"

const repeats = Number(process.argv[2] ?? 5)
const carriers = (name) => inRepository(`examples/carriers/${name}`)
const ASSAYS = ["sscp", "csge", "sequencing", "aso", "founder"]

const peerData = () => {
  const [header, ...rows] = readFileSync(carriers("cohort.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","))
  const column = (name, read) => rows.map((row) => read(row[header.indexOf(name)], row))
  const assay = (name) => ASSAYS.indexOf(name) + 1 || ASSAYS.length + 1
  return {
    N: rows.length,
    M: 21,
    S: 9,
    A: ASSAYS.length,
    Z: rows.map((row) => row.slice(2, 23).map(Number)),
    x: column("ashkenazi", Number),
    assay1: column("gene1_assay", assay),
    assay2: column("gene2_assay", assay),
    result: column("gene1_result", (first, row) => Number(first) + 2 * Number(row.at(-1))),
    prior_a: [73.5, 27.5, 45, 1, 3.27],
    prior_b: [43.5, 18.5, 4, 1, 0.39],
  }
}

/** Compilation is left out of the timing, and kept between runs. */
const compile = (model) => {
  const folder = inRepository("node_modules/.cache/stan")
  const program = join(folder, model)
  if (existsSync(program)) return program
  mkdirSync(folder, { recursive: true })
  copyFileSync(inRepository(`benchmarks/stan/${model}.stan`), `${program}.stan`)
  const flags = ["STANCFLAGS=--O1", "STAN_CPP_OPTIMS=true", "STAN_NO_RANGE_CHECKS=true"]
  execFileSync("make", ["-C", process.env.CMDSTAN, ...flags, program], { stdio: "ignore" })
  return program
}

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
  const files = Array.from({ length: availableParallelism() }, (_, chain) =>
    join(scratch, `chain${chain}.csv`),
  )
  const flags = `sample num_samples=${draws} algorithm=hmc metric=dense_e random seed=${seed}`.split(" ")
  const chains = await Promise.all(
    files.map((file, chain) =>
      timed(
        program,
        [...flags, `id=${chain + 1}`, "data", `file=${join(scratch, "data.json")}`, "output", `file=${file}`],
        { stdio: "ignore" },
      ),
    ),
  )
  return { seconds: Math.max(...chains.map(({ seconds }) => seconds)), ess: await smallestEss(...files) }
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

writeFileSync(join(scratch, "data.json"), JSON.stringify(peerData()))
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
