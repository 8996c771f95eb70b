import { type Command, InvalidArgumentError, Option } from "commander"
import { lazily, numberBetween, shardFlag, wholeNumber } from "../flags.ts"

const listOf =
  (item: (text: string) => number) =>
  (text: string): Array<number> => {
    if (/,0\d/.test(text)) throw new InvalidArgumentError("Commas part the items, so write 1000 for 1,000.")
    return text.split(",").map(item)
  }

const rate = (text: string): unknown => {
  const [, first, mark, second] = text.trim().match(/^(\d*\.?\d+)(?:([/-])(\d*\.?\d+))?$/) ?? []
  if (first === undefined)
    throw new InvalidArgumentError("Give a rate (0.6), counts (27/45) or a 95% interval (0.5-0.7).")
  if (mark === undefined) return Number(first)
  return mark === "/"
    ? { correct: Number(first), of: Number(second) }
    : { interval: [+first, Number(second)] }
}

const withWorld = (command: Command): Command =>
  command
    .argument("[world]", "a YAML file that describes the population and the tests; flags overrule it")
    .option("--prevalence <p>", "the share of subjects with the condition", numberBetween(0, 1))
    .option("--sensitivity <rate>", "of a single test: 0.6, counts as 27/45, or an interval as 0.5-0.7", rate)
    .option("--specificity <rate>", "of that test, in the same forms", rate)
    .option("--auc <list>", "each score's AUC, such as 0.85,0.8", listOf(numberBetween(0, 1)))
    .addOption(
      new Option("--scores <n>", "the number of scores, in place of --auc (default: 3)")
        .argParser(wholeNumber(0, 200))
        .conflicts("auc"),
    )

const EXAMPLE = `
How many subjects, and how many verified?
  cupel simulate --prevalence 0.2 --sensitivity 27/45 --specificity 1 --auc 0.85,0.8 \\
    --subjects 500,2000 --verified 0,200

A world file says the same, and can hold several tests:
  prevalence: 0.2
  scores: [{ auc: 0.85 }, { auc: 0.8 }]
  tests:
    - { sensitivity: { correct: 27, of: 45 }, specificity: 1 }

For every flag: cupel simulate study --help`

export const addSimulate = (program: Command): void => {
  const simulate = program
    .command("simulate")
    .description("make cohorts with a known truth, and see what a planned study would find")
    .addHelpText("after", EXAMPLE)
  withWorld(simulate.command("study", { isDefault: true }))
    .description("repeat a planned study, to show its bias, coverage and interval width (the default)")
    .option(
      "--subjects <list>",
      "cohort sizes, such as 500,1000,2000 (default: 3000)",
      listOf(wholeNumber(20)),
    )
    .option(
      "--verified <list>",
      "numbers to verify by plan, such as 0,200 (default: 0)",
      listOf(wholeNumber(0)),
    )
    .option("--replicates <n>", "cohorts of each size (default: 100)", wholeNumber(1, 100_000))
    .option("--shard <i/n>", "do one shard of the cohorts, for merge; --out is then a file", shardFlag)
    .option("--out <dir>", "the folder for the results")
    .action(lazily(async () => (await import("../actions/simulate.ts")).studyAction))
  simulate
    .command("merge")
    .description("merge the shards of a study")
    .argument("<shards...>", "the files of every shard")
    .option("--out <dir>", "the folder for the results")
    .action(lazily(async () => (await import("../actions/simulate.ts")).mergeAction))
  withWorld(simulate.command("cohort"))
    .description("write one cohort, its study file and the truth")
    .option("--subjects <n>", "the size of the cohort (default: 3000)", wholeNumber(20))
    .option("--strata <n>", "the number of strata", wholeNumber(2, 200))
    .requiredOption("--out <dir>", "the folder for the files")
    .action(lazily(async () => (await import("../actions/simulate.ts")).cohortAction))
}
