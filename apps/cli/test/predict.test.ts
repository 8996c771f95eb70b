import { spawnSync } from "node:child_process"
import { cpSync, mkdirSync, readFileSync, renameSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { describe, expect, it } from "vitest"
import { bin, cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()
const fixture = (name) => fileURLToPath(new URL(`fixtures/fitted/${name}`, import.meta.url))
const results = fixture("results")

const rowsOf = (file) => {
  const [header, ...lines] = readFileSync(file, "utf8").trimEnd().split("\n")
  return lines.map((line) =>
    Object.fromEntries(line.split(",").map((cell, c) => [header.split(",")[c], cell])),
  )
}

const predicted = (folder, text, ...flags) => {
  const { status, stdout, stderr } = cupel(
    "predict",
    folder,
    write("new.csv", text),
    "--out",
    path("risks.csv"),
    ...flags,
  )
  expect(status, stderr).toBe(0)
  return { rows: rowsOf(path("risks.csv")), stdout }
}

describe("the committed output folder", () => {
  it("opens, and gives its own subjects what evaluate gave them", () => {
    const { rows } = predicted(results, readFileSync(fixture("cohort.csv")))
    const expected = rowsOf(fixture("results/subjects.csv"))
    expect(rows.map(({ id }) => id)).toEqual(expected.map(({ id }) => id))
    for (const column of ["risk", "posterior", "posterior_first", "posterior_second"]) {
      // Both average the same 200 draws, though not quite evenly.
      for (const [j, row] of rows.entries())
        expect(Math.abs(row[column] - expected[j][column])).toBeLessThan(0.005)
    }
  })

  it("gives risks, as a hand calculation from its draws does, to a table with no results", () => {
    const { rows } = predicted(results, "Site,ID,score\nWEST,007,0.4\n")
    const { specification, positions, draws } = JSON.parse(readFileSync(fixture("results/model.json"))).model
    const inputs = [Math.log(0.4 / 0.6), 0, 1]
    const z = [1, ...specification.combiner.state.profiles.map(({ mean, sd }, m) => (inputs[m] - mean) / sd)]
    const size = positions.length / draws
    const risks = Array.from({ length: draws }, (_, d) => {
      const weights = positions.slice((d + 1) * size - 4, (d + 1) * size)
      return 1 / (1 + Math.exp(-weights.reduce((total, weight, m) => total + weight * z[m], 0)))
    }).sort((a, b) => a - b)
    expect(Object.keys(rows[0])).toEqual(["id", "risk", "lower", "upper"])
    expect(rows[0].id).toBe("007")
    expect(+rows[0].risk).toBeCloseTo(risks.reduce((a, b) => a + b) / draws, 10)
    expect(+rows[0].lower).toBeCloseTo(0.025 * risks[4] + 0.975 * risks[5], 10)
    expect(+rows[0].upper).toBeCloseTo(0.975 * risks[194] + 0.025 * risks[195], 10)
  })

  it("takes the flags that settle a table, and writes no CSV under a workbook's name", () => {
    const table = Buffer.from("id\tscore\tsite\nJosé\t0.4\twest\n", "latin1")
    expect(predicted(results, table, "--encoding", "latin1", "--delimiter", "tab").rows[0].id).toBe("José")
    expect(cupel("predict", results, path("new.csv"), "--out", path("risks.xlsx")).stderr).toContain(
      "plain CSV",
    )
  })

  it("uses the results that there are, and says which it lacks or cannot explain", () => {
    const some = predicted(results, "id,score,site,one\na,0.4,west,1\nb,0.4,west,0\nc,0.4,west,\nd,,west,0\n")
    const [a, b, c, d] = some.rows
    expect([c.note, d.note]).toEqual(["", "No value for score."])
    expect([a.posterior, a.posterior_second]).toEqual(["1", "0"])
    expect(+b.posterior).toBeLessThan(+b.risk)
    expect(+c.posterior).toBeCloseTo(+c.risk, 12)
    expect(some.stdout).toMatch(/no column "two".*\n.*1 subject had no value for score/)
    const [both] = predicted(results, "id,score,site,one,two\na,0.4,west,1,1\n").rows
    expect(both).toMatchObject({
      risk: a.risk,
      posterior: "",
      note: expect.stringMatching(/zero probability/),
    })
  })
})

describe("refusals", () => {
  const model = readFileSync(fixture("results/model.json"), "utf8")
  const fine = "id,score,site\na,0.4,west\n"
  it.each([
    [
      model.replace('"formatVersion":1', '"formatVersion":2'),
      fine,
      /format 2, and this cupel reads up to format 1/,
    ],
    [model.slice(0, 5000), fine, /damaged: it is cut short/],
    [model.replace('"logits":true', '"logits":false'), fine, /damaged: it has changed/],
    [model, "id,score,site\na,0.4,east\n", /row 2, column "site": The category "east" did not occur/],
    [model, "id,site\na,west\n", /column "score": There is no such column/],
  ])("case %#", (text, table, message) => {
    write("model.json", text)
    const { status, stderr } = cupel("predict", path(), write("new.csv", table), "--out", path("refused.csv"))
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
  })
})

it("follows a study with a plugin, a trained score and exclusions to wherever it is moved", () => {
  mkdirSync(path("before/study"), { recursive: true })
  cpSync(fixture("cohort.csv"), path("before/study/cohort.csv"))
  write(
    "before/study/plugin.mjs",
    `export default { name: "made", scoreModels: [{ name: "rate", description: "Half the score, and half the positive rate.",
      score: ({ table, calls, state = calls.reduce((a, b) => a + b) / calls.length }) =>
        ({ values: table.numbers("score").map((score) => (score + state) / 2), state }) }] }`,
  )
  const study = {
    data: "cohort.csv",
    id: "id",
    exclude: [
      { column: "site", is: "west" },
      { column: "one", is: null },
    ],
    scores: [{ model: "rate" }],
    tests: [{ result: "one", sensitivity: 0.8, specificity: 1 }],
    strata: ["site"],
    combiner: { name: "linear", select: false },
    plugins: ["./plugin.mjs"],
  }
  write("before/study/study.json", JSON.stringify(study))
  const args = [bin, "evaluate", path("before/study/study.json"), "--out", "results", "--threads", "1"]
  expect(spawnSync(process.execPath, args, { cwd: path("before") }).status).toBe(0)
  expect(readFileSync(path("before/results/model.json"), "utf8")).not.toContain(path())
  renameSync(path("before"), path("after"))

  const kept = rowsOf(fixture("cohort.csv")).filter(({ site }) => site !== "west")
  const risk = (0.4 + kept.filter(({ one }) => one === "1").length / kept.length) / 2
  const table = "id,score,site,one\na,0.4,north,0\nb,0.4,west,0\nc,0.4,north,\n"
  const [a, b, c] = predicted(path("after/results"), table).rows
  expect(+a.risk).toBeCloseTo(risk, 10)
  expect(+a.posterior).toBeCloseTo((0.2 * risk) / (1 - 0.8 * risk), 10)
  expect(b).toMatchObject({ risk: "", note: expect.stringMatching(/site is west/) })
  expect(c).toMatchObject({ risk: a.risk, posterior: "" })

  renameSync(path("after/study"), path("apart"))
  const moved = predicted(path("after/results"), table, "--study", path("apart/study.json"), "--everyone")
  expect(moved.rows[1].risk).toBe(a.risk)
})
