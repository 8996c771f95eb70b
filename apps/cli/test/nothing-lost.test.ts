import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { cpSync, existsSync, readdirSync, readFileSync, watch } from "node:fs"
import { fileURLToPath } from "node:url"
import { beforeAll, describe, expect, it } from "vitest"
import { bin, cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()
const IDS = ["=1+1", "+cmd", "-x", "@sum", "007", "7", "NA", 'a,"b"', "<script>alert(1)</script>"]
const quoted = (text) => `"${text.replaceAll('"', '""')}"`
const cohort = write(
  "cohort.csv",
  `id,=score,__proto__,result\n${Array.from({ length: 40 }, (_, i) => `${quoted(IDS[i] ?? `s${i}`)},${(i + 1) / 41},${i % 2 ? "=x" : "</script><b>"},${Number(i > 27 || i % 9 === 0)}\n`).join("")}`,
)
const studyWith = (name, changes = {}) =>
  write(
    name,
    JSON.stringify({
      data: "cohort.csv",
      id: "id",
      scores: ["=score"],
      strata: ["__proto__"],
      tests: [{ result: "result", sensitivity: { correct: 85, of: 100 }, specificity: 1 }],
      ...changes,
    }),
  )
const study = studyWith("study.json")
const contents = (folder) =>
  Object.fromEntries(
    readdirSync(path(folder), { withFileTypes: true }).map((entry) => [
      entry.name,
      entry.isFile() && readFileSync(path(folder, entry.name), "utf8"),
    ]),
  )
const copyOfResults = (name) => {
  cpSync(path("good"), path(name), { recursive: true })
  return path(name)
}
const start = (...args) => spawn(process.execPath, [bin, ...args])
const onPosix = it.skipIf(process.platform === "win32")

beforeAll(() =>
  expect(cupel("evaluate", study, "--out", path("good"), "--quiet")).toMatchObject({ status: 0, stderr: "" }),
)

describe("earlier results stay as they were", () => {
  it("after a run that does not converge", () => {
    const run = cupel(
      "evaluate",
      studyWith("short.json", { sampler: { draws: 10 } }),
      "--out",
      copyOfResults("short"),
    )
    expect([run.status, run.stderr]).toEqual([3, expect.stringContaining(path("short", "unconverged"))])
    expect(contents("short")).toEqual({
      ...contents("good"),
      unconverged: false,
      ".cupel-outputs.json": expect.any(String),
    })
    expect(existsSync(path("short", "unconverged", "draws.csv"))).toBe(true)
  })

  onPosix("after the disk fills", () => {
    const command = [
      process.execPath,
      bin,
      "evaluate",
      study,
      "--seed",
      "2",
      "--quiet",
      "--out",
      copyOfResults("full"),
    ]
    const run = spawnSync("sh", ["-c", 'ulimit -f 100 && exec "$@"', "sh", ...command], { encoding: "utf8" })
    expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(/^.*was not written.*\n$/)])
    expect(contents("full")).toEqual(contents("good"))
  })

  onPosix("after Ctrl-C while the outputs are being written", async () => {
    const out = copyOfResults("stopped")
    const watcher = watch(out)
    const child = start("evaluate", studyWith("long.json", { sampler: { draws: 10000 } }), "--out", out)
    const exit = once(child, "exit")
    await Promise.race([once(watcher, "change"), exit])
    child.kill("SIGINT")
    watcher.close()
    const [, signal] = await exit
    const after = contents("stopped")
    expect(Object.keys(after)).toEqual(Object.keys(contents("good")))
    // On a busy machine the run may win the race, and then everything must be new.
    if (after["draws.csv"].length > 2 * contents("good")["draws.csv"].length)
      expect(after["run.json"]).toContain("10000")
    else expect([signal, after]).toEqual(["SIGINT", contents("good")])
  })

  it("after a worker dies", () => {
    const plugin = write(
      "fatal.mjs",
      'import { isMainThread } from "node:worker_threads"\nif (!isMainThread) process.exit(9)\nexport default { name: "fatal" }\n',
    )
    const data = fileURLToPath(new URL("../../../examples/carriers/cohort.csv", import.meta.url))
    const tests = [{ result: "gene1_result", sensitivity: 0.8, specificity: 1 }]
    const fatal = studyWith("fatal.json", { data, scores: ["mendel"], strata: [], tests, plugins: [plugin] })
    const run = cupel("evaluate", fatal, "--out", copyOfResults("dead"), "--threads", "2", "--quiet")
    expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(/^A worker thread stopped.*\n$/)])
    expect(contents("dead")).toEqual(contents("good"))
  })
})

it("never writes over the cohort, even when it has an output's name", () => {
  const original = readFileSync(cohort, "utf8")
  const run = cupel(
    "evaluate",
    studyWith("clash.json", { data: write("subjects.csv", original) }),
    "--out",
    path(),
  )
  expect([run.status, run.stderr]).toEqual([2, expect.stringContaining("no record of writing: subjects.csv")])
  expect(readFileSync(path("subjects.csv"), "utf8")).toBe(original)
})

it("ends quietly when its pipe is closed", async () => {
  const child = start("init", cohort)
  child.stdout.destroy()
  const [[status], messages] = await Promise.all([once(child, "exit"), child.stderr.toArray()])
  expect([status, messages]).toEqual([0, []])
})

it("keeps text as text in every output", () => {
  const outputs = contents("good")
  for (const name of Object.keys(outputs).filter((name) => name.endsWith(".csv")))
    expect(outputs[name].match(/(^|,)"?([=+@]|-\D).*/m), name).toBeNull()
  expect(outputs["subjects.csv"]).toMatch(/^'=1\+1,.*\n'\+cmd,.*\n'-x,.*\n'@sum,.*\n007,.*\n7,.*\nNA,/m)
  expect(outputs["report.html"]).not.toMatch(/<\/script><b>|<script>alert/)
})

it("matches its own guarded ids when it reads them back", () => {
  const firstCells = (text) => text.match(/^("(?:[^"]|"")*"|[^,\n]*)(?=,)/gm)
  const guarded = firstCells(contents("good")["subjects.csv"])
  const again = write(
    "again.csv",
    `id,'=score\n${guarded
      .slice(1)
      .map((id) => `${id},0.5\n`)
      .join("")}`,
  )
  const run = cupel("predict", path("good"), again, "--out", path("risks.csv"), "--quiet")
  expect([run.status, run.stderr]).toEqual([0, ""])
  expect(firstCells(readFileSync(path("risks.csv"), "utf8"))).toEqual(guarded)
})

it("refuses too many draws, and a study that nests or expands without end", () => {
  const laughs = Array.from({ length: 12 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i}, `.repeat(9)}]\n`)
  for (const file of [
    studyWith("draws.json", { sampler: { draws: 1e9 } }),
    write("deep.yaml", `data: ${"[".repeat(100000)}`),
    write("laughs.yaml", `k0: &k0 x\n${laughs.join("")}`),
  ]) {
    const run = cupel("evaluate", file, "--out", path("never"))
    expect([run.status, run.stderr.length < 500]).toEqual([2, true])
  }
  expect(existsSync(path("never"))).toBe(false)
})
