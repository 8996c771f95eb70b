// Reads each genotype format from start to end, whole process: `manb train --classic`, which also builds and
// writes a model, beside plink2 counting the same file's genotypes, in all samples and then by class as cupel must.
//   node benchmarks/readers.js
import { execFileSync } from "node:child_process"
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, median, scratch, table, timed } from "./harness.js"

const ROUNDS = 3
const CASES = [
  [100_000, 40_000, []],
  [1411, 312_318, ["bgzip.vcf.gz"]],
  [10_000, 20_000, ["bgzip.vcf.gz", "gzip.vcf.gz"]],
]

const at = (name) => join(scratch, name)
const inScratch = { cwd: scratch, stdio: ["ignore", "ignore", "inherit"] }
const plink2 = (line) => timed("plink2", line.split(" "), inScratch)
const row = table(
  "File",
  "Samples × variants",
  "MB",
  "cupel (s)",
  "Peak MB",
  "plink2 (s)",
  "Ratio",
  "plink2 by class (s)",
  "Ratio",
)

/** Times one file, and gives the predictions of the model that was trained on it. */
const compare = async (name, shape) => {
  const input = name.endsWith(".pgen") ? "--pfile d" : `--vcf ${name}`
  const [ours, whole, byClass] = [[], [], []]
  for (let round = 0; round < ROUNDS; round++) {
    rmSync(at("model"), { force: true })
    ours.push(
      await cupel("manb", "train", at(name), "--pheno", at("class.txt"), "--classic", "--out", at("model")),
    )
    whole.push(await plink2(`${input} --geno-counts --out counts`))
    byClass.push(await plink2(`${input} --pheno class.txt --loop-cats class --geno-counts --out counts`))
  }
  const [own, ...peers] = [ours, whole, byClass].map((runs) => median(runs.map(({ seconds }) => seconds)))
  const sizes = [statSync(at(name)).size / 1e6, Math.max(...ours.map(({ megabytes }) => megabytes))].map(
    Math.round,
  )
  row(
    name,
    shape,
    sizes[0],
    own.toFixed(2),
    sizes[1],
    ...peers.flatMap((peer) => [peer.toFixed(2), (own / peer).toFixed(2)]),
  )
  await cupel("manb", "predict", at("model"), at("d.pgen"), "--out", at("predictions.csv"))
  return readFileSync(at("predictions.csv"), "utf8")
}

for (const [samples, variants, vcfs] of CASES) {
  const shape = `${samples.toLocaleString("en")} × ${variants.toLocaleString("en")}`
  await plink2(`--dummy ${samples} ${variants} 0.01 acgt --seed 1 --make-pgen --out d`)
  const classes = Array.from({ length: samples }, (_, i) => `per${i}\t${i % 3 ? "control" : "case"}\n`)
  writeFileSync(at("class.txt"), `#IID\tclass\n${classes.join("")}`)
  const expected = await compare("d.pgen", shape)
  for (const name of vcfs) {
    if (name === "bgzip.vcf.gz") await plink2("--pfile d --export vcf bgz --out bgzip")
    else execFileSync("sh", ["-c", `gzip -dc bgzip.vcf.gz | gzip -1 > ${name}`], inScratch)
    if ((await compare(name, shape)) !== expected)
      throw new Error(`${name} and the .pgen gave different models.`)
  }
}
