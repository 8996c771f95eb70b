import { type Command, Option } from "commander"
import { lazily, wholeNumber } from "../flags.ts"

export const addDiagnose = (program: Command): void => {
  program
    .command("diagnose")
    .description("check the convergence of any draws, CmdStan's included")
    .argument("<draws...>", "a table with a .chain column, or one file for each chain")
    .option("--out <file>", "write every diagnostic of every parameter to this CSV file")
    .option("--chain <n>", "the chain for the single-chain checks (default: 1)", wholeNumber(1))
    .option("--sheet <name>", "the sheet of a workbook that has several")
    .option("--encoding <name>", "the encoding of text that is not UTF-8, such as windows-1252")
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .action(lazily(async () => (await import("../actions/diagnose.ts")).runDiagnose))
}
