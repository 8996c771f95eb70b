import * as fs from "node:fs"
import { hostname, tmpdir } from "node:os"
import { join } from "node:path"
import { Files } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import { afterEach, beforeEach, describe, expect, it } from "vitest"
import { diskFiles } from "../src/node/files.ts"

const LEDGER = ".cupel-outputs.json"
let root = ""
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), "cupel-"))
})
afterEach(() => fs.rmSync(root, { recursive: true, force: true }))

const at = (...parts) => join(root, ...parts)
const run = (use, signal?) =>
  Effect.runPromise(Files.use(use).pipe(Effect.scoped, Effect.provide(diskFiles)), { signal })
const writeFolder = (files, options?) => run((disk) => disk.writeFolder(at("out"), files, options))
const contents = (folder = at("out")) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => name !== LEDGER)
      .map((name) => [
        name,
        fs.statSync(join(folder, name)).isFile() && fs.readFileSync(join(folder, name), "utf8"),
      ]),
  )

function* failing(error) {
  yield "x".repeat(2 << 20)
  throw error
}

describe("an output folder", () => {
  it("replaces earlier outputs, drops stale ones and keeps the user's files", async () => {
    await writeFolder({ "a.csv": "1", "b.csv": ["2", new Uint8Array([51]), "4"] })
    expect(contents()).toEqual({ "a.csv": "1", "b.csv": "234" })
    fs.writeFileSync(at("out", "notes.txt"), "mine")
    await writeFolder({ "a.csv": "new" })
    expect(contents()).toEqual({ "a.csv": "new", "notes.txt": "mine" })
  })

  it("refuses, early too, to replace a file that cupel did not write or that was edited", async () => {
    await writeFolder({ "a.csv": "1" })
    fs.writeFileSync(at("out", "a.csv"), "2")
    fs.writeFileSync(at("out", "b.csv"), "mine")
    const both = /changed after.*: a\.csv.*\n.*no record of writing: b\.csv/
    await expect(run((disk) => disk.checkFolder(at("out"), ["a.csv", "b.csv"]))).rejects.toThrow(both)
    await expect(writeFolder({ "a.csv": "3", "b.csv": "3" })).rejects.toThrow(both)
    await writeFolder({ "c.csv": "3" })
    expect(contents()).toEqual({ "a.csv": "2", "b.csv": "mine", "c.csv": "3" })
  })

  it("keeps another command's results, and an earlier output that is now an input", async () => {
    await writeFolder({ "a.csv": "1", "cohort.csv": "2" }, { command: "evaluate" })
    await expect(writeFolder({ "a.csv": "3" }, { command: "compare" })).rejects.toThrow("cupel evaluate")
    await writeFolder({ "b.csv": "3" }, { command: "compare" })
    await run((disk) =>
      Effect.andThen(
        disk.open(at("out", "cohort.csv")),
        disk.writeFolder(at("out"), { "a.csv": "4" }, { command: "evaluate" }),
      ),
    )
    expect(contents()).toEqual({ "a.csv": "4", "b.csv": "3", "cohort.csv": "2" })
  })

  it("puts a failed run's files aside only when there are good results", async () => {
    const aside = { aside: "unconverged" }
    await writeFolder({ "draws.csv": "bad" }, aside)
    expect(await writeFolder({ "draws.csv": "worse" }, aside)).toBe(at("out"))
    await writeFolder({ "draws.csv": "good", "metrics.csv": "good" })
    expect(await writeFolder({ "draws.csv": "bad" }, aside)).toBe(at("out", "unconverged"))
    expect(contents()).toEqual({
      "draws.csv": "good",
      "metrics.csv": "good",
      unconverged: false,
      [join("unconverged", "draws.csv")]: "bad",
    })
    await writeFolder({ "draws.csv": "better" })
    expect(contents()).toEqual({ "draws.csv": "better" })
  })

  it("is as it was after a full disk, and is not made by a run that fails", async () => {
    const full = Object.assign(new Error("full"), { code: "ENOSPC" })
    await expect(writeFolder({ "a.csv": failing(full) })).rejects.toThrow("The disk is full")
    expect(contents(root)).toEqual({})
    await writeFolder({ "a.csv": "1", "b.csv": "2" })
    await expect(writeFolder({ "a.csv": "3", "b.csv": failing(full) })).rejects.toThrow("The disk is full")
    expect(contents()).toEqual({ "a.csv": "1", "b.csv": "2" })
  })

  it("is put back when a file cannot be moved into place", async () => {
    await writeFolder({ "a.csv": "1" })
    function* blocked() {
      fs.writeFileSync(at("out", "plots"), "mine")
      yield "2"
    }
    await expect(writeFolder({ "a.csv": "2", "plots/b.svg": blocked() })).rejects.toThrow("is a file")
    expect(contents()).toEqual({ "a.csv": "1", plots: "mine" })
  })

  it("is as it was after a cancelled run", async () => {
    await writeFolder({ "a.csv": "1" })
    const stop = new AbortController()
    function* endless() {
      for (let i = 0; ; i++) {
        if (i === 2) stop.abort()
        yield "x".repeat(1 << 20)
      }
    }
    await expect(
      run((disk) => disk.writeFolder(at("out"), { "a.csv": endless() }), stop.signal),
    ).rejects.toThrow()
    expect(contents()).toEqual({ "a.csv": "1" })
  })

  it("is cleared of what a killed run left", async () => {
    fs.mkdirSync(at("out", `.cupel-partial-${hostname()}-99999999-abcdef`), { recursive: true })
    await writeFolder({ "a.csv": "1" })
    expect(contents()).toEqual({ "a.csv": "1" })
  })

  it("opens a version 1 ledger, and refuses a newer one by name", async () => {
    fs.cpSync(new URL("./fixtures/output-folder-v1", import.meta.url), at("out"), { recursive: true })
    await writeFolder({ "a.csv": "1" }, { command: "evaluate" })
    expect(contents()).toEqual({ "a.csv": "1" })
    fs.writeFileSync(at("out", LEDGER), '{"version":2,"files":{}}')
    await expect(writeFolder({ "a.csv": "1" })).rejects.toThrow("version 2")
  })

  it("cannot be a file", async () => {
    fs.writeFileSync(at("out"), "mine")
    await expect(writeFolder({ "a.csv": "1" })).rejects.toThrow("needs a folder")
  })
})

describe("an output file", () => {
  const write = (content, earlier?) => run((disk) => disk.writeFile(at("out", "x"), content, earlier))

  it("replaces only an earlier output, and keeps its permissions", async () => {
    await write("id,risk\n1,0.5\n")
    fs.chmodSync(at("out", "x"), 0o600)
    await write("id,risk\n2,0.5\n")
    await expect(write("id,other\n")).rejects.toThrow("not an earlier output")
    expect(contents()).toEqual({ x: "id,risk\n2,0.5\n" })
    await write("id,other\n", /^id,risk/)
    expect(contents()).toEqual({ x: "id,other\n" })
    expect(fs.statSync(at("out", "x")).mode & 0o777).toBe(0o600)
  })

  it("never replaces an input, by whatever path", async () => {
    await write("id\n1\n")
    fs.symlinkSync(at("out", "x"), at("link"))
    const overwrite = (disk) =>
      Effect.andThen(disk.open(at("out", "x")), disk.writeFile(at("link"), "id\n2\n"))
    await expect(run(overwrite)).rejects.toThrow("It is an input")
    expect(contents()).toEqual({ x: "id\n1\n" })
  })

  it("cannot be a folder", async () => {
    await expect(run((disk) => disk.writeFile(root, "x"))).rejects.toThrow("It is a folder")
    await expect(run((disk) => disk.checkFile(`${at("new")}/`, /x/))).rejects.toThrow("It is a folder")
  })
})

describe("an input", () => {
  it("is read in pieces, up to its end", async () => {
    fs.writeFileSync(at("x"), "abcdef")
    const read = (...range) =>
      run((disk) => Effect.flatMap(disk.open(at("x")), (file) => Effect.promise(() => file.read(...range))))
    expect([...(await read(4, 100))]).toEqual([101, 102])
    expect([...(await read(1, 2, new Uint8Array(9)))]).toEqual([98, 99])
    expect([...(await read(9, 2))]).toEqual([])
  })

  it("is refused by name when it is a folder or is absent", async () => {
    await expect(run((disk) => disk.open(root))).rejects.toThrow("It is a folder")
    await expect(run((disk) => disk.open(at("no.csv")))).rejects.toThrow("no.csv: There is no such file")
  })
})
