import { readdirSync, readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { beforeAll, expect, it } from "vitest"
import { cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()
const fixture = (name) => fileURLToPath(new URL(`fixtures/fitted/${name}`, import.meta.url))
const study = write(
  "study.yaml",
  readFileSync(fixture("study.yaml"), "utf8")
    .replace("cohort.csv", JSON.stringify(fixture("cohort.csv")))
    .replace("draws: 100", "draws: 400"),
)
const flags = ["--folds", "3", "--combiner", "log", "--combiner", "{ name: linear, select: false }"]
const compare = (...more) => cupel("compare", study, ...flags, "--threads", "1", ...more)
const [first, second] = [path("1.shard"), path("2.shard")]

beforeAll(() => {
  expect(compare("--shard", "1/2", "--out", first).status).toBe(0)
  expect(compare("--shard", "2/2", "--out", second).status).toBe(0)
})

it("gives the same files from two threads as from shards merged in any order", () => {
  const whole = compare("--out", path("whole"), "--threads", "2")
  const merged = compare("--out", path("merged"), "--merge", second, first)
  expect(whole.stdout).toMatch(/3 folds of 80 subjects[\s\S]*linear\(select=false\)/)
  expect(merged.stdout.replace("merged", "whole")).toBe(whole.stdout)
  const tables = readdirSync(path("whole")).filter((name) => name.endsWith(".csv"))
  expect(tables).toHaveLength(6)
  for (const name of tables)
    expect(readFileSync(path("merged", name), "utf8")).toBe(readFileSync(path("whole", name), "utf8"))
})

it.each([
  ["a missing shard", [first], /these are missing: 2/],
  ["a repeated shard", [first, first, second], /It repeats/],
  ["other options", [first, second, "--equate"], /with other options/],
  ["another seed", [first, second, "--seed", "2"], /with other options/],
  // To get this far, the committed sample has had to open.
  ["another study's shard", [fixture("shard.cupel")], /made from another study/],
  [
    "a newer shard",
    [write("new.shard", '{"format":"cupel-compare-shard","version":2}')],
    /version 2 of the cupel-compare-shard/,
  ],
])("refuses to merge %s", (_, given, message) => {
  const { status, stderr } = compare("--out", path("refused"), "--merge", ...given)
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
})

it("exits 3 and writes only diagnostics when a fold has not converged", () => {
  const short = write("short.yaml", readFileSync(study, "utf8").replace("draws: 400", "maxDraws: 20"))
  expect(cupel("compare", short, ...flags, "--threads", "1", "--out", path("short")).status).toBe(3)
  expect(readdirSync(path("short")).filter((name) => name[0] !== ".")).toEqual(["folds.csv"])
})
