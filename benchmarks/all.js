// Runs every timing benchmark in turn, and prints each one's tables.
import { spawnSync } from "node:child_process"
import { inRepository } from "./harness.js"

const benchmarks = [
  "stan",
  "plugin",
  "commands --huge",
  "compare",
  "diagnose",
  "manb",
  "readers",
  "readers-tables",
  "browser",
]

for (const benchmark of benchmarks) {
  const [name, ...flags] = benchmark.split(" ")
  console.log(`\n## ${name}`)
  const { status } = spawnSync(process.execPath, [inRepository(`benchmarks/${name}.js`), ...flags], {
    stdio: "inherit",
  })
  if (status !== 0) process.exitCode = 1
}
