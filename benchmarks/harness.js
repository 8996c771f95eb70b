// What the benchmarks share: whole-process timing, a scratch folder, and Markdown tables.
import { spawn } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { cpus, tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"

export const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url))

export const scratch = mkdtempSync(join(tmpdir(), "cupel-benchmark-"))
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }))

let runs = 0

/** Runs a program to its end under GNU time, and gives its wall seconds and peak megabytes. */
export const timed = (program, args, options = {}) =>
  new Promise((resolve, reject) => {
    const usage = join(scratch, `usage-${runs++}`)
    const start = performance.now()
    const child = spawn("/usr/bin/time", ["-f", "%M", "-o", usage, program, ...args.map(String)], {
      stdio: ["ignore", "ignore", "inherit"],
      ...options,
    })
    child.on("error", reject).on("exit", (status) => {
      const seconds = (performance.now() - start) / 1000
      if (status === 0) resolve({ seconds, megabytes: Number(readFileSync(usage, "utf8")) / 1024 })
      else reject(new Error(`${program} ${args.join(" ")} ended with status ${status}`))
    })
  })

export const cupel = (...args) =>
  timed(process.execPath, [inRepository("apps/cli/bin.js"), ...args, "--quiet"])

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** The median time and the largest peak memory of several runs. `run` is given a fresh seed each time. */
export const repeated = async (times, run) => {
  const results = []
  for (let i = 0; i < times; i++) results.push(await run(1 + Math.floor(Math.random() * 1e6)))
  return {
    seconds: median(results.map(({ seconds }) => seconds)),
    megabytes: Math.max(...results.map(({ megabytes }) => megabytes)),
  }
}

/** Prints a table's header, and returns a function that prints a row. */
export const table = (...header) => {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`)
  console.log(`\n${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}\n`)
  row(...header)
  row(...header.map(() => "---"))
  return row
}
