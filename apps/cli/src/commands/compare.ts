import { type Command, Option } from "commander"
import { lazily, shardFlag, wholeNumber } from "../flags.ts"

const collect = (value: string, earlier: ReadonlyArray<string> = []) => [...earlier, value]

export const addCompare = (program: Command): void => {
  program
    .command("compare")
    .description("cross-validate the combiners against each other")
    .argument("<study>", "the study file, in YAML or JSON")
    .requiredOption("--out <dir>", "the folder for the results")
    .option("--folds <k>", "the number of folds (default: 10)", wholeNumber(2))
    .option(
      "--combiner <choice>",
      "names, or one with options: 'linear,log' or '{ name: linear, select: false }'; may be repeated (default: the built-in ones and the study's own)",
      collect,
    )
    .option(
      "--subset <column=value>",
      "fit and judge on just these subjects; repeat a column for more values",
      collect,
    )
    .option("--equate", "take each test result to be the true status, as the paper does for sequencing")
    .option("--shard <i/n>", "fit one shard of the folds, for --merge; --out is then a file", shardFlag)
    .addOption(
      new Option(
        "--merge <shards...>",
        "judge the folds in these files; give the options that made them",
      ).conflicts("shard"),
    )
    .action(lazily(async () => (await import("../actions/compare.ts")).compareAction))
}
