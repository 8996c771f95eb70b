// `cupel diagnose` beside R's posterior and coda, each as a whole process, on the same file.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { cupel, repeated, scratch, table, timed } from "./harness.js"

const inR = (file, out) => `
  x <- posterior::as_draws_df(read.csv("${file}", check.names = FALSE))
  first <- coda::mcmc(as.data.frame(x)[x$.chain == 1, posterior::variables(x)])
  s <- posterior::summarise_draws(x, "mean", "sd", "quantile2", "ess_bulk", "ess_tail", "rhat", "mcse_mean")
  h <- coda::heidel.diag(first); r <- coda::raftery.diag(first)
  write.csv(cbind(sapply(s[-1], as.numeric), z = coda::geweke.diag(first)$z), "${out}")`

/** Four chains of autoregressions, from independent to slow. */
const writeDraws = (file, parameters, draws) => {
  const state = new Array(parameters).fill(0)
  const lines = [[".chain", ".iteration", ...state.map((_, p) => `p${p}`)].join()]
  for (let i = 0; i < 4 * draws; i++) {
    for (let p = 0; p < parameters; p++) state[p] = (0.95 * p * state[p]) / parameters + Math.random() - 0.5
    lines.push([1 + Math.floor(i / draws), 1 + (i % draws), ...state.map((x) => x.toPrecision(8))].join())
  }
  writeFileSync(file, lines.join("\n"))
}

const row = table("Parameters", "Draws per chain", "cupel (s)", "R (s)", "Ratio")
for (const [parameters, draws] of [
  [10, 1000],
  [45, 10_000],
  [500, 1000],
]) {
  const file = join(scratch, "draws.csv")
  writeDraws(file, parameters, draws)
  const ours = await repeated(3, () => cupel("diagnose", file, "--out", join(scratch, "cupel.csv")))
  const theirs = await repeated(3, () => timed("Rscript", ["-e", inR(file, join(scratch, "r.csv"))]))
  row(
    parameters,
    draws,
    ours.seconds.toFixed(2),
    theirs.seconds.toFixed(2),
    (theirs.seconds / ours.seconds).toFixed(1),
  )
}
