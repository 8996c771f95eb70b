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

it("gives the same bytes on one thread and on three", () => {
  // Large enough for threads to start: a prime number of random bytes, repeated.
  const [samples, variants] = [20_000, 16_000]
  const pattern = Buffer.from(
    Array.from({ length: 100_003 }, (_, i) => Math.imul(i * i + 1, 2654435761) >>> 24),
  )
  const calls = Buffer.alloc((samples / 4) * variants, pattern)
  write("large.bim", Array.from({ length: variants }, (_, i) => `1 v${i} 0 ${i + 1} A G\n`).join(""))
  write(
    "large.fam",
    Array.from(
      { length: samples },
      (_, j) => `0 s${j} 0 0 0 ${(calls[j >> 2] >> (2 * (j & 3))) & 2 && j % 3 ? 2 : 1}\n`,
    ).join(""),
  )
  const large = write("large.bed", Buffer.concat([Buffer.from("6c1b01", "hex"), calls]))
  const [one, three] = ["1", "3"].map((threads) => {
    succeed("manb", "train", large, "--threads", threads, "--out", path("model"))
    succeed("manb", "cv", large, "--classic", "--folds", "2", "--threads", threads, "--out", path("cv"))
    return Buffer.concat([bytes("model"), bytes("cv/predictions.csv")])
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
