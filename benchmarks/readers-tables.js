// Reads a cohort table and decodes every column, whole process, through `cupel init`, beside R's two readers.
//   node benchmarks/readers-tables.js
import { readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, inRepository, repeated, scratch, table, timed } from "./harness.js"

const [header, ...rows] = readFileSync(inRepository("examples/carriers/cohort.csv"), "utf8")
  .trim()
  .split("\n")
const row = table("Rows", "Columns", "Numbers", "MB", "cupel", "data.table's fread", "read.csv")
const cell = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`

const inFull = (line) => line.replace(/\d\.\d+/g, () => Math.random())

for (const [size, numbers, written] of [
  [rows.length, "4 decimals", String],
  [100_000, "4 decimals", String],
  [100_000, "Full precision", inFull],
  [1_000_000, "4 decimals", String],
]) {
  const file = join(scratch, "cohort.csv")
  const lines = Array.from({ length: size }, (_, i) =>
    written(rows[i % rows.length]).replace(/^[^,]*/, `S${i}`),
  )
  writeFileSync(file, `${header}\n${lines.join("\n")}\n`)
  const inR = (call) => () => timed("Rscript", ["-e", `x <- ${call}`])
  row(
    size.toLocaleString("en"),
    header.split(",").length,
    numbers,
    (statSync(file).size / 1e6).toFixed(1),
    cell(await repeated(3, () => cupel("init", file))),
    cell(await repeated(3, inR(`data.table::fread("${file}", nThread = parallel::detectCores())`))),
    cell(await repeated(3, inR(`read.csv("${file}")`))),
  )
}
