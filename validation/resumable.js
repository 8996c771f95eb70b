import { createHash } from "node:crypto"
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs"

const folder = new URL("../node_modules/.cache/validation/", import.meta.url)

/**
 * The results of `compute(1)` to `compute(count)`. Each is kept under `settings` as soon as it is done, so a run
 * that was stopped carries on. To start afresh after changing cupel, delete node_modules/.cache/validation.
 */
export const resumable = async (settings, count, compute) => {
  mkdirSync(folder, { recursive: true })
  const file = new URL(`${createHash("sha256").update(JSON.stringify(settings)).digest("hex")}.jsonl`, folder)
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1) : []
  while (lines.length < count) {
    lines.push(JSON.stringify(await compute(lines.length + 1)))
    appendFileSync(file, `${lines.at(-1)}\n`)
  }
  // JSON writes NaN as null.
  return lines.slice(0, count).map((line) => JSON.parse(line, (_, value) => value ?? Number.NaN))
}
