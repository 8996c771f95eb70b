import { definePlugin, type Plugin } from "@cupel/plugin"
import { builtInMeasures } from "./assess/measures.ts"
import { genomeScoreModels, manbCombiners } from "./manb/extensions.ts"

/** What cupel ships with, registered as any other plugin is. */
export const builtIn: Plugin = definePlugin({
  name: "cupel",
  scoreModels: [...genomeScoreModels],
  combiners: [...manbCombiners],
  measures: builtInMeasures,
})
