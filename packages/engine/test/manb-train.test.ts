import { truncateSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { gzipSync } from "node:zlib"
import { describe, expect, it } from "vitest"
import { crossValidateManb, predictManb, trainManb } from "../src/index.ts"
import { genotypeFolder, madeCohort, runHere, someSamples, swapped, withVariants } from "./made-genotypes.ts"

const folder = genotypeFolder()
const cohort = madeCohort(601, 40)
const bed = folder.bed("all", cohort)
const outcomes = cohort.ids.map((id, j) => [id, cohort.phenotypes[j]])
const pheno = folder.csv("pheno.csv", [["id", "status"], ...outcomes])

const train = (data, options = {}) => runHere(trainManb({ data: [data].flat(), ...options }))
const risksFrom = async (data, options = {}, onto = { data: [bed] }) => {
  await train(data, { ...options, out: folder.path("model") })
  return (await runHere(predictManb({ model: folder.path("model"), ...onto }))).columns.at(-1)[1]
}
const furthest = (a, b) => Math.max(...a.map((x, j) => Math.abs(x - b[j])))

describe.each([{ classic: true }, { classic: false }])("with %o", (method) => {
  it("gets one model from a .bed, from a VCF with other alleles and order, and from a file for each chromosome", async () => {
    const expected = await risksFrom(bed, method)
    const reordered = {
      ...cohort,
      variants: cohort.variants.map((v, i) => (i % 3 ? swapped(v) : v)).reverse(),
    }
    expect(
      furthest(await risksFrom(folder.vcf("all", reordered), { ...method, pheno }), expected),
    ).toBeLessThan(1e-12)
    const split = ["1", "2"].map((name) =>
      folder.bed(
        `chr${name}`,
        withVariants(cohort, (v) => (v.chromosome === name ? v : undefined)),
      ),
    )
    expect(await risksFrom(split, method)).toEqual(expected)
  })

  it("reads genotypes written as letters, in either order, as the .bed's", async () => {
    const letters = (v, j) =>
      ["00", v.other + v.other, j % 2 ? `${v.allele}/${v.other}` : v.other + v.allele, v.allele + v.allele][
        v.copies[j] + 1
      ]
    const table = folder.csv("letters.csv", [
      ["id", "status", ...cohort.variants.map(({ id }) => id)],
      ...outcomes.map((row, j) => [...row, ...cohort.variants.map((v) => letters(v, j))]),
    ])
    const risks = await risksFrom(table, { ...method, target: "status" }, { data: [table] })
    expect(furthest(risks, await risksFrom(bed, method))).toBeLessThan(1e-9)
  })
})

it("moves to a stated prevalence by shifting every log odds alike", async () => {
  const [plain, moved] = [await risksFrom(bed), await risksFrom(bed, { prevalence: 0.01 })]
  const cases = cohort.phenotypes.filter((code) => code === 2).length
  const ratio = 0.01 / 0.99 / ((cases + 1) / (602 - cases))
  for (const j of [0, 300])
    expect(moved[j] / (1 - moved[j]) / (plain[j] / (1 - plain[j]))).toBeCloseTo(ratio, 10)
})

it("lets a covariate join the variants, and then asks for it", async () => {
  const rows = outcomes.map(([id, code], j) => [id, 40 + (j % 29) + 12 * code])
  const covar = folder.csv("covar.csv", [["id", "age"], ...rows.reverse()])
  const { summary } = await train(bed, { covar, out: folder.path("model") })
  expect(summary.strongest[0].feature).toBe("age")
  await expect(runHere(predictManb({ model: folder.path("model"), data: [bed] }))).rejects.toThrow(
    /"age".*--covar/,
  )
})

describe("phenotypes and samples", () => {
  const coded = (name, recode) => folder.bed(name, { ...cohort, phenotypes: cohort.phenotypes.map(recode) })

  it("refuses a .fam coded 0/1 until the coding is stated", async () => {
    const path = coded("zero-one", (code) => code - 1)
    await expect(train(path)).rejects.toThrow(/--coding 01/)
    expect((await train(path, { coding: "01" })).bytes).toEqual((await train(bed)).bytes)
  })

  it("keeps 0 and -9 missing, and prints the counts", async () => {
    const { bytes, summary } = await train(coded("gaps", (code, j) => (j < 20 ? [0, -9][j % 2] : code)))
    const rest = someSamples(cohort, (j) => j >= 20)
    const cases = rest.phenotypes.filter((code) => code === 2).length
    expect(summary.notes[0]).toContain(
      `${581 - cases} control (coded 1), ${cases} case (coded 2), 20 missing`,
    )
    expect(bytes).toEqual((await train(folder.bed("rest", rest))).bytes)
  })

  it("joins by id, and counts the unmatched on both sides", async () => {
    const shuffled = folder.csv("shuffled.csv", [["id", "status"], ["x", 1], ...outcomes.slice(2).reverse()])
    const { bytes, summary } = await train(bed, { pheno: shuffled })
    expect(summary.notes[0]).toContain("599 ids matched; 2 subjects have no row, and 1 row has no subject")
    expect(bytes).toEqual((await train(coded("two-less", (code, j) => (j < 2 ? 0 : code)))).bytes)
  })

  it("reads PLINK's phenotype files, with and without a header", async () => {
    const body = outcomes.map((row) => `0\t${row.join(" ")}\n`).join("")
    for (const text of [body, `#FID IID PHENO\n${body.replaceAll("\t", " ")}`])
      expect((await train(bed, { pheno: folder.write("plink.txt", text) })).bytes).toEqual(
        (await train(bed)).bytes,
      )
  })

  it("reads a headerless file that is gzipped, or starts with someone who has no genotypes", async () => {
    const body = outcomes.map((row) => `0 ${row.join("\t")}\n`).join("")
    for (const content of [gzipSync(body), `0 stranger 2\n${body}`])
      expect((await train(bed, { pheno: folder.write("plink.txt", content) })).bytes).toEqual(
        (await train(bed)).bytes,
      )
  })

  it("takes a number after IID for the name of a column", async () => {
    const text = `FID IID 20002\n${outcomes.map((row) => `0 ${row.join(" ")}\n`).join("")}`
    const { bytes } = await train(bed, { pheno: folder.write("field.txt", text), target: "20002" })
    expect(bytes).toEqual((await train(bed)).bytes)
  })

  it("reads outcomes from a workbook, and in a stated encoding", async () => {
    const text = Buffer.from(`id,état\n${outcomes.join("\n")}`, "latin1")
    const options = { pheno: folder.write("latin.csv", text), target: "état", encoding: "windows-1252" }
    expect((await train(bed, options)).bytes).toEqual((await train(bed)).bytes)
    const workbook = fileURLToPath(new URL("../../tables/test/fixtures/two-sheets.xlsx", import.meta.url))
    await expect(train(bed, { pheno: workbook })).rejects.toThrow(/sheets/)
  })

  it("never takes the outcome for a feature, however its accents are typed", async () => {
    const table = folder.csv("accents.csv", [
      ["id", "état", "colour"],
      ...outcomes.map((row, j) => [...row, j % 3]),
    ])
    expect((await train(table, { target: "état".normalize("NFD") })).summary.features).toBe(1)
  })

  it("refuses a .fam in which a space has split an id, or that is UTF-16", async () => {
    const path = folder.bed("spaced", { ...cohort, ids: cohort.ids.with(5, "Ann Lee") })
    await expect(train(path)).rejects.toThrow(/row 6: The line has 7 fields/)
    folder.write("spaced.fam", Buffer.from(`\uFEFF${folder.bytes("all.fam")}`, "utf16le"))
    await expect(train(path)).rejects.toThrow(/not UTF-8/)
  })

  it("makes no class of a stray word, or of someone who has no genotypes", async () => {
    const table = (rows) => ({ pheno: folder.csv("stray.csv", [["id", "status"], ...rows]) })
    const stray = table(outcomes.with(0, ["0000", "#DIV/0!"]))
    await expect(train(bed, stray)).rejects.toThrow(/"#DIV\/0!" among the codes.*--coding labels/)
    expect((await train(bed, { ...stray, coding: "labels", classic: true })).summary.classes).toHaveLength(3)
    const { bytes } = await train(bed, table([...outcomes, ["x", "withdrawn"], ["y", 3]]))
    expect(bytes).toEqual((await train(bed)).bytes)
  })

  it("keeps ids as text", async () => {
    const numbers = folder.csv("numbers.csv", [
      ["id", "status"],
      ...outcomes.map(([id, code]) => [Number(id), code]),
    ])
    await expect(train(bed, { pheno: numbers })).rejects.toThrow(/007 is not 7/)
  })

  it("refuses one class, a measurement, and repeated ids", async () => {
    await expect(train(coded("cases", () => 2))).rejects.toThrow(/one class/)
    await expect(train(coded("heights", (_, j) => 150.5 + (j % 9)))).rejects.toThrow(/not a measurement/)
    await expect(train(folder.bed("twins", { ...cohort, ids: cohort.ids.with(5, "0004") }))).rejects.toThrow(
      /share an id.*"0004"/,
    )
  })
})

describe("filesets", () => {
  it("refuses a truncated .bed, and files with different samples", async () => {
    truncateSync(folder.bed("short", cohort), 5000)
    await expect(train(folder.path("short.bed"))).rejects.toThrow(/truncated/)
    await expect(
      train([
        bed,
        folder.bed(
          "fewer",
          someSamples(cohort, (j) => j > 0),
        ),
      ]),
    ).rejects.toThrow(/samples are not those/)
  })

  it("leaves out sex chromosomes and repeated variants, and says so", async () => {
    const extra = [
      { ...cohort.variants[1], chromosome: "chrX" },
      { ...swapped(cohort.variants[13]), id: "again" },
    ]
    const path = folder.bed("extra", { ...cohort, variants: [...cohort.variants, ...extra] })
    const { bytes, summary } = await train(path, { classic: true })
    expect(summary.notes.join(" ")).toMatch(
      /1 variant on X.*1 variant with the position and alleles of an earlier one: "again"/,
    )
    expect(bytes).toEqual((await train(bed, { classic: true })).bytes)
    expect((await train(path, { classic: true, allChromosomes: true })).summary.features).toBe(41)
  })
})

describe("cross-validation", () => {
  const validate = async (data, options = {}) => {
    const { result } = await runHere(crossValidateManb({ data: [data], out: folder.path("cv"), ...options }))
    const rows = folder.rowsOf("cv/predictions.csv").slice(1)
    return {
      result,
      rows: rows.map(([id, , risk, status, fold]) => ({ id, risk: Number(risk), status, fold })),
    }
  }

  it("gives each fold what the classic model trained on the other folds does", async () => {
    const { rows } = await validate(bed, { classic: true, folds: 3 })
    const risks = await risksFrom(
      folder.bed(
        "others",
        someSamples(cohort, (j) => rows[j].fold !== "2"),
      ),
      { classic: true },
    )
    for (const [j, { fold, risk }] of rows.entries()) if (fold === "2") expect(risk).toBeCloseTo(risks[j], 12)
    const cases = ["1", "2", "3"].map(
      (name) => rows.filter(({ fold, status }) => fold === name && status === "case").length,
    )
    expect(Math.max(...cases) - Math.min(...cases)).toBeLessThanOrEqual(1)
  })

  it("lets nothing about one held-out subject reach the others of that fold", async () => {
    const { rows } = await validate(bed, { folds: 2 })
    const altered = withVariants(cohort, (v) => ({
      ...v,
      copies: v.copies.map((copies, j) => (rows[j].fold === "1" && j % 2 ? 2 : copies)),
    }))
    const again = (await validate(folder.bed("altered", altered), { folds: 2 })).rows
    for (const [j, row] of rows.entries())
      if (row.fold === "1" && j % 2 === 0) expect(again[j].risk).toBeCloseTo(row.risk, 12)
  })

  it("keeps families together, and beats naive Bayes on linked variants", async () => {
    const families = cohort.ids.map((_, j) => `f${j % 40}`)
    const { rows, result } = await validate(folder.bed("families", { ...cohort, families }), {
      cluster: "FID",
    })
    expect(result.flags).toEqual(["--folds 5", "--cluster FID"])
    expect(new Set(rows.map(({ fold }, j) => `${families[j]} ${fold}`)).size).toBe(40)
    const loss = rows.reduce(
      (total, { risk, status }) => total - Math.log(status === "case" ? risk : 1 - risk) / 601,
      0,
    )
    expect(result.models[0].logLoss).toBeCloseTo(loss, 10)
    expect(loss).toBeLessThan(Math.min(result.guessingLogLoss, result.models[1].logLoss) - 0.05)
  })
})
