// Times cupel compare on the paper's comparison and on the default one, and cupel predict on a large table.
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, inRepository, repeated, scratch, table } from "./harness.js"

const study = inRepository("examples/carriers/paper.yaml")
const sequenced = ["--subset", "gene1_assay=sequencing", "--subset", "gene2_assay=sequencing", "--folds", 100]
const row = table("Work", "Seconds", "Peak MB")
const show = (work, { seconds, megabytes }) => row(work, seconds.toFixed(1), Math.round(megabytes))

for (const [work, times, ...flags] of [
  [
    "The paper's: linear and log, 100 folds of 668 sequenced subjects",
    3,
    ...sequenced,
    "--equate",
    "--combiner",
    "linear,log",
  ],
  ["The same with all four combiners, and the test's errors modelled", 1, ...sequenced],
  ["The default: four combiners, 10 folds of 3,342 subjects", 1],
]) {
  const out = join(scratch, "compared")
  show(work, await repeated(times, (seed) => cupel("compare", study, ...flags, "--seed", seed, "--out", out)))
}

const [header, ...lines] = readFileSync(inRepository("examples/carriers/cohort.csv"), "utf8")
  .trimEnd()
  .split("\n")
await cupel("evaluate", study, "--out", join(scratch, "fitted"))
for (const size of [lines.length, 100_000]) {
  const subjects = Array.from({ length: size }, (_, j) => `${j}-${lines[j % lines.length]}`)
  writeFileSync(join(scratch, "new.csv"), [header, ...subjects].join("\n"))
  const predict = () =>
    cupel("predict", join(scratch, "fitted"), join(scratch, "new.csv"), "--out", join(scratch, "risks.csv"))
  show(`predict, ${size.toLocaleString("en")} subjects`, await repeated(3, predict))
}
