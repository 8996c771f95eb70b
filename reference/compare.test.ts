import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { compare } from "../packages/engine/src/index.ts"
import { run } from "../packages/engine/src/node/index.ts"
import { rscript } from "./rscript.ts"
import { shared } from "./shared.ts"

const data = shared("cases/carriers/cohort.csv")
const scores = ["mendel", "table", "checklist"]
const [header, ...rows] = readFileSync(data, "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => line.split(","))
const sequenced = rows.filter((row) => row[header.indexOf("gene1_assay")] === "sequencing")
const column = (name) => sequenced.map((row) => Number(row[header.indexOf(name)]))
const y = column("gene1_result")
const study = { data, scores, tests: [{ result: "gene1_result", sensitivity: 0.9, specificity: 1 }] }
const subset = [{ column: "gene1_assay", is: ["sequencing"] }]
const result = await run(compare(study, { subset, equate: true, combiners: ["log", "linear"] }), {
  threads: 1,
})

const own = (name) => result.heldOut.predictions.find(({ combiner }) => combiner === name)

it("gives the log pool the held-out risks of R's glm, but for the weak prior", () => {
  const expected = rscript(
    { y, fold: result.heldOut.fold, ...Object.fromEntries(scores.map((name, m) => [`s${m}`, column(name)])) },
    `d <- data.frame(y, qlogis(pmin(pmax(cbind(s0, s1, s2), 1e-6), 1 - 1e-6))); p <- y
     for (k in unique(fold)) p[fold == k] <- predict(glm(y ~ ., binomial, d[fold != k, ]), d[fold == k, ], type = "response"); p`,
  )
  const gaps = expected.map((risk, j) => Math.abs(risk - own("log").risk[j]))
  expect(Math.max(...gaps)).toBeLessThan(0.02)
  expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeLessThan(0.003)
})

it("agrees with aov, pROC and loo on the same predictions", () => {
  const [best, other] = result.combiners
  const [model, residual, auc, aucError, differenceError, behind, behindError] = rscript(
    { y, a: own(best.combiner).risk, b: own(other.combiner).risk },
    `decile <- cut(a, quantile(a, 0:10 / 10), include.lowest = TRUE)
     ra <- pROC::roc(y, a, direction = "<"); rb <- pROC::roc(y, b, direction = "<")
     elpd <- function(p) loo::elpd(rbind(dbinom(y, 1, p, log = TRUE), dbinom(y, 1, p, log = TRUE)))
     c(anova(aov(a - y ~ decile))[["Mean Sq"]], ra$auc, sqrt(pROC::var(ra)),
       (ra$auc - rb$auc) / pROC::roc.test(ra, rb)$statistic, unlist(loo::loo_compare(elpd(a), elpd(b))[2, c("elpd_diff", "se_diff")]))`,
  )
  const [accuracy] = best.accuracy
  expect(accuracy.anova.modelMeanSquare).toBeCloseTo(model, 9)
  expect(accuracy.anova.residualMeanSquare).toBeCloseTo(residual, 9)
  expect(accuracy.auc.estimate).toBeCloseTo(auc, 9)
  // The cluster-robust error has a further factor of √(n / (n − 1)).
  const factor = Math.sqrt(y.length / (y.length - 1))
  expect(accuracy.auc.se / factor).toBeCloseTo(aucError, 9)
  expect(result.differences.find(({ metric }) => metric === "auc").se / factor).toBeCloseTo(
    differenceError,
    9,
  )
  expect(other.behindBest.estimate).toBeCloseTo(behind, 8)
  expect(other.behindBest.se).toBeCloseTo(behindError, 8)
})
