// How far the sweeps are from full refits with the rate fixed, on the carriers study.
// Usage: node validation/sweeps.js
import { readFileSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { cupel, inRepository, scratch, table } from "../benchmarks/harness.js"

const { parse } = createRequire(inRepository("packages/engine/package.json"))("yaml")
const out = join(scratch, "out")

const evaluate = async (study) => {
  const file = join(scratch, "study.json")
  writeFileSync(
    file,
    JSON.stringify({ ...study, strata: [], data: inRepository(`examples/carriers/${study.data}`) }),
  )
  await cupel("evaluate", file, "--out", out)
  const rows = readFileSync(join(out, "metrics.csv"), "utf8")
    .split("\n")
    .map((line) => line.split(","))
  const figure = (score, metric) =>
    rows
      .find((row) => String(row.slice(0, 4)) === `${score},all,truth,${metric}`)
      .slice(4, 7)
      .map(Number)
  return { figure, sweeps: JSON.parse(readFileSync(join(out, "run.json"), "utf8")).checks.sweeps }
}

const row = table(
  "Study",
  "Rate",
  "Value",
  "Prevalence: sweep",
  "refit",
  "Largest error, in widths of the 95% interval",
)
for (const name of ["flexible", "paper"]) {
  const study = parse(readFileSync(inRepository(`examples/carriers/${name}.yaml`), "utf8"), { merge: true })
  const [test, ...others] = study.tests
  const { sweeps } = await evaluate(study)
  for (const [protocol, at] of [
    ["sscp", 2],
    ["sscp", 14],
    ["sequencing", 10],
    ["aso", 14],
    [undefined, 14],
  ]) {
    const parameter = protocol ? `sensitivity[${test.result},${protocol}]` : `specificity[${test.result}]`
    const { value, figures } = sweeps.find((sweep) => sweep.parameter === parameter).points[at]
    const fixed = protocol
      ? { sensitivity: { ...test.sensitivity, [protocol]: value } }
      : { specificity: value }
    const { figure } = await evaluate({ ...study, tests: [{ ...test, ...fixed }, ...others] })
    const errors = figures.map(({ score, metric, estimate }) => {
      const [full, lower, upper] = figure(score, metric)
      return Math.abs(estimate - full) / (upper - lower)
    })
    const prevalences = [figures[0].estimate, figure("", "prevalence")[0]].map((share) => share.toFixed(4))
    row(name, parameter, value, ...prevalences, Math.max(...errors).toFixed(2))
  }
}
