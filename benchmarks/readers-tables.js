// Reads a cohort table and decodes every column, whole process, through `cupel init`.
//   node benchmarks/readers-tables.js
import { readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, inRepository, repeated, scratch, table } from "./harness.js"

const [header, ...rows] = readFileSync(inRepository("examples/carriers/cohort.csv"), "utf8")
  .trim()
  .split("\n")
const row = table("Rows", "Columns", "MB", "Seconds", "Peak MB")

for (const size of [rows.length, 100_000, 1_000_000]) {
  const file = join(scratch, `${size}.csv`)
  const lines = Array.from({ length: size }, (_, i) => rows[i % rows.length].replace(/^[^,]*/, `S${i}`))
  writeFileSync(file, `${header}\n${lines.join("\n")}\n`)
  const { seconds, megabytes } = await repeated(3, () => cupel("init", file))
  row(
    size.toLocaleString("en"),
    header.split(",").length,
    (statSync(file).size / 1e6).toFixed(1),
    seconds.toFixed(2),
    megabytes.toFixed(0),
  )
}
