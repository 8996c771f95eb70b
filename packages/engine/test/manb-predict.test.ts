import { expit } from "@cupel/numerics"
import { describe, expect, it } from "vitest"
import { exportManb, predictManb, trainManb } from "../src/index.ts"
import { genotypeFolder, madeCohort, runHere, swapped, withVariants } from "./made-genotypes.ts"

const folder = genotypeFolder()
const cohort = madeCohort(301, 40)
const bed = folder.bed("all", cohort)
const model = folder.path("model")
const predict = (data, options = {}) => runHere(predictManb({ model, data: [data], ...options }))
const changed = (change, options) => predict(folder.bed("changed", withVariants(cohort, change)), options)

const COMPLEMENT = { A: "T", C: "G", G: "C", T: "A" }
const flipped = (v) => ({ ...v, allele: COMPLEMENT[v.allele], other: COMPLEMENT[v.other] })

await runHere(trainManb({ data: [bed], classic: true, build: "GRCh37", out: model }))
const original = await predict(bed)

describe("variants", () => {
  it("matches by position and alleles, whatever the ids, the allele order and the chr prefix", async () => {
    const { columns, overlap } = await changed((v, i) => ({
      ...(i % 2 ? swapped(v) : v),
      id: "same",
      chromosome: `chr${v.chromosome}`,
    }))
    expect(columns).toEqual(original.columns)
    expect(overlap.variants).toMatchObject({ same: 20, swapped: 20, strand_unknown: 0 })
  })

  it("resolves flips, and then leaves out A/T and C/G variants unless told the strand is shared", async () => {
    const flip = (v, i) => (i === 1 ? flipped(v) : i === 2 ? swapped(flipped(v)) : v)
    const wary = await changed(flip, { minOverlap: 0 })
    expect(wary.overlap.variants).toMatchObject({ flipped: 1, flipped_and_swapped: 1, strand_unknown: 10 })
    expect(wary.columns).toEqual(
      (await changed((v) => (COMPLEMENT[v.allele] === v.other ? undefined : v), { minOverlap: 0 })).columns,
    )
    expect((await changed(flip, { sameStrand: true })).columns).toEqual(original.columns)
  })

  it("lists a repeated variant, and counts it once", async () => {
    const { columns, notes } = await changed((v, i) => (i === 13 ? [v, { ...v, id: "again" }] : v))
    expect(columns).toEqual(original.columns)
    expect(notes.join(" ")).toMatch(/repeats 1 variant.*"again"/)
  })

  it("finds its allele at a site with three alternates", async () => {
    const third = (v) => ({
      ...v,
      allele: `A,GG,${v.allele}`,
      calls: v.copies.map((copies) => ["./.", "0/0", "0/3", "3/3"][copies + 1]),
    })
    const vcf = folder.vcf(
      "several",
      withVariants(cohort, (v, i) => (i === 1 ? third(v) : v)),
    )
    expect((await predict(vcf)).columns).toEqual(original.columns)
  })

  it("matches a variant whose other allele PLINK never saw", async () => {
    const fixed = (allele) => (v, i) =>
      i === 1 ? { ...v, allele: allele ?? v.allele, copies: v.copies.map(() => 0) } : v
    expect((await changed(fixed("0"))).columns).toEqual((await changed(fixed())).columns)
  })

  it("names the build when positions disagree", async () => {
    await expect(changed((v) => ({ ...v, position: v.position + 7 }))).rejects.toThrow(
      /builds may differ: the model's is GRCh37/,
    )
  })

  it("refuses one chromosome of two, and shows the overlap of each", async () => {
    await expect(changed((v) => (v.chromosome === "2" ? v : undefined))).rejects.toThrow(
      /1: 0 of 20; 2: 20 of 20.*every chromosome/,
    )
  })

  it("logs what became of each", async () => {
    await changed((v, i) => (i === 0 ? { ...v, allele: "C" } : v), { matches: folder.path("matches.csv") })
    expect(
      folder
        .rowsOf("matches.csv")
        .slice(1, 3)
        .map((row) => row[5]),
    ).toEqual(["other_alleles", "same"])
  })
})

it("explains a risk with contributions that add up to its log odds", async () => {
  await changed(swapped, { explain: folder.path("why.csv"), top: 40 })
  const own = (id) => folder.rowsOf("why.csv").filter((row) => row[0] === id)
  const total = (id) => own(id).reduce((sum, row) => sum + Number(row[5]), 0)
  const cases = cohort.phenotypes.filter((code) => code === 2).length
  expect(expit(Math.log((cases + 1) / (302 - cases)) + total("0007"))).toBeCloseTo(
    original.columns[1][1][7],
    10,
  )
  const [[, , , feature, value, first], second] = own("0007")
  const { allele, copies } = cohort.variants.find(({ id }) => id === feature)
  expect(value.split("/").filter((letter) => letter === allele).length).toBe(copies[7])
  expect(Math.abs(first)).toBeGreaterThanOrEqual(Math.abs(second[5]))
})

it("exports per-dosage weights that give the same log odds back", async () => {
  const { intercept } = await runHere(exportManb({ model, out: folder.path("pgs.txt") }))
  const [[, scores]] = (await predict(bed, { model: folder.path("pgs.txt") })).columns
  const complete = [...cohort.ids.keys()].filter((j) => cohort.variants.every(({ copies }) => copies[j] >= 0))
  expect(complete.length).toBeGreaterThan(50)
  for (const j of complete) expect(expit(intercept + scores[j])).toBeCloseTo(original.columns[1][1][j], 10)
})

it("gives a missing call a scoring file's mean, and leaves out X", async () => {
  const variant = { chromosome: "1", id: "a", position: 5, allele: "A", other: "G", copies: [0, 1, 2, 2, -1] }
  const tiny = folder.bed("tiny", {
    ids: [..."abcde"],
    phenotypes: [1, 1, 1, 1, 1],
    variants: [variant, { ...variant, chromosome: "X" }],
  })
  const file = folder.write(
    "score.txt",
    "chr_name\tchr_position\teffect_allele\teffect_weight\n1\t5\tG\t0.5\nX\t5\tA\t9\n",
  )
  const { columns, notes } = await predict(tiny, { model: file })
  expect([...columns[0][1]]).toEqual([1, 0.5, 0, 0, 0.375])
  expect(notes[0]).toContain("1 variant on X")
})

it("replaces its own predictions, and no other file", async () => {
  for (const _ of [1, 2]) await predict(bed, { out: folder.path("risks.csv") })
  expect(folder.rowsOf("risks.csv")[0]).toEqual(["id", "p_control", "p_case"])
  await expect(predict(bed, { out: folder.write("mine.csv", "id,p_value\n") })).rejects.toThrow(
    /not replaced/,
  )
})

it("reads a new table as it read the training one, and reports values that it never saw", async () => {
  const rows = ["red", "red", "red", "blue", "blue"].map((colour, j) => [
    `s${j}`,
    colour,
    j < 3 ? "ill" : "well",
  ])
  const [data, out] = [
    [folder.csv("colours.csv", [["person", "colour", "state"], ...rows])],
    folder.path("colours"),
  ]
  await runHere(trainManb({ data, id: "person", target: "state", classic: true, out }))
  const { ids, columns, notes } = await predict(folder.write("new.csv", "colour,person\nRED,a\ngreen,b\n"), {
    model: out,
  })
  expect(ids).toEqual(["a", "b"])
  expect(columns[0][1][0]).toBeGreaterThan(0.7)
  expect(columns[0][1][1]).toBeCloseTo(4 / 7, 12)
  expect(notes.join(" ")).toContain('"colour: green"')
})
