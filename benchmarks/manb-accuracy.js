// MANB beside glmnet's cross-validated lasso, on fresh traits simulated from real genotypes.
// Usage: node benchmarks/manb-accuracy.js PREFIX [REPEATS], for PREFIX.bed. It needs plink2, and R with glmnet.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, scratch, table, timed } from "./harness.js"
import { expectedLogLoss, plantRisks, readRisks, rowsOf } from "./manb-data.js"

const TRAITS = [
  { causal: 0, spread: 0 },
  { causal: 2, spread: 1, intercept: -1.5 },
  { causal: 10, spread: 0.8 },
  { causal: 10, spread: 1.8 },
  { causal: 50, spread: 1.2, intercept: -1 },
  { causal: 500, spread: 1.8 },
]

const [prefix, repeats = 3] = process.argv.slice(2)
const at = (name) => join(scratch, name)
const ids = rowsOf(`${prefix}.fam`).map((fields) => fields[1])

await timed("plink2", ["--bfile", prefix, "--export", "A", "--out", at("dosages")])
writeFileSync(
  at("lasso.R"),
  `suppressMessages(library(glmnet))
x <- makeX(read.table("dosages.raw", header = TRUE)[-(1:6)], na.impute = TRUE)
y <- read.csv("trait.csv")$trait
fit <- cv.glmnet(x[!is.na(y), ], y[!is.na(y)], family = "binomial", nlambda = 50, lambda.min.ratio = 0.04)
# The path is cut short to save time, so make sure that it went far enough.
stopifnot(fit$lambda.min > min(fit$lambda))
write.csv(predict(fit, x, s = "lambda.min", type = "response"), "lasso.csv")`,
)

/** Each method's gain over guessing in log loss, on a held-out 30% of the samples. */
const gains = async (trait) => {
  const risks = plantRisks(prefix, trait)
  const outcomes = risks.map((risk) => (Math.random() < 0.3 ? "NA" : +(Math.random() < risk)))
  writeFileSync(at("trait.csv"), ["id,trait", ...ids.map((id, j) => `${id},${outcomes[j]}`)].join("\n"))
  await timed("Rscript", ["lasso.R"], { cwd: scratch })
  for (const [name, ...flags] of [["default"], ["classic", "--classic"]]) {
    await cupel("manb", "train", `${prefix}.bed`, "--pheno", at("trait.csv"), ...flags, "--out", at("model"))
    await cupel("manb", "predict", at("model"), `${prefix}.bed`, "--out", at(`${name}.csv`))
  }
  const heldOut = [...ids.keys()].filter((j) => outcomes[j] === "NA")
  const share = outcomes.filter((outcome) => outcome === 1).length / (ids.length - heldOut.length)
  const guessing = expectedLogLoss(risks, () => share, heldOut)
  const predictions = [risks, ...["lasso", "default", "classic"].map((name) => readRisks(at(`${name}.csv`)))]
  return predictions.map((predicted) => guessing - expectedLogLoss(risks, (j) => predicted[j], heldOut))
}

const row = table(
  "Causal variants",
  "SD of the log odds",
  "True risks",
  "Lasso",
  "MANB",
  "Classic MANB",
  "MANB ÷ lasso",
)
const show = (labels, runs) => {
  const means = runs[0].map((_, i) => runs.reduce((total, run) => total + run[i], 0) / runs.length)
  row(
    ...labels,
    ...means.map((gain) => gain.toFixed(4)),
    means[0] > 0.005 ? `${((100 * means[2]) / means[1]).toFixed(0)}%` : "",
  )
}
const all = []
for (const trait of TRAITS) {
  for (let i = 0; i < repeats; i++) all.push(await gains(trait))
  show([trait.causal, trait.spread], all.slice(-repeats))
}
show(["All", ""], all)
