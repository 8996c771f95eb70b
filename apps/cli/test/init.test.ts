import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()
const rows = (line) => Array.from({ length: 40 }, (_, i) => line(i)).join("\r\n")
const table = write(
  "export.csv",
  `\uFEFFClinic export\r\n\r\nRecord ID;Family;Age;risk: new #2;Checklist;PCR result;PCR kit;Culture result;Biopsy;Notes\r\n${rows(
    (i) =>
      [
        `00${i}`,
        i >> 1,
        30 + i,
        `0,${10 + 2 * i}`,
        i + 2,
        i > 25 ? "POS" : "neg",
        i % 2 ? "no" : "B",
        1 + Number(i > 22),
        i % 9 ? "" : Number(i > 20),
        "",
      ].join(";"),
  )}\r\n`,
)

it("guesses the role of each column", () => {
  const { subjects, roles } = JSON.parse(cupel("init", table, "--json").stdout)
  expect(subjects).toBe(40)
  expect(roles.map(({ role }) => role).join(" ")).toBe(
    "id cluster covariate score score test protocol test verified unused",
  )
  expect(roles[4].observed).toEqual([2, 41])
  expect(roles[5].protocol).toEqual({ column: "PCR kit", levels: ["B", "no"] })
  expect(roles[7].unsettled).toEqual(["1", "2"])
})

it("drafts a study that runs once its blanks are filled, and not before", () => {
  const study = path("studies", "study.yaml")
  expect(cupel("init", table, "--out", study).status).toBe(0)
  const refused = cupel("evaluate", study, "--out", path("out"))
  expect([refused.status, refused.stderr]).toEqual([
    2,
    expect.stringMatching(/range[\s\S]*sensitivity[\s\S]*specificity/),
  ])
  const filled = readFileSync(study, "utf8")
    .replace("range:", "range:\u00a0[0, 45]")
    .replace("positive: []", "positive: [2]")
    .replace("negative: []", "negative: [1]")
    .replace(/: +# FILL IN$/gm, ": { correct: 90, of: 100 }")
  const run = cupel("evaluate", write("studies/study.yaml", filled), "--out", path("out"), "--quiet")
  expect([run.status, run.stderr]).toEqual([0, ""])
  expect(readFileSync(path("out", "metrics.csv"), "utf8")).toContain("risk: new #2,all,truth,brier")
})

it("takes a column in percent for a score, and prints a command that runs as it stands", () => {
  const gail = write("gail.csv", `Gail (%),result\n${rows((i) => `${i},${i % 2}`)}`)
  const { stdout } = cupel("init", gail, "--out", path("my study.yaml"))
  expect(stdout).toContain(`cupel evaluate '${path("my study.yaml")}'`)
  expect(readFileSync(path("my study.yaml"), "utf8")).toContain('- column: "Gail (%)"')
})

it("never replaces a study or its table", () => {
  const study = write("mine.yaml", "# A draft.\n")
  expect(cupel("init", table, "--out", study).status).toBe(2)
  expect(cupel("init", table, "--out", table).stderr).toContain("It is an input")
  expect(readFileSync(study, "utf8")).toBe("# A draft.\n")
})
