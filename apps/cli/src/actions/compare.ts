import {
  type Compared,
  compare,
  compareShard,
  comparisonRecord,
  mergeComparison,
  optionsFromFlags,
} from "@cupel/engine"
import { attempt, type Estimated } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import * as Effect from "effect/Effect"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { aligned, fixed, wrapped } from "../text.ts"

interface CompareFlags extends CommonFlags {
  readonly out: string
  readonly folds?: number
  readonly combiner?: ReadonlyArray<string>
  readonly subset?: ReadonlyArray<string>
  readonly equate?: boolean
  readonly shard?: { readonly index: number; readonly of: number }
  readonly merge?: [string, ...Array<string>]
}

const withError = ({ estimate, se }: Estimated, decimals: number): string =>
  `${fixed(estimate, decimals)} (${fixed(se, decimals)})`

const comparisonText = (comparison: Compared, out: string): string => {
  const { verdict, folds, subjects, subset, combiners, targets, findings } = comparison
  const densities = aligned([
    ["Combiner", "Log density (SE)", "Behind the best (SE)", "Mean risk"],
    ...combiners.map(({ combiner, logDensity, behindBest, meanRisk }, place) => [
      combiner,
      withError(logDensity, 1),
      place === 0 ? "" : withError(behindBest, 1),
      fixed(meanRisk),
    ]),
  ])
  const tables = targets.map(({ description }, t) => {
    const rows = combiners.map(({ combiner, accuracy }) => {
      const { rmse, bias, auc, anova } = accuracy[t]!
      const squares = `${fixed(anova.modelMeanSquare)} / ${fixed(anova.residualMeanSquare)}`
      return [combiner, withError(rmse, 3), withError(bias, 3), withError(auc, 3), squares]
    })
    const header = ["Combiner", "RMSE (SE)", "Bias (SE)", "AUC (SE)", "Mean square, deciles / residual"]
    return `${wrapped(description)}\n${aligned([header, ...rows])}`
  })
  return [
    wrapped(verdict),
    `${wrapped(`${folds} folds of ${plural(subjects, "subject")}${subset ? ` for whom ${subset}` : ""}.`)}\n${densities}`,
    ...tables,
    ...findings.map(({ message, nextStep }) => wrapped(`${message} ${nextStep}`)),
    `The results and report.html are in ${out}.`,
  ].join("\n\n")
}

export const compareAction = (study: string, { shard, merge, ...flags }: CompareFlags): Promise<void> => {
  const options = attempt(async () => ({ ...flags, ...(await optionsFromFlags(flags)) }))
  if (shard) {
    return execute(
      flags,
      Effect.flatMap(options, (given) => compareShard(study, { ...given, shard })),
      {
        text: ({ folds }) =>
          `Shard ${shard.index}/${shard.of}, with ${folds.length} of the folds, is in ${flags.out}.`,
        json: (result) => result,
      },
    )
  }
  return execute(
    flags,
    Effect.flatMap(options, (given) =>
      merge ? mergeComparison(study, merge, given) : compare(study, given),
    ),
    { text: (comparison) => comparisonText(comparison, flags.out), json: comparisonRecord },
  )
}
