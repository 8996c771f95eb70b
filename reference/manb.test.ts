import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { exportManb, predictManb, trainManb } from "../packages/engine/src/index.ts"
import { genotypeFolder, runHere } from "../packages/engine/test/made-genotypes.ts"
import { shared } from "./shared.ts"

const { path, csv } = genotypeFolder()
const model = path("model")
const rowsOf = (file, separator = ",") =>
  readFileSync(file, "utf8")
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(separator))
const predictions = async (data, options) => {
  await runHere(trainManb({ data: [data], out: model, ...options }))
  return (await runHere(predictManb({ model, data: [data] }))).columns
}
const plink2 = (...args) => execFileSync("plink2", args)
const mice = shared("data/mice-albino/mice-albino.bed")
const tiny = (ending) => shared(`data/1000g-tiny/tiny1000G.${ending}`)

it("matches an independent classic MANB on the cars", async () => {
  const columns = await predictions(shared("data/uci-car/car.csv"), {
    target: "class",
    classic: true,
    expected: 3,
  })
  expect(columns.map(([name]) => name)).toEqual(["p_acc", "p_good", "p_unacc", "p_vgood"])
  for (const [id, ...expected] of rowsOf(shared("cases/manb/car.csv")))
    for (const [c, p] of expected.entries()) expect(columns[c][1][id - 1]).toBeCloseTo(Number(p), 12)
})

it("beats the lasso on the mouse trait, where the classic model is far worse than guessing", async () => {
  const rows = rowsOf(shared("cases/manb/mice-trait.csv"))
  const pheno = csv("trait.csv", [
    ["id", "trait"],
    ...rows.filter(([, , set]) => set === "train").map((row) => row.slice(0, 2)),
  ])
  const heldOutLoss = async (options) => {
    const columns = await predictions(mice, { pheno, ...options })
    const losses = rows.flatMap(([, trait, set], j) =>
      set === "test" ? -Math.log(columns[trait][1][j]) : [],
    )
    return losses.reduce((a, b) => a + b) / losses.length
  }
  expect(await heldOutLoss({})).toBeLessThan(0.526)
  expect(await heldOutLoss({ classic: true })).toBeGreaterThan(5)
})

it.each(["pgen", "vcf.gz"])("gives the reference polygenic scores from the .%s", async (ending) => {
  const { ids, columns, overlap } = await runHere(
    predictManb({ model: shared("data/1000g-tiny/PGS001229-subset.tsv"), data: [tiny(ending)] }),
  )
  expect(overlap.variants).toMatchObject({ same: 942, swapped: 5 })
  for (const [id, , score] of rowsOf(shared("data/1000g-tiny/reference-scores.csv")))
    expect(columns[0][1][ids.indexOf(id)]).toBeCloseTo(Number(score), 11)
})

it.each([true, false])(
  "gets one model of five ancestries from all three formats, with classic %s",
  async (classic) => {
    plink2("--pfile", tiny("pgen").slice(0, -5), "--make-bed", "--out", path("tiny"))
    const options = { pheno: tiny("psam"), target: "SuperPop", classic }
    const expected = await predictions(tiny("pgen"), options)
    for (const data of [tiny("vcf.gz"), path("tiny.bed")])
      expect(await predictions(data, options)).toEqual(expected)
  },
)

it("exports weights that plink2 turns into nearly the model's log odds", async () => {
  const pheno = shared("cases/manb/mice-trait.csv")
  const [controls, cases] = await predictions(mice, { pheno, target: "trait" })
  const { intercept } = await runHere(exportManb({ model, format: "plink2", out: path("weights.txt") }))
  plink2(
    "--bfile",
    mice.slice(0, -4),
    "--score",
    path("weights.txt"),
    "header",
    "cols=+scoresums",
    "--nonfounders",
    "--out",
    path("scored"),
  )
  const gaps = rowsOf(path("scored.sscore"), "\t").map(
    (row, j) => intercept + Number(row.at(-1)) - Math.log(cases[1][j] / controls[1][j]),
  )
  expect(Math.abs(gaps.reduce((a, b) => a + b) / gaps.length)).toBeLessThan(1e-4)
  expect(Math.sqrt(gaps.reduce((total, gap) => total + gap * gap, 0) / gaps.length)).toBeLessThan(0.1)
})
