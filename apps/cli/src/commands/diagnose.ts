import type { Command } from "commander"
import { csvFile, lazily, wholeNumber, withTableFlags } from "../flags.ts"

export const addDiagnose = (program: Command): void => {
  withTableFlags(program.command("diagnose"))
    .description("check the convergence of any draws, CmdStan's included")
    .argument("<draws...>", "a table with a .chain column, or one file for each chain")
    .option("--out <file>", "write every diagnostic of every parameter to this CSV file", csvFile)
    .option("--chain <n>", "the chain for the single-chain checks (default: 1)", wholeNumber(1))
    .action(lazily(async () => (await import("../actions/diagnose.ts")).diagnoseAction))
}
