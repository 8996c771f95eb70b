import { type CrossValidateManbOptions, crossValidateManb } from "@cupel/engine"
import type { ManbCrossValidation } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { aligned, fixed, withInterval } from "../text.ts"

const chance = (pValue: number): string =>
  Number.isNaN(pValue) ? "no p-value" : pValue < 0.001 ? "p < 0.001" : `p = ${fixed(pValue)}`

const describe = (result: ManbCrossValidation, out: string | undefined): string => {
  const rows = result.models.flatMap(({ label, logLoss, classes }) =>
    classes.map((own, i) => [
      ...(i === 0 ? [label, fixed(logLoss)] : ["", ""]),
      own.class,
      withInterval(own.auc),
      chance(own.hosmerLemeshow.pValue),
    ]),
  )
  return [
    ...result.notes,
    `\nOut of ${result.folds} folds, on ${plural(result.features, "feature")}:\n`,
    aligned([
      ["model", "log loss", "class", "AUC", "Hosmer-Lemeshow"],
      ...rows,
      ["Guessing", fixed(result.guessingLogLoss)],
    ]),
    "",
    ...result.aucDifferences.map(
      (own) => `AUC for ${own.class}, MANB minus naive Bayes: ${withInterval(own)}, ${chance(own.pValue)}.`,
    ),
    `Wrote predictions.csv, metrics.csv and report.html in ${out}.`,
  ].join("\n")
}

export const runCrossValidation = (
  data: Array<string>,
  flags: CommonFlags & CrossValidateManbOptions,
): Promise<void> =>
  execute(flags, crossValidateManb({ ...flags, data }), {
    text: ({ result }) => describe(result, flags.out),
    json: ({ result }) => result,
  })
