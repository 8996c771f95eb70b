import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { genotypeFolder, madeCohort } from "../../../packages/engine/test/made-genotypes.ts"
import { cupel } from "./cupel.ts"

const { path, write, bed, csv, rowsOf, bytes } = genotypeFolder()
const cohort = madeCohort(500, 28)
const data = bed("cohort", cohort)

const succeed = (...args) => {
  const { status, stdout, stderr } = cupel(...args, "--quiet")
  expect(status, stderr).toBe(0)
  return stdout
}

const SAMPLES = 6000
const ids = Array.from({ length: SAMPLES }, (_, j) => `s${j}`)

/** A fileset of random calls, in which every variant follows the outcome if they are `linked`. */
const randomFileset = (name, variants, linked) => {
  const noise = (i) => Math.imul(Math.imul(i, i) + 1, 2654435761) >>> 24
  const calls = Buffer.alloc(
    (SAMPLES / 4) * variants,
    Buffer.from(Array.from({ length: 100_003 }, (_, i) => noise(i))),
  )
  // The even samples are the cases, and this takes every copy from a fifth of them.
  if (linked) for (let at = 0; at < calls.length; at += 5) calls[at] |= 0x33
  write(`${name}.bim`, Array.from({ length: variants }, (_, i) => `1 v${i} 0 ${i + 1} A G\n`).join(""))
  write(`${name}.fam`, ids.map((id, j) => `0 ${id} 0 0 0 ${2 - (j % 2)}\n`).join(""))
  return write(`${name}.bed`, Buffer.concat([Buffer.from("6c1b01", "hex"), calls]))
}

it("gives the same bytes on one thread and on three", () => {
  // Threads start only for enough work: linkage needs a long shortlist, and counting and scoring many classes.
  const [linked, long] = [randomFileset("linked", 2000, true), randomFileset("long", 16_000, false)]
  const pheno = csv("groups.csv", [["id", "group"], ...ids.map((id, j) => [id, `g${j % 80}`])])
  const [one, three] = ["1", "3"].map((threads) => {
    const manb = (out, ...args) => succeed("manb", ...args, "--threads", threads, "--out", path(out))
    manb("model", "train", linked)
    manb("cv", "cv", linked, "--classic", "--folds", "2")
    manb("groups", "train", long, "--pheno", pheno, "--classic")
    manb("risks.csv", "predict", path("groups"), long)
    return Buffer.concat(["model", "cv/predictions.csv", "groups", "risks.csv"].map(bytes))
  })
  expect(one.equals(three)).toBe(true)
})

it("exits 2 on a mismatched fileset", () => {
  bed("odd", cohort)
  write("odd.bim", "1 v 0 5 A G\n")
  const { status, stderr } = cupel("manb", "train", path("odd.bed"), "--out", path("none"))
  expect([status, stderr]).toEqual([2, expect.stringContaining("belongs to another fileset")])
})

it("joins a study as two score models and a combiner", () => {
  succeed("manb", "train", data, "--out", path("trained"))
  succeed("manb", "export", path("trained"), "--out", path("pgs.txt"))
  const rows = cohort.ids.map((id, j) => [id, cohort.phenotypes[j] - 1, ((j * 37) % 100) / 100])
  csv("cohort.csv", [["id", "result", "noise"], ...rows.reverse(), ["ungenotyped", 0, 0.5]])
  const study = {
    data: "cohort.csv",
    id: "id",
    scores: [
      "noise",
      { name: "fitted", model: { name: "manb", genotypes: "cohort.bed" } },
      { name: "given", model: { name: "manb", genotypes: "cohort.bed", file: "trained" } },
      { name: "published", model: { name: "pgs", genotypes: ["cohort.bed"], file: "pgs.txt" } },
    ],
    tests: [{ result: "result", sensitivity: 1, specificity: 1 }],
    combiner: "manb",
  }
  succeed("evaluate", write("study.json", JSON.stringify(study)), "--out", path("results"))
  const auc = (score) =>
    rowsOf("results/metrics.csv").find((row) => row.slice(0, 4).join() === `${score},all,truth,auc`)
  for (const score of ["fitted", "published"]) expect(Number(auc(score)[4])).toBeGreaterThan(0.72)
  expect(Number(auc("fitted")[4])).toBeLessThan(Number(auc("given")[4]))
  expect(auc("fitted")[7]).toBe("500")
  expect(readFileSync(path("results/parameters.csv"), "utf8")).toContain("weight[manb]")
})
