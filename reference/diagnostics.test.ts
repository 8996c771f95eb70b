import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import {
  geweke,
  heidelbergerWelch,
  psis,
  rafteryLewis,
  summarise,
} from "../packages/diagnostics/src/index.ts"
import { stream } from "../packages/numerics/src/index.ts"
import { rscript } from "./rscript.ts"
import { shared } from "./shared.ts"

const expectClose = (actual, expected) => {
  expect(actual).toHaveLength(expected.length)
  for (const [i, value] of expected.entries()) {
    if (!Number.isFinite(value)) expect(actual[i], `value ${i}`).toBe(value)
    else expect(Math.abs(actual[i] - value), `value ${i}`).toBeLessThan(1e-6)
  }
}

const autoregression = (key, length, memory) => {
  const rng = stream(key, length, memory)
  let x = 0
  return Float64Array.from({ length }, () => (x = memory * x + rng.normal()))
}

const shapes = {
  independent: (c, n) => autoregression(c, n, 0),
  slow: (c, n) => autoregression(c, n, 0.99),
  antithetic: (c, n) => autoregression(c, n, -0.8),
  tied: (c, n) => autoregression(c, n, 0.5).map(Math.round),
  indicator: (c, n) => autoregression(c, n, 0.8).map((x) => +(x > 0.7)),
  skewed: (c, n) => autoregression(c, n, 0.6).map((x) => Math.exp(2 * x)),
  drifting: (c, n) => autoregression(c, n, 0.3).map((x, i) => 5 + x + 0.7 * Math.exp((-10 * i) / n)),
}
const named = (series) => Object.fromEntries(series.map((values, i) => [`x${i}`, values]))
const each = (series, body) => `lapply(mget(paste0("x", 0:${series.length - 1})), function(x) { ${body} })`

it("reproduces the stored reference values", () => {
  const read = (name) =>
    readFileSync(shared("cases/diagnostics", name), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(","))
  const [header, ...rows] = read("draws.csv")
  for (const [name, ...expected] of read("reference.csv").slice(1)) {
    const chains = ["1", "2", "3", "4"].map((chain) =>
      rows.filter((row) => row[0] === chain).map((row) => Number(row[header.indexOf(name)])),
    )
    const { essBulk, essTail, rhat } = summarise(chains)
    expectClose([essBulk, essTail, rhat, geweke(chains[0]).z], expected.map(Number))
  }
})

it.each([
  [4, 3000],
  [3, 501],
  [1, 200],
  [4, 31],
])("agrees with posterior on %i chains of %i draws", (count, length) => {
  const sets = Object.values(shapes).map((shape) => Array.from({ length: count }, (_, c) => shape(c, length)))
  const series = sets.map((chains) => chains.flatMap((chain) => [...chain]))
  const body = `library(posterior); x <- matrix(x, ncol = ${count})
    c(mean(x), sd(x), quantile(x, c(0.025, 0.975)), ess_bulk(x), ess_tail(x), rhat(x), mcse_mean(x))`
  const actual = sets
    .map(summarise)
    .flatMap((s) => [s.mean, s.sd, s.lower, s.upper, s.essBulk, s.essTail, s.rhat, s.mcse])
  expectClose(actual, rscript(named(series), each(series, body)))
})

it.each([4000, 5003, 12345])("agrees with coda on a chain of %i draws", (length) => {
  const series = Object.values(shapes).map((shape) => shape("coda", length))
  const body = `library(coda); x <- mcmc(x)
    c(geweke.diag(x)$z, heidel.diag(x), raftery.diag(x)$resmatrix[1:3])`
  const actual = series.flatMap((chain) => {
    const [h, r] = [heidelbergerWelch(chain), rafteryLewis(chain)]
    const stationarity = [+h.stationary, h.start, h.pValue, +h.precise, h.mean, h.halfWidth]
    return [geweke(chain).z, ...stationarity, r.burnIn, r.total, r.minimum]
  })
  expectClose(actual, rscript(named(series), each(series, body)))
})

it("agrees with loo", () => {
  const series = [100, 1000, 4000].flatMap((n) =>
    [0.3, 1, 3].map((spread) => autoregression("loo", n, 0).map((x) => spread * x - 700)),
  )
  const body = "p <- loo::psis(x, r_eff = 0.7); c(p$diagnostics$pareto_k, p$diagnostics$n_eff, weights(p))"
  const actual = series
    .map((x) => psis(x, { relativeEfficiency: 0.7 }))
    .flatMap((p) => [p.paretoK, p.ess, ...p.logWeights])
  expectClose(actual, rscript(named(series), each(series, body)))
})
