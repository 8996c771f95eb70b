import { execFileSync } from "node:child_process"
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { gunzipSync } from "node:zlib"
import { afterAll, describe, expect, it } from "vitest"
import { openFile } from "../packages/engine/src/node/files.ts"
import { readScoringFile } from "../packages/genotypes/src/index.ts"
import { madeVcf } from "../packages/genotypes/test/made-vcf.ts"
import { callsOfVcf, readCalls } from "../packages/genotypes/test/read-calls.ts"
import { shared } from "./shared.ts"

const folder = mkdtempSync(join(tmpdir(), "cupel-"))
afterAll(() => rmSync(folder, { recursive: true }))
const plink2 = (line) =>
  execFileSync("plink2", `${line} --threads 1 --memory 1000`.split(" "), { cwd: folder })
const read = (...path) => readCalls(join(...path), openFile, { rows: 50 })
const expectSame = (found, expected) => {
  expect(found.variants).toEqual(expected.variants)
  expect(found.calls.findIndex((row, i) => row !== expected.calls[i])).toBe(-1)
  expect(found.calls.length).toBe(expected.calls.length)
}

describe("what plink2 writes", () => {
  // The width of a sample's number in a difflist changes at 256 and at 65,536.
  it.each([
    [1, 40],
    [5, 100],
    [255, 400],
    [256, 400],
    [257, 400],
    [3001, 300],
    [65535, 12],
    [65536, 12],
    [9, 70000],
  ])("holds the calls it was given: %i samples, %i records", async (samples, records) => {
    const text = madeVcf(samples, records)
    writeFileSync(join(folder, "made.vcf"), text)
    plink2("--vcf made.vcf --make-pgen --out made")
    plink2("--pfile made --export vcf bgz --out back")
    const expected = callsOfVcf(text)
    for (const name of ["made.pgen", "made.vcf", "back.vcf.gz"])
      expectSame(await read(folder, name), expected)
  })

  it.each(["dosage-freq=0.3", "dosage-freq=0.01", "dosage-freq=1 phase-freq=0.5"])(
    "gives the hard calls beside dosages: %s",
    async (option) => {
      plink2(`--dummy 700 200 0.02 acgt ${option} --seed 1 --make-pgen --out dosage`)
      plink2("--pfile dosage --make-bed --out dosage")
      expectSame(await read(folder, "dosage.pgen"), await read(folder, "dosage.bed"))
    },
  )

  it("gives the mouse genotypes, which are strongly linked, as their .bed has them", async () => {
    const mice = shared(
      "data/mice-albino",
      readdirSync(shared("data/mice-albino")).find((name) => name.endsWith(".bed")),
    )
    plink2(`--bfile ${mice.slice(0, -4)} --make-pgen --out mice`)
    const [pgen, bed] = [await read(folder, "mice.pgen"), await read(mice)]
    expectSame(pgen, bed)
    expect(pgen.header.samples).toEqual(bed.header.samples)
  })
})

it("reads the 1000 Genomes sample alike from its VCF and its .pgen", async () => {
  const stem = shared("data/1000g-tiny/tiny1000G")
  const expected = callsOfVcf(gunzipSync(readFileSync(`${stem}.vcf.gz`)).toString())
  expectSame(await read(`${stem}.vcf.gz`), expected)
  const byId = ({ variants, calls }) => new Map(variants.map(({ id }, i) => [id, calls[i]]))
  expect(byId(await read(`${stem}.pgen`))).toEqual(byId(expected))
})

describe("the VCF specification's valid files", () => {
  const names = readdirSync(shared("data/hts-specs-vcf"), { recursive: true }).filter((name) =>
    name.endsWith(".vcf"),
  )
  it.each(names)("%s", async (name) => {
    const path = shared("data/hts-specs-vcf", name)
    if (name.includes("ploidy")) await expect(read(path)).rejects.toThrow("more than two alleles")
    else expectSame(await read(path), callsOfVcf(readFileSync(path, "utf8")))
  })
})

describe("the PGS Catalog's files", () => {
  const score = async (name) => readScoringFile(await openFile(shared("data/pgs-scoring-files", name)))

  it("refuses one without positions", () =>
    expect(score("PGS000001.txt.gz")).rejects.toThrow("77 with no position"))

  it.each([
    [
      "PGS000001_hmPOS_GRCh38.txt.gz",
      77,
      "GRCh38",
      ["11", "rs78540526", 69516650, "T", "C"],
      [0, 0.16220387987485377, 0.32440775974970754],
    ],
    [
      "PGS000802_hmPOS_GRCh37.txt",
      19,
      "GRCh37",
      ["3", "rs10936599", 169492101, "T", "C"],
      [0, 0.123, 0.123, 0, 0, 0.491],
    ],
    [
      "PGS004255_hmPOS_GRCh38.txt.gz",
      30,
      "GRCh38",
      ["6", ".", 32609603, "G", "A"],
      [-0.09833810000000001, 0.08934160000000001, 0.4437184],
    ],
    ["PGS001229_22.txt", 835, "GRCh37", ["22", "rs5746679", 17080378, "G", "A"], [0, 0.01045457, 0.02090914]],
  ])("%s", async (name, rows, build, first, weights) => {
    const file = await score(name)
    expect([file.variants.length, file.build, file.skipped]).toEqual([rows, build, []])
    expect(Object.values(file.variants[0])).toEqual(first)
    expect([...file.weights.subarray(0, weights.length)]).toEqual(weights)
  })
})
