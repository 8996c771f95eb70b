import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, describe, expect, it } from "vitest"
import { loadCohort, loadStudy, plan } from "../src/index.ts"
import { run } from "../src/node/index.ts"

const folder = mkdtempSync(join(tmpdir(), "cupel-"))
afterAll(() => rmSync(folder, { recursive: true }))
const here = (useCase) => run(useCase, { threads: 1 })
const write = (name, ...lines) => {
  writeFileSync(join(folder, name), `${lines.join("\n")}\n`)
  return join(folder, name)
}

describe("a filled-in plan", () => {
  const data = write("cohort.csv", "id,a,b", "007,1,0", "7,0,0", "=x,0,1", "d,0,0")
  const test = (result, detects) => ({ result, detects, sensitivity: 0.8, specificity: 0.9 })
  const HEADER = "id,probability,selected,verified"
  const read = async (lines, tests = [test("a")]) => {
    const study = { data, id: "id", tests, verified: { plan: write("filled.csv", ...lines) } }
    const { status, probability } = (await here(loadCohort(await here(loadStudy(study))))).cohort.verified
    return { status: [...status], probability: [...probability] }
  }

  it("is joined by id, whatever its order and whoever has been excluded since", async () => {
    expect(
      await read([HEADER, "d,0.1,0,", "gone,0.5,1,", "7,0.2,1,no", "'=x,0.3,0,", "007,0.9,1,yes"]),
    ).toEqual({
      status: [1, 0, -1, -1],
      probability: [0.9, 0.2, 0.3, 0.1],
    })
  })

  it("scales the chances by the share that could be found, but not those of earlier, certain subjects", async () => {
    const lines = [`${HEADER},earlier`, "007,1,0,1,1", "7,0.5,1,Unavailable,0", "=x,1,1,0,0", "d,0.25,0,,0"]
    expect(await read(lines)).toEqual({ status: [1, -1, 0, -1], probability: [1, 0.25, 0.5, 0.125] })
  })

  it("is joined by ids that a spreadsheet has stripped of their zeros, unless two could be meant", async () => {
    const study = {
      data: write("padded.csv", "id,a", "007,1", "010,0", "000,0"),
      id: "id",
      tests: [test("a")],
      verified: { plan: write("saved.csv", HEADER, "0,0.1,0,", "10,0.5,1,0", "7,0.9,1,1") },
    }
    expect([...(await here(loadCohort(await here(loadStudy(study))))).cohort.verified.status]).toEqual([
      1, 0, -1,
    ])
    await expect(read([HEADER, "7,0.5,1,1", "=x,0.5,0,", "d,0.5,1,0"])).rejects.toThrow(
      "not in the plan: 007.",
    )
  })

  it("takes subtypes", async () => {
    const lines = [HEADER, "007,1,1,two", "7,1,1,0", "=x,1,1,1", "d,1,1,unavailable"]
    expect((await read(lines, [test("a", "one"), test("b", "two")])).status).toEqual([2, 0, -2, -1])
  })

  it.each([
    ["7,0.5,1,", /row 3, column "verified": These subjects were chosen, but have no status: 7\./],
    ["7,0.5,0,1", /row 3, column "verified": These subjects were not chosen, but have a status: 7\./],
    ["7,0.5,1,maybe", /row 3, column "verified".*maybe/],
    ["7,0,1,1", /row 3, column "probability"/],
    ["7,,0,", /row 3, column "probability"/],
    ["7.0,0.5,1,1", /are not in the plan: 7\./],
  ])("refuses the row %s", async (row, message) => {
    await expect(read([HEADER, "007,0.5,1,1", row, "=x,0.5,0,", "d,0.5,1,0"])).rejects.toThrow(message)
  })
})

describe("plan", () => {
  const out = join(folder, "plan.csv")

  it("replaces an empty plan, but never one that holds a status", async () => {
    write("subjects.csv", "id,risk,posterior", "a,0.5,0.5", "b,0.5,0.5")
    await here(plan(folder, { budget: 1, out }))
    await here(plan(folder, { budget: 2, out }))
    expect(readFileSync(out, "utf8")).toBe("id,probability,selected,verified\na,1,1,\nb,1,1,\n")
    write("plan.csv", "id,probability,selected,verified", "a,1,1,", "b,1,1,0")
    await expect(here(plan(folder, { budget: 1, out }))).rejects.toThrow(/holds verified statuses/)
    expect(readFileSync(out, "utf8")).toContain("b,1,1,0")
  })

  it("counts subjects who were verified with no design as certain, and spends nothing on them", async () => {
    write("subjects.csv", "id,posterior,verified,modelled", "a,1,1,0.5", "b,0.5,,0.5", "c,0.5,,0.5")
    const { probability, selected, counts } = await here(plan(folder, { budget: 1 }))
    expect([...probability]).toEqual([1, expect.closeTo(0.5), expect.closeTo(0.5)])
    expect([selected[0], counts.selected, counts.earlier]).toEqual([0, 1, 1])
  })

  it("names a folder that holds no results", async () => {
    await expect(here(plan(join(folder, "none"), { budget: 1 }))).rejects.toThrow(
      /none: There is no subjects.csv/,
    )
  })
})
