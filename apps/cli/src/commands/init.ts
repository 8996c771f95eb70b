import type { Command } from "commander"
import { lazily, withTableFlags } from "../flags.ts"

export const addInit = (program: Command): void => {
  withTableFlags(program.command("init"))
    .description("draft a commented study file from a table's columns")
    .argument("<table>", "a CSV, TSV, xlsx or Parquet file with a row for each subject")
    .option("--out <file>", "write the draft to this new file (default: standard output)")
    .action(lazily(async () => (await import("../actions/init.ts")).initAction))
}
