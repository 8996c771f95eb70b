import type { Command } from "commander"
import { csvFile, lazily, wholeNumber } from "../flags.ts"

export const addPlan = (program: Command): void => {
  program
    .command("plan")
    .description("choose the subjects most worth verifying, with known probabilities")
    .argument("<dir>", "the output folder of cupel evaluate")
    .requiredOption("--budget <n>", "how many subjects to verify", wholeNumber(1))
    .requiredOption("--out <file>", "the CSV file for the plan", csvFile)
    .action(lazily(async () => (await import("../actions/plan.ts")).planAction))
}
