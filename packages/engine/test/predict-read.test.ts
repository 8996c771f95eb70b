import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { attempt } from "@cupel/schema"
import { afterAll, expect, it } from "vitest"
import { run } from "../src/node/index.ts"
import { readNewcomers } from "../src/predict/read.ts"

const folder = mkdtempSync(join(tmpdir(), "cupel-"))
afterAll(() => rmSync(folder, { recursive: true }))

const read = (content, keys, given = {}) => {
  const file = join(folder, "new")
  writeFileSync(file, content)
  const study = { id: "id", scores: ["score"], tests: [{ result: "pcr" }], ...keys }
  const decode = (table) => attempt(() => [table.ids("id")[0], table.numbers("score")[0]])
  return run(readNewcomers(file, study, given, decode), { threads: 1 })
}

it("reads 1.234 by the study's decimal mark, unless the table rules that out", async () => {
  expect(await read("id;score\na;1.234\n", { decimal: "," })).toEqual(["a", 1234])
  expect(await read("id;score\na;1.234\nb;0.5\n", { decimal: "," })).toEqual(["a", 1.234])
  expect(await read("id;score\na;1.234\n", { decimal: "," }, { decimal: "." })).toEqual(["a", 1.234])
})

it.each(["utf8", "latin1"])("reads %s whatever the study's encoding", async (encoding) =>
  expect(await read(Buffer.from("id,score\nJosé,1\n", encoding), { encoding: "latin1" })).toEqual([
    "José",
    1,
  ]),
)

it("names a bad cell, and not the encoding that the study has settled", () =>
  expect(read(Buffer.from("id,score\nJosé,high\n", "latin1"), { encoding: "latin1" })).rejects.toThrow(
    "not a number",
  ))

it("takes a sheet that the study does not name", async () => {
  const workbook = readFileSync(new URL("../../tables/test/fixtures/two-sheets.xlsx", import.meta.url))
  await expect(read(workbook, { sheet: "Other" })).rejects.toThrow("several sheets")
  expect(await read(workbook, { sheet: "Other" }, { sheet: "Cohort" })).toEqual(["007", 0.125])
})
