import type { Command } from "commander"
import { csvFile, lazily, withTableFlags } from "../flags.ts"

export const addPredict = (program: Command): void => {
  withTableFlags(program.command("predict"))
    .description("apply a fitted combiner to new subjects")
    .argument("<dir>", "the folder that evaluate wrote")
    .argument("<table>", "the new subjects, with the study's scores and covariates; results are optional")
    .requiredOption("--out <file>", "the CSV file for the risks", csvFile)
    .option("--genotypes <files...>", "the new subjects' genotypes, for scores that are computed from them")
    .option("--study <file>", "where the study file is now, if its plugins or genotypes are not found")
    .option("--everyone", "predict even the subjects whom the study's exclude rules set aside")
    .action(lazily(async () => (await import("../actions/predict.ts")).predictAction))
}
