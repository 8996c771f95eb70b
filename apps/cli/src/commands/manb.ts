import { type Command, Option } from "commander"
import { csvFile, lazily, numberBetween, shardFlag, wholeNumber, withTableFlags } from "../flags.ts"

const DATA = "a table, or .bed, .pgen, .vcf or .vcf.gz files with the same samples"

const names = (text: string, earlier: ReadonlyArray<string> = []) => [
  ...earlier,
  ...text.split(",").map((name) => name.trim()),
]

const share = (text: string) => (/^[01](\.0*)?$/.test(text) ? Number(text) : numberBetween(0, 1)(text))

const reading = (command: Command): Command =>
  withTableFlags(command)
    .option("--id <column>", "the column of ids in tables (default: IID or id)")
    .option("--covar <file>", "a table of covariates, joined by id")
    .option("--build <name>", "the data's genome build, such as GRCh38")
    .option("--all-chromosomes", "keep X, Y and MT, counting a single copy as two")

const training = (command: Command): Command =>
  reading(
    command
      .argument("<data...>", DATA)
      .option("--pheno <file>", "a table of outcomes, joined by id (default: the data's own)")
      .option("--target <column>", "the outcome's column")
      .addOption(
        new Option(
          "--coding <name>",
          "plink: 1 control, 2 case; 01: 0 control, 1 case; labels: as written",
        ).choices(["plink", "01", "labels"]),
      )
      .option("--covariates <columns>", "columns of --pheno or --covar that join the variants", names)
      .option("--ignore <columns>", "columns that are not features", names)
      .option("--cluster <column>", "keep equal values, such as a family, in one fold; FID is the fileset's")
      .option("--classic", "the published algorithm, with no allowance for linkage and no recalibration"),
  )

const expected = () =>
  new Option(
    "--expected <q>",
    "how many features are expected to matter (default: estimated; 20 with --classic)",
  ).argParser(numberBetween(0, 1e9))

const prevalence = () =>
  new Option("--prevalence <p>", "move the probabilities to a population with this share of cases").argParser(
    numberBetween(0, 1),
  )

export const addManb = (program: Command): void => {
  const manb = program
    .command("manb")
    .description("predict a class from genome-wide data, with model-averaged naive Bayes")
  training(
    manb
      .command("train")
      .description("train a model")
      .requiredOption("--out <model>", "where to write the model"),
  )
    .addOption(expected())
    .addOption(prevalence())
    .action(lazily(async () => (await import("../actions/manb-train.ts")).runTrain))
  reading(
    manb
      .command("predict")
      .description("apply a model, or a PGS Catalog scoring file")
      .argument("<model>", "a model, or a scoring file")
      .argument("<data...>", DATA)
      .requiredOption("--out <file>", "where to write each subject's probabilities", csvFile)
      .addOption(prevalence())
      .option("--explain <file>", "write the features that moved each subject's risk most", csvFile)
      .option("--top <n>", "how many features to list for each subject (default: 5)", wholeNumber(1, 100))
      .option("--matches <file>", "write what became of each of the model's variants", csvFile)
      .option(
        "--min-overlap <share>",
        "the least of the model's weight that must be present (default: 0.75)",
        share,
      )
      .option("--same-strand", "keep A/T and C/G variants even though others are flipped")
      .option("--shard <i/n>", "score one shard of the variants, for merge", shardFlag),
  ).action(lazily(async () => (await import("../actions/manb-predict.ts")).runPredict))
  training(
    manb
      .command("cv")
      .description("cross-validate MANB beside naive Bayes")
      .requiredOption("--out <dir>", "the folder for the results"),
  )
    .option("--folds <k>", "the number of stratified folds (default: 5)", wholeNumber(2, 50))
    .addOption(expected())
    .action(lazily(async () => (await import("../actions/manb-cv.ts")).runCrossValidation))
  training(
    manb
      .command("count")
      .description("sum up one site or shard, for merge")
      .requiredOption("--out <file>", "where to write the summary"),
  )
    .option("--shard <i/n>", "count one shard of the variants", shardFlag)
    .option("--site <name>", "tells this site from another whose subjects have the same ids")
    .option("--plan <file>", "answer a plan from merge")
    .action(lazily(async () => (await import("../actions/manb-rounds.ts")).runCount))
  manb
    .command("merge")
    .description("merge the summaries of sites or shards")
    .argument("<files...>", "counts, answers to a plan, or shards of predictions")
    .option("--out <file>", "where to write the model or the predictions")
    .option("--classic", "make the classic model, which needs only counts")
    .option("--next <plan>", "where to write the plan for the next round")
    .option("--plan <plan>", "the plan that the files answer")
    .addOption(expected())
    .addOption(prevalence())
    .action(lazily(async () => (await import("../actions/manb-rounds.ts")).runMerge))
  manb
    .command("export")
    .description("write a model as a scoring file")
    .argument("<model>", "a model with two classes")
    .requiredOption("--out <file>", "where to write the scoring file")
    .addOption(
      new Option("--format <name>", "pgs: a PGS Catalog weight for each dosage; plink2: one weight per copy")
        .choices(["pgs", "plink2"])
        .default("pgs"),
    )
    .action(lazily(async () => (await import("../actions/manb-predict.ts")).runExport))
}
