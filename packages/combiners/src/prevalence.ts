import type { PooledRisk } from "@cupel/plugin"

/** With no scores or covariates, every pool is just a prevalence with a uniform prior. */
export const prevalenceOnly: PooledRisk = {
  weights: { kind: "real", terms: [] },
  parameters: [{ name: "prevalence", prior: { beta: [1, 1] } }],
  link: "identity",
  range: (parameters) => [parameters[0]!, parameters[0]!],
}
