import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import * as metrics from "../packages/metrics/src/index.ts"
import { expit, stream } from "../packages/numerics/src/index.ts"
import { rscript } from "./rscript.ts"
import { shared } from "./shared.ts"

const columnsOf = (file) => {
  const [header, ...rows] = readFileSync(shared(file), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","))
  return Object.fromEntries(header.map((name, i) => [name, rows.map((row) => Number(row[i]))]))
}

const expectClose = (actual, expected, digits) => {
  expect(actual).toHaveLength(expected.length)
  for (const [i, value] of expected.entries()) expect(actual[i], `value ${i}`).toBeCloseTo(value, digits)
}

it.each([
  ["Logistic", 0.205746, 0.017076, 0.055541],
  ["EMOS", 0.232025, 0.018283, 0.030469],
  ["ENS", 0.266168, 0.066072, 0.044115],
  ["EPC", 0.234282, 0.02235, 0.032279],
])("decomposes the Niamey forecast %s", (name, ...expected) => {
  const data = columnsOf("data/niamey/niamey.csv")
  expectClose(Object.values(metrics.brierDecomposition(data[name], data.obs)), [...expected, 0.244211], 6)
})

it.each([
  ["NOAA", 0.144, 0.006, 0.073],
  ["SIDC", 0.172, 0.014, 0.053],
  ["ASSA", 0.184, 0.007, 0.035],
  ["MCSTAT", 0.193, 0.034, 0.052],
])("decomposes the solar flare forecast %s", (name, ...expected) => {
  const data = columnsOf("data/solar-flares/solar-flares-c1.csv")
  expectClose(Object.values(metrics.brierDecomposition(data[name], data.flare)), [...expected, 0.211], 3)
})

it("agrees with pROC on tied scores", () => {
  const { NOAA: a, SIDC: b, flare: y } = columnsOf("data/solar-flares/solar-flares-c1.csv")
  const expected = rscript(
    { a, b, y },
    `library(pROC); r <- roc(y, a, direction = "<")
    t <- roc.test(r, roc(y, b, direction = "<"), method = "delong")
    c(ci.auc(r), t$statistic, t$p.value, t$conf.int, rev(r$sensitivities), 1 - rev(r$specificities))`,
  )
  const { lower, estimate, upper } = metrics.aucInterval(a, y)
  const test = metrics.aucDifference(a, b, y)
  const curve = metrics.rocCurve(a, y)
  const rates = [...curve.map((p) => p.truePositiveRate), ...curve.map((p) => p.falsePositiveRate)]
  expectClose([lower, estimate, upper, test.z, test.pValue, test.lower, test.upper, ...rates], expected, 9)
})

it.each([0.2, 1, 4])("agrees with glm and anova when logits are stretched by %f", (stretch) => {
  const rng = stream("glm", stretch)
  const z = Array.from({ length: 641 }, () => rng.normal() - 2)
  const s = z.map((value) => expit(stretch * (value + 2) - 1))
  const y = z.map((value) => +(rng.uniform() < expit(value)))
  const w = z.map(() => rng.exponential())
  const expected = rscript(
    { s, y, w },
    `z <- qlogis(pmin(pmax(s, 1e-6), 1 - 1e-6)); exact <- glm.control(1e-14, 100)
    fit <- function(f) coef(glm(f, quasibinomial, weights = w, control = exact))
    d <- cut(s, quantile(s, 0:10 / 10), include.lowest = TRUE); m <- lm(s - y ~ d)
    c(fit(y ~ offset(z)), fit(y ~ z)[2], fit(y ~ s)[2], anova(m)[, "Mean Sq"], sqrt(mean(resid(m)^2)))`,
  )
  const anova = metrics.decileAnova(s, y)
  const fits = [metrics.calibrationIntercept(s, y, w), metrics.calibrationSlope(s, y, w)]
  const squares = [anova.modelMeanSquare, anova.residualMeanSquare, metrics.rmseDecile(s, y)]
  expectClose([...fits, metrics.fitLogOddsRatio(s, y, w).estimate, ...squares], expected, 7)
})
