import { Command, CommanderError } from "commander"
import manifest from "../package.json" with { type: "json" }
import { addCompare } from "./commands/compare.ts"
import { addDiagnose } from "./commands/diagnose.ts"
import { addEvaluate } from "./commands/evaluate.ts"
import { addInit } from "./commands/init.ts"
import { addManb } from "./commands/manb.ts"
import { addPlan } from "./commands/plan.ts"
import { addPlugins } from "./commands/plugins.ts"
import { addPredict } from "./commands/predict.ts"
import { addSimulate } from "./commands/simulate.ts"
import { addUi } from "./commands/ui.ts"
import { wholeNumber } from "./flags.ts"

/** Runs the command line. A command loads the engine only when it runs, so that `--help` is instant. */
export const main = async (args: ReadonlyArray<string>): Promise<void> => {
  process.stderr.on("error", () => {})
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early, which is no reason to fail.
    if (code === "EPIPE") return
    process.stderr.write(
      `Standard output could not be written (${code === "ENOSPC" ? "the disk is full" : code}).\n`,
    )
    process.exitCode = 2
  })
  const program = new Command("cupel")
    .description("Which risk score is really best, when the test you check it against makes mistakes.")
    .version(manifest.version)
    .option("--seed <n>", "the seed of every random stream (default: 1)", wholeNumber(0))
    .option(
      "--threads <n>",
      "worker threads; never changes a result (default: one per core)",
      wholeNumber(1, 256),
    )
    .option("--json", "print the result as JSON")
    .option("--quiet", "print no progress")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride()
  for (const add of [
    addEvaluate,
    addInit,
    addCompare,
    addPredict,
    addPlan,
    addSimulate,
    addDiagnose,
    addManb,
    addPlugins,
    addUi,
  ])
    add(program)
  try {
    await program.parseAsync(args, { from: "user" })
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) throw thrown
    process.exitCode = thrown.exitCode === 0 ? 0 : 2
  }
}
