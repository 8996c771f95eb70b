import { type Command, Option } from "commander"
import { lazily, wholeNumber } from "../flags.ts"

export const addInit = (program: Command): void => {
  program
    .command("init")
    .description("draft a commented study file from a table's columns")
    .argument("<table>", "a CSV, TSV, xlsx or Parquet file with a row for each subject")
    .option("--out <file>", "write the draft to this new file (default: standard output)")
    .option("--sheet <name>", "the sheet of a workbook that has several")
    .option("--encoding <name>", "the encoding of text that is not UTF-8, such as windows-1252")
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .addOption(
      new Option("--delimiter <mark>", "what separates the cells").choices([",", ";", "\t", "|", " "]),
    )
    .option("--header-row <n>", "the row that holds the column names", wholeNumber(1, 1000))
    .action(lazily(async () => (await import("../actions/init.ts")).runInit))
}
