import { existsSync, readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()
const text = (...file) => readFileSync(path(...file), "utf8")

describe("cupel demo", () => {
  const run = cupel("demo", "--out", path("demo"), "--json", "--threads", "2")
  const { rankings, metrics, known } = JSON.parse(run.stdout)

  it("shows the test picking the wrong score, and the model the right one", () => {
    const best = (target) => rankings.find((r) => r.stratum === "all" && r.target === target).scores[0].score
    const truly = known.filter(({ metric }) => metric === "brier").sort((a, b) => a.value - b.value)[0].score
    expect(best("truth")).toBe(truly)
    expect(best("test")).not.toBe(truly)
    for (const { score, metric, value } of known) {
      const row = metrics.find(
        (r) => r.score === score && r.metric === metric && r.stratum === "all" && r.target === "truth",
      )
      expect(row.lower < value && value < row.upper, `${metric} ${score}`).toBe(true)
    }
  })

  it.each([
    ["metrics.csv", "score,stratum,target,metric,estimate,lower,upper,n"],
    ["differences.csv", "score,versus,stratum,target,metric,estimate,lower,upper,n"],
    ["parameters.csv", "parameter,mean,sd,lower,upper,ess_bulk,ess_tail,rhat"],
    ["subjects.csv", "id,risk,posterior"],
    ["draws.csv", ".chain,.iteration,.draw,sensitivity[result],specificity[result]"],
  ])("writes %s with the documented columns", (file, header) => {
    expect(text("demo", file).slice(0, header.length)).toBe(header)
  })

  it("leaves a study that gives the same files on any number of threads", () => {
    for (const threads of ["1", "3"]) {
      expect(
        cupel("evaluate", path("demo", "study.yaml"), "--out", path(threads), "--threads", threads).status,
      ).toBe(0)
      for (const file of ["draws.csv", "metrics.csv", "differences.csv", "subjects.csv"]) {
        expect(text(threads, file) === text("demo", file), file).toBe(true)
      }
    }
  })
})

const COHORT = `id,a,b,kit,one,two,age
007,0.1,12,old,0,0,50
8,0.7,30,new,1,0,61
9,0.4,3,new,0,1,44
10,0.2,9,old,0,0,39
`
const TEST = "tests:\n  - { result: one, sensitivity: 0.8, specificity: 0.9 }\n"

const evaluate = (study, cohort = COHORT) => {
  write("cohort.csv", cohort)
  return cupel(
    "evaluate",
    write("study.yaml", `data: cohort.csv\nid: id\n${study}`),
    "--out",
    path("out"),
    "--quiet",
    "--threads",
    "1",
  )
}

describe("bad input exits 2 with its place and cause", () => {
  const protocols = (rest) => `tests:\n  - { result: one, protocol: kit, specificity: 1, ${rest} }\n`
  const subtypes =
    "tests:\n  - { result: one, detects: x, sensitivity: 0.8, specificity: 1 }\n  - { result: two, detects: y, sensitivity: 0.8, specificity: 1 }\n"
  it.each([
    ["an unknown key", `scroes: [a]\n${TEST}`, /study\.yaml, line 3, scroes: .*"scores"/],
    [
      "a missing rate",
      "tests:\n  - { result: one, sensitivity: 0.8 }\n",
      /line 4, tests\[0\]\.specificity: This is missing/,
    ],
    ["a rate in percent", TEST.replace("0.8", "80"), /tests\[0\]\.sensitivity: 80 .*between 0 and 1/],
    ["broken YAML", `scores: [a\n${TEST}`, /study\.yaml, line \d/],
    ["a newer format", `version: 9\n${TEST}`, /format 9/],
    ["an unknown column", `scores: [aa]\n${TEST}`, /cohort\.csv.*"aa".*"a"/],
    ["a score on another scale", `scores: [b]\n${TEST}`, /cohort\.csv, row 2, column "b".*range/],
    ["a result used as a covariate", `covariates: [one]\n${TEST}`, /"one" is already used/],
    ["an unknown combiner", `scores: [a]\ncombiner: linaer\n${TEST}`, /line 4, combiner: .*"linear"/],
    [
      "an unknown option",
      `scores: [a]\ncombiner: { name: linear, selct: false }\n${TEST}`,
      /combiner\.selct: .*"select"/,
    ],
    [
      "a sampler that cannot jump",
      `scores: [a]\ncombiner: linear\nsampler: nuts\n${TEST}`,
      /"nuts" cannot .*surrogate/,
    ],
    [
      "a protocol with no prior",
      protocols("sensitivity: { old: 0.6 }"),
      /row 3, column "kit": The protocol "new" has no prior/,
    ],
    [
      "a contradictory order",
      protocols("sensitivity: { old: 0.6, new: 0.9 }, order: [[new, old]]"),
      /order: .*new < old/,
    ],
    [
      "two exclusive subtypes",
      subtypes,
      /row 3: .*zero probability.*exclude/,
      COHORT.replace("new,1,0", "new,1,1"),
    ],
    [
      "a slip in a covariate",
      `covariates: [age]\n${TEST}`,
      /row 4, column "age"/,
      COHORT.replace("44", "4o"),
    ],
    [
      "two bad cells at once",
      `scores: [a]\n${TEST}`,
      /row 5, column "one".*\n.*row 2, column "a"/,
      COHORT.replace("0.1,", "x,").replace("9,old,0", "9,old,?!"),
    ],
  ])("%s", (_, study, message, cohort = COHORT) => {
    const { status, stdout, stderr } = evaluate(study, cohort)
    expect(stderr).toMatch(message)
    expect(stderr).not.toMatch(/\n\s+at /)
    expect([status, stdout]).toEqual([2, ""])
  })
})

it("exits 3 with only the draws and diagnostics when the chains fall short", () => {
  const { status, stderr } = evaluate(`scores: [a]\nsampler: { maxDraws: 20 }\n${TEST}`)
  expect(stderr).toMatch(/did not converge[\s\S]*bulk ESS/)
  expect(status).toBe(3)
  expect(["draws.csv", "parameters.csv", "metrics.csv"].map((file) => existsSync(path("out", file)))).toEqual(
    [true, true, false],
  )
})
