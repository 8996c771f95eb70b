import type { Assessment } from "@cupel/schema"
import { type Block, folded, table, WHOLE } from "../parts/blocks.ts"
import { corrected, naive } from "../parts/series.ts"
import { accuracyTable } from "./accuracy.ts"
import { ALL, metricsOf, rankingOf, strataOf, TEST, TRUTH } from "./lookup.ts"

export const strataBlocks = (assessment: Assessment): Array<Block> => {
  const strata = strataOf(assessment)
  if (strata.length === 0) return []
  const prevalence = (target: string) => (stratum: string) =>
    metricsOf(assessment, target, stratum)("", "prevalence")
  const best = (target: string, stratum: string) => rankingOf(assessment, target, stratum)?.scores[0]
  const [truth, test] = [{ group: corrected.label }, { group: naive.label }]
  return [
    ...table(
      "strata",
      `The prevalence${assessment.rankings.length > 0 ? " and the best score" : ""} in each stratum.`,
      [ALL, ...strata],
      [
        ["Stratum", (stratum) => stratum],
        ["Subjects", (stratum) => prevalence(TRUTH)(stratum)?.n, WHOLE],
        ["Prevalence", prevalence(TRUTH), truth],
        ["Best score", (stratum) => best(TRUTH, stratum)?.score, truth],
        ["Probability best", (stratum) => best(TRUTH, stratum)?.probabilityBest, { ...truth, digits: 2 }],
        ["Prevalence", prevalence(TEST), test],
        ["Best score", (stratum) => best(TEST, stratum)?.score, test],
      ],
    ),
    ...strata.flatMap((stratum) =>
      folded(
        `Accuracy where ${stratum}`,
        accuracyTable(
          assessment,
          `accuracy-${stratum}`,
          `Accuracy against the true status where ${stratum}.`,
          { stratum },
        ),
      ),
    ),
  ]
}
