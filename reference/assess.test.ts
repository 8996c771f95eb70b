import { expect, it } from "vitest"
import { loadCohort, loadStudy } from "../packages/engine/src/index.ts"
import { run } from "../packages/engine/src/node/index.ts"
import { assessed, perfectTest } from "../packages/engine/test/assessed.ts"
import { rscript } from "./rscript.ts"
import { shared } from "./shared.ts"

it("agrees with pROC on the carriers' scores when the test is perfect", async () => {
  const study = await run(loadStudy(shared("cases/carriers/linear.yaml")), { threads: 1 })
  const { table } = await run(loadCohort(study), { threads: 1 })
  const scores = ["mendel", "mendel_half", "table", "founder_table"]
  const columns = Object.fromEntries(scores.map((name) => [name, table.numbers(name)]))
  columns.y = table.numbers("gene1_result").map((result) => +(result === 1))
  const found = await assessed(columns, { scores, tests: perfectTest("y") }, { extent: "headline" })
  const expected = rscript(
    columns,
    `library(pROC); r <- lapply(list(${scores}), function(s) roc(y, s, direction = "<"))
    paired <- function(other) { t <- roc.test(r[[1]], other); c(t$conf.int[1], -diff(t$estimate), t$conf.int[2]) }
    c(sapply(r, ci.auc), sapply(r[-1], paired))`,
  )
  const differences = scores.slice(1).map((versus) => found.difference("mendel", versus, "auc"))
  for (const [i, row] of [...scores.map((score) => found.figure(score, "auc")), ...differences].entries()) {
    const [lower, estimate, upper] = expected.slice(3 * i)
    expect(row.estimate).toBeCloseTo(estimate, 10)
    // Four Monte Carlo errors of a 2.5% quantile of 1,024 resamples.
    const tolerance = (4 * 0.085 * (upper - lower)) / 3.92
    expect(Math.abs(row.lower - lower)).toBeLessThan(tolerance)
    expect(Math.abs(row.upper - upper)).toBeLessThan(tolerance)
  }
})
