import { flexiblePool, linearPool, logPool } from "@cupel/combiners"
import { dependentAssay, independentAssay, varyingAssay } from "@cupel/likelihood"
import { definePlugin, type Plugin } from "@cupel/plugin"
import { nuts, surrogate } from "@cupel/samplers"
import { builtInMeasures } from "./assess/measures.ts"
import { tableScoreModels } from "./cohort/score-models.ts"
import { genomeScoreModels, manbCombiners } from "./manb/extensions.ts"

/** What cupel ships with, registered as any other plugin is. */
export const builtIn: Plugin = definePlugin({
  name: "cupel",
  scoreModels: [...tableScoreModels, ...genomeScoreModels],
  combiners: [flexiblePool, linearPool, logPool, ...manbCombiners],
  assays: [independentAssay, dependentAssay, varyingAssay],
  samplers: [nuts, surrogate],
  measures: builtInMeasures,
})
