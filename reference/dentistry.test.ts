import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { positionAt, thin } from "../packages/engine/src/fit/posterior.ts"
import { buildModel } from "../packages/engine/src/fit/specification.ts"
import { fitModel, loadCohort, loadStudy } from "../packages/engine/src/index.ts"
import { run } from "../packages/engine/src/node/index.ts"
import { Likelihood } from "../packages/likelihood/src/index.ts"
import { rscript } from "./rscript.ts"
import { shared } from "./shared.ts"

const tests = [1, 2, 3, 4, 5].map((d) => ({
  result: `dentist${d}`,
  sensitivity: "unknown",
  specificity: "unknown",
}))
const calls = Array.from({ length: 32 }, (_, bits) => Float64Array.from(tests, (_, t) => (bits >> t) & 1))

const fit = (assay) =>
  Effect.gen(function* () {
    const loaded = yield* loadStudy({ data: shared("data/dentistry/dentistry.csv"), tests, assay })
    const { cohort } = yield* loadCohort(loaded)
    const { fitted, shortfalls } = yield* fitModel(loaded, cohort)
    const model = buildModel(fitted.specification, cohort, undefined, loaded.registry)
    const few = thin(fitted, 500)
    const [expected, observed, given] = [new Float64Array(32), new Float64Array(32), new Float64Array(2)]
    for (let j = 0; j < cohort.size; j++)
      observed[cohort.tests.reduce((bits, test, t) => bits + (test.calls[j] << t), 0)]++
    for (let draw = 0; draw < few.draws; draw++) {
      const position = positionAt(few, draw)
      for (const [bits, pattern] of calls.entries()) {
        model.assay.probabilities(model.assayState, position.subarray(0, -1), pattern, given)
        expected[bits] += (cohort.size * (given[0] + position.at(-1) * (given[1] - given[0]))) / few.draws
      }
    }
    const deviance =
      2 * observed.reduce((total, count, bits) => total + count * Math.log(count / expected[bits]), 0)
    return { shortfalls, expected, observed, deviance, likelihood: new Likelihood(model) }
  })

const dependent = await run(fit("dependent"), { threads: 1 })

// The reference values are those of the randomLCA vignette, section 3.2.
it("expects as many unanimous readings as there are, which the independent model does not", async () => {
  const independent = await run(fit("independent"), { threads: 1 })
  expect([dependent.shortfalls, independent.shortfalls]).toEqual([[], []])
  expect(Math.abs(independent.expected[31] - 58.39)).toBeLessThan(2)
  expect(Math.abs(dependent.expected[31] - 102.46)).toBeLessThan(3)
  expect(Math.abs(dependent.expected[0] - 1882.19)).toBeLessThan(8)
  expect(independent.deviance - dependent.deviance).toBeGreaterThan(80)
})

it("has the published likelihood at the maximum that R finds for the usual form of the model", () => {
  const [logLikelihood, ...position] = rscript(
    { count: dependent.observed },
    `y <- as.matrix(expand.grid(rep(list(0:1), 5))); u <- seq(-8, 8, 0.1); w <- dnorm(u) / sum(dnorm(u))
     given <- function(a, b) { x <- outer(a, b * u, "+"); exp(y %*% pnorm(x, log.p = TRUE) + (1 - y) %*% pnorm(-x, log.p = TRUE)) %*% w }
     ll <- function(v) sum(count * log(plogis(v[12]) * given(v[1:5], v[11]) + plogis(-v[12]) * given(v[6:10], v[11])))
     best <- optim(c(0, 0.5, 0.5, 0, 1.5, -2.5, -1.3, -2.5, -2, -0.5, 0.8, -1.6), ll, method = "BFGS", control = list(fnscale = -1, reltol = 1e-14, maxit = 1000))
     v <- best$par; s <- sqrt(1 + v[11]^2)
     c(best$value, rbind(pnorm(v[1:5] / s), pnorm(-v[6:10] / s)), v[11]^2 / s^2, plogis(v[12]))`,
  )
  const ours = dependent.likelihood.logLikelihood(Float64Array.from(position))
  expect(ours).toBeCloseTo(logLikelihood, 2)
  expect(-2 * ours + 12 * Math.log(3869)).toBeCloseTo(14944.69, 1)
})
