// MANB beside plink2, whole process, on files with a planted trait.
// Usage: node benchmarks/manb.js [SHAPE...]. It needs plink2, and room for the largest file.
import { rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, repeated, scratch, table, timed } from "./harness.js"
import { expectedLogLoss, plantRisks, readRisks, rowsOf } from "./manb-data.js"

const SHAPES = {
  chapter: { samples: 1411, variants: 312_318, causal: 10 },
  "1gb": { samples: 100_000, variants: 40_000, causal: 300 },
  "4gb": { samples: 200_000, variants: 80_000, causal: 300 },
  tall: { samples: 1_000_000, variants: 1000, causal: 100 },
  wide: { samples: 500, variants: 1_000_000, causal: 5 },
  pgen: { samples: 100_000, variants: 10_000, causal: 300, format: ["pgen", "--pfile", "--make-pgen"] },
  vcf: {
    samples: 20_000,
    variants: 10_000,
    causal: 100,
    format: ["vcf.gz", "--vcf", "--export", "vcf", "bgz", "id-paste=iid"],
  },
}
const RUNS = 3

const at = (name) => join(scratch, name)
const plink2 = (...args) => timed("plink2", args.includes("--out") ? args : [...args, "--out", at("plink")])
const writeRows = (name, rows) => writeFileSync(at(name), `${rows.map((row) => row.join("\t")).join("\n")}\n`)

const makeData = async ({ samples, variants, causal, format }) => {
  await plink2("--dummy", samples, variants, 0.01, "acgt", "--make-bed", "--out", at("data"))
  const risks = plantRisks(at("data"), { causal, spread: 1.5 })
  const fam = rowsOf(at("data.fam")).map((row, j) => [...row.slice(0, 5), Math.random() < risks[j] ? 2 : 1])
  writeRows("data.fam", fam)
  writeRows("class.txt", [
    ["#IID", "class"],
    ...fam.map((row) => [row[1], row[5] === 2 ? "case" : "control"]),
  ])
  writeRows(
    "weights.txt",
    rowsOf(at("data.bim")).map((row) => [row[1], row[4], Math.random() - 0.5]),
  )
  if (!format) return { risks, file: at("data.bed"), input: ["--bfile", at("data")], pheno: [] }
  const [ending, flag, ...conversion] = format
  await plink2("--bfile", at("data"), ...conversion, "--out", at("data"))
  const file = at(`data.${ending}`)
  return {
    risks,
    file,
    input: [flag, flag === "--vcf" ? file : at("data")],
    pheno: ["--pheno", at("class.txt")],
  }
}

/**
 * The share of the true risks' gain over guessing that the predictions reach. plink2's dummy variants are linked,
 * which can make that negative for the classic model, so the check is that the predictions follow the risks.
 */
const checkPredictions = (risks, path) => {
  const predicted = readRisks(path)
  const mean = (of) => risks.reduce((total, _, j) => total + of(j), 0) / risks.length
  const covariance = (a, b) => mean((j) => a[j] * b[j]) - mean((j) => a[j]) * mean((j) => b[j])
  const r =
    covariance(risks, predicted) / Math.sqrt(covariance(risks, risks) * covariance(predicted, predicted))
  if (!(r > 0.5)) throw new Error(`The predictions have a correlation of only ${r} with the true risks.`)
  const share = mean((j) => risks[j])
  const [guess, best, found] = [() => share, (j) => risks[j], (j) => predicted[j]].map((of) =>
    expectedLogLoss(risks, of),
  )
  return `r = ${r.toFixed(2)}, gain ${((100 * (guess - found)) / (guess - best)).toFixed(0)}%`
}

const extrapolated = []
const row = table(
  "Samples × variants",
  "Work",
  "cupel, s",
  "plink2, s",
  "plink2 ÷ cupel",
  "cupel, MB",
  "Against the true risks",
)
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) {
  const shape = SHAPES[name]
  if (!shape) throw new Error(`The shapes are ${Object.keys(SHAPES).join(", ")}.`)
  const { risks, file, input, pheno } = await makeData(shape)
  const counting = await repeated(RUNS, () =>
    plink2(...input, "--pheno", at("class.txt"), "--loop-cats", "class", "--geno-counts"),
  )
  const scoring = await repeated(RUNS, () => plink2(...input, "--score", at("weights.txt")))
  const show = (work, { seconds, megabytes }, peer, checked = "") => {
    const size = `${shape.samples} × ${shape.variants}, .${shape.format?.[0] ?? "bed"}`
    row(
      size,
      work,
      seconds.toFixed(2),
      peer.seconds.toFixed(2),
      (peer.seconds / seconds).toFixed(1),
      megabytes.toFixed(0),
      checked,
    )
    if (name === "4gb") extrapolated.push(`${work}: ${(25 * seconds).toFixed(0)} s`)
  }
  for (const [method, flags] of [
    ["classic", ["--classic"]],
    ["default", []],
  ]) {
    show(
      `Training, ${method}`,
      await repeated(RUNS, (seed) =>
        cupel("manb", "train", file, ...pheno, ...flags, "--seed", seed, "--out", at("model")),
      ),
      counting,
    )
    const predicting = await repeated(RUNS, () =>
      cupel("manb", "predict", at("model"), file, "--out", at("risks.csv")),
    )
    show(`Prediction, ${method}`, predicting, scoring, checkPredictions(risks, at("risks.csv")))
  }
  for (const path of [file, at("data.bed")]) rmSync(path, { force: true })
}
if (extrapolated.length > 0)
  console.log(
    `\nExtrapolated to 500,000 × 800,000 (25 times the 4 GB file), disk time aside. ${extrapolated.join("; ")}.`,
  )
