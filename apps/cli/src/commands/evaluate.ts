import type { Command } from "commander"
import { lazily } from "../flags.ts"

export const addEvaluate = (program: Command): void => {
  program
    .command("demo")
    .description("evaluate a simulated study, and show how close the answer came to the known truth")
    .option("--out <dir>", "the folder for the study, its cohort and the results", "cupel-demo")
    .action(lazily(async () => (await import("../actions/demo.ts")).demoAction))
  program
    .command("evaluate")
    .description("fit the model and judge every score against the true status")
    .argument("<study>", "the study file, in YAML or JSON")
    .requiredOption("--out <dir>", "the folder for the results")
    .option("--prior-only", "sample from the prior alone")
    .option("--uniform-priors", "also rerun with uniform, unordered priors on the sensitivities, and compare")
    .option("--report-subjects", "put a row for each subject in the report")
    .action(lazily(async () => (await import("../actions/evaluate.ts")).evaluateAction))
}
