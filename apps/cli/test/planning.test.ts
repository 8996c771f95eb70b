import { readdirSync, readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()
const text = (...parts) => readFileSync(path(...parts), "utf8")
const rowsOf = (...parts) =>
  text(...parts)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","))
const succeed = (...args) => {
  const { status, stdout, stderr } = cupel(...args, "--quiet")
  expect([status, stderr]).toEqual([0, ""])
  return stdout
}

const WORLD = "--prevalence 0.3 --sensitivity 27/45 --specificity 0.9-0.99 --auc 0.85,0.7".split(" ")

describe("cupel plan", () => {
  it("goes from an evaluation to a design-corrected one, in two rounds", () => {
    succeed("simulate", "cohort", ...WORLD, "--subjects", "200", "--out", path("made"))
    const truth = rowsOf("made", "truth.csv").map(([, status]) => status)
    const evaluate = (line) => {
      const study = write("made/next.yaml", `${text("made", "study.yaml")}combiner: log\n${line}\n`)
      succeed("evaluate", study, "--out", path("results"), "--threads", "1")
    }
    const round = (name, budget) => {
      const advice = succeed("plan", path("results"), "--budget", budget, "--out", path("made", name))
      const rows = rowsOf("made", name).map((row, j) => (row[2] === "1" ? row.with(3, truth[j]) : row))
      write(`made/${name}`, [text("made", name).split("\n")[0], ...rows].join("\n"))
      evaluate(advice.match(/verified: \{.*/)[0])
      return rows.filter((row) => row[2] === "1").length
    }
    evaluate("")
    expect([round("first.csv", "50"), round("second.csv", "500")]).toEqual([50, 150])
    const prevalence = rowsOf("results", "metrics.csv").find(
      (row) => row.slice(1, 4).join() === "all,truth,prevalence",
    )
    expect(Number(prevalence[4])).toBeCloseTo(truth.filter((status) => status === "1").length / 200, 10)
  })
})

describe("cupel simulate", () => {
  const study = ["simulate", ...WORLD, "--subjects", "40,80", "--verified", "0,60", "--replicates", "2"]
  const shard = (name, part, ...more) => {
    succeed(...study, "--shard", part, "--threads", "1", "--out", path(name), ...more)
    return path(name)
  }

  it("gives one answer, in threads or in shards, and merges only a whole run", () => {
    const whole = succeed(...study, "--threads", "2", "--out", path("whole"))
    const [a, b] = [shard("a", "1/2"), shard("b", "2/2")]
    expect(succeed("simulate", "merge", b, a, "--out", path("merged"))).toBe(
      whole.replace(path("whole"), path("merged")),
    )
    for (const name of readdirSync(path("whole"))) expect(text("merged", name)).toBe(text("whole", name))
    expect(new Set(rowsOf("whole", "summary.csv").map((row) => `${row[0]} ${row[1]}`))).toEqual(
      new Set(["40 0", "80 0", "80 60"]),
    )
    for (const [files, cause] of [
      [[a], /missing: 2/],
      [[a, a, b], /repeats/],
      [[a, shard("c", "2/2", "--seed", "2")], /other options/],
    ]) {
      expect(cupel("simulate", "merge", ...files)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(cause),
      })
    }
  })

  it("overrules one rate of a world's test, and keeps the rest of that test", () => {
    const world = write(
      "world.yaml",
      "prevalence: 0.2\ntests: [{ result: reader, sensitivity: 0.6, specificity: 0.9 }]",
    )
    const made = (...rates) =>
      JSON.parse(succeed("simulate", "cohort", world, ...rates, "--json", "--out", path("one"))).rates
    expect(made("--sensitivity", "0.8")).toEqual([{ result: "reader", sensitivity: 0.8, specificity: 0.9 }])
    expect(made("--sensitivity", "0.8", "--specificity", "1")[0].result).toBe("reader")
  })

  it.each([
    [["--verified", "1,000"], "write 1000"],
    [["--scores", "5"], "cannot be used with"],
  ])("refuses %s", (flags, message) =>
    expect(cupel("simulate", ...WORLD, ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    }),
  )

  it("asks for what it was not told", () => {
    const { status, stderr } = cupel("simulate", "--prevalence", "0.2", "--sensitivity", "0.6")
    expect([status, stderr]).toEqual([2, expect.stringContaining("specificity")])
  })
})
