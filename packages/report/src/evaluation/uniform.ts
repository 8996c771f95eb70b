import type { Evaluation } from "@cupel/schema"
import { type Block, table, text, WHOLE } from "../parts/blocks.ts"
import { accuracyTable } from "./accuracy.ts"
import { interval, labelOf, rankingOf, statusName } from "./lookup.ts"

/** The rerun under uniform priors: Table 6 and section 3.6 of Iversen, Parmigiani and Chen (2007). */
export const uniformBlocks = ({ assessment, fit, uniform }: Evaluation): Array<Block> => {
  if (!uniform) return []
  const [best, then] = [rankingOf(assessment), uniform.ranking].map((ranking) => ranking?.scores[0]?.score)
  const rates = uniform.parameters.filter(({ parameter }) => parameter.startsWith("sensitivity["))
  const stated = new Map(fit.parameters.map((row) => [row.parameter, interval(row)]))
  return [
    ...text(
      "The analysis was run again with an independent uniform prior on every sensitivity.",
      then && `The best score is ${then === best ? "still" : "then"} ${then}.`,
    ),
    ...accuracyTable(
      { ...assessment, metrics: uniform.metrics },
      "accuracy-uniform",
      "Accuracy against the true status under uniform priors, with 95% intervals.",
    ),
    ...table(
      "uniform-measures",
      "How each measure agrees between the two runs, across the scores.",
      uniform.measures,
      [
        ["Measure", (row) => labelOf(assessment, row.metric)],
        ["Scores", (row) => row.n, WHOLE],
        ["Correlation", (row) => row.correlation],
        ["Largest change", (row) => row.largestChange],
      ],
    ),
    ...table(
      "uniform-subjects",
      "How the two runs' probabilities of the condition agree, among subjects with no positive result.",
      uniform.subjects,
      [
        ["Status", (row) => statusName(row.target)],
        ["Subjects", (row) => row.n, WHOLE],
        ["Correlation", (row) => row.correlation],
        ["Share within 0.05", (row) => row.close],
      ],
    ),
    ...table("uniform-sensitivities", "Posterior means under each prior, with 95% intervals.", rates, [
      ["Rate", (row) => row.parameter],
      ["Stated prior", (row) => stated.get(row.parameter)],
      ["Uniform prior", interval],
    ]),
  ]
}
