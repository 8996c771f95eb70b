import type { Command } from "commander"
import { lazily } from "../flags.ts"

export const addPlugins = (program: Command): void => {
  program
    .command("plugins")
    .description("list the score models, combiners, assay models, samplers and measures, with their options")
    .argument(
      "[sources...]",
      "plugins to load as well: paths, package names, or a study file that names some",
    )
    .option("--schema", "print the study file's JSON Schema for editors, with all of these options in it")
    .action(lazily(async () => (await import("../actions/plugins.ts")).pluginsAction))
}
