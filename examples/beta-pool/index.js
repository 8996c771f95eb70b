import { linearColumns } from "@cupel/combiners"
import { betaCdf } from "@cupel/numerics"
import { defineCombiner, definePlugin, filledNames } from "@cupel/plugin"
import * as Schema from "effect/Schema"

/**
 * risk = B(Σ wₘ xₘ; α, β), where B is the beta distribution function. An average of calibrated forecasts is
 * too timid, and B can sharpen it. With α = β = 1 this is the linear pool.
 *
 * @see Ranjan and Gneiting (2010), Journal of the Royal Statistical Society B 72(1), 71-91.
 */
const betaPool = defineCombiner({
  name: "beta-pool",
  description: "A linear pool, recalibrated by a beta distribution function.",
  options: Schema.Struct({
    spread: Schema.optional(
      Schema.Finite.check(Schema.isBetween({ minimum: 0.01, maximum: 2 })).annotate({
        description: "The prior standard deviation of log α and log β; 0.5 by default.",
      }),
    ),
  }),
  // Whatever is learned here is saved with the draws, and used again by `cupel predict`.
  prepare: (training, { spread = 0.5 }) => ({ spread, profiles: linearColumns.prepare(training) }),
  // The scores and covariates, on [0, 1], with an indicator beside any that has gaps.
  design: ({ profiles }, subjects) => linearColumns.design(profiles, subjects),
  structure: ({ spread, profiles }) => ({
    weights: { kind: "simplex", columns: filledNames(profiles) },
    parameters: [
      { name: "alpha", prior: { logNormal: [0, spread] } },
      { name: "beta", prior: { logNormal: [0, spread] } },
    ],
    link: (pooled, shapes) => betaCdf(pooled, shapes[0], shapes[1]),
  }),
})

export default definePlugin({ name: "cupel-beta-pool", url: import.meta.url, combiners: [betaPool] })
