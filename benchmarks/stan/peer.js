// Runs the hand-written Stan models on the carriers study. Needs CMDSTAN to name a CmdStan installation.
import { execFileSync } from "node:child_process"
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import { inRepository, scratch, timed } from "../harness.js"

export const carriers = (name) => inRepository(`examples/carriers/${name}`)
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
export const compile = (model) => {
  const folder = inRepository("node_modules/.cache/stan")
  const program = join(folder, model)
  if (existsSync(program)) return program
  mkdirSync(folder, { recursive: true })
  copyFileSync(inRepository(`benchmarks/stan/${model}.stan`), `${program}.stan`)
  const flags = ["STANCFLAGS=--O1", "STAN_CPP_OPTIMS=true", "STAN_NO_RANGE_CHECKS=true"]
  execFileSync("make", ["-C", process.env.CMDSTAN, ...flags, program], { stdio: "ignore" })
  return program
}

/** One chain per core. Gives the wall seconds of the slowest, and each chain's file of draws. */
export const sampleStan = async (program, draws, seed) => {
  writeFileSync(join(scratch, "data.json"), JSON.stringify(peerData()))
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
  return { seconds: Math.max(...chains.map(({ seconds }) => seconds)), files }
}
