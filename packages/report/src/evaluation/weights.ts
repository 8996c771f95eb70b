import type { Assessment, Evaluation, Fit } from "@cupel/schema"
import { type Block, type ColumnOf, figure, folded, table } from "../parts/blocks.ts"
import { forestPoint, nthSeries } from "../parts/series.ts"
import { distinct, interval, rarerThan, statusName } from "./lookup.ts"

const termTable = ({ terms }: Fit): Array<Block> => {
  const byTerm = new Map(terms.map((row) => [row.term, row]))
  const isComplement = (term: string) => term.startsWith("1-") && byTerm.has(term.slice(2))
  const side = (group: string, prefix: string) =>
    [
      ["Probability in", (term: string) => byTerm.get(prefix + term)?.included, { group }],
      ["Mean if in", (term: string) => byTerm.get(prefix + term)?.meanGivenIncluded, { group }],
      ["SD if in", (term: string) => byTerm.get(prefix + term)?.sdGivenIncluded, { group }],
    ] as const
  return table(
    "terms",
    "How often each column is in the pool, as itself or as its complement, and its weight when it is.",
    [...byTerm.keys()].filter((term) => !isComplement(term)),
    [["Column", (term) => term], ...side("As x", ""), ...side("As 1 − x", "1-")],
  )
}

/** A row for each covariate, and a column for the condition and for each subtype. */
const oddsRatioTable = ({ oddsRatios }: Assessment): Array<Block> => {
  const of = (covariate: string) => oddsRatios.filter((row) => row.covariate === covariate)
  return table(
    "odds-ratios",
    "Odds ratios of the imputed status for one unit more of each covariate, with 95% intervals.",
    distinct(oddsRatios.map(({ covariate }) => covariate)),
    [
      ["Covariate", (covariate) => covariate],
      ...distinct(oddsRatios.map(({ target }) => target)).map(
        (target): ColumnOf<string> => [
          statusName(target),
          (covariate) => of(covariate).find((row) => row.target === target),
          { digits: 2 },
        ],
      ),
      ["Note", (covariate) => distinct(of(covariate).flatMap(({ note }) => note ?? [])).join(" ")],
    ],
  )
}

export const weightBlocks = ({ fit, assessment }: Evaluation): Array<Block> => {
  const rare = rarerThan(fit.terms, 0.1)
  const weights = fit.parameters.filter(
    ({ parameter }) => parameter.startsWith("weight[") && !rare.has(parameter),
  )
  const others = fit.parameters.filter(
    ({ parameter }) => !/^(weight|included|sensitivity|specificity)\[/.test(parameter),
  )
  const shown = rare.size > 0 ? " Terms that are in less than a tenth of the time are left to the table." : ""
  return [
    ...figure(
      "weights",
      `Each column's weight in the combined risk, with 95% intervals. A good score can have little weight when others say the same.${shown}`,
      {
        kind: "forest",
        series: [nthSeries("Posterior mean", 0)],
        rows: weights.map(({ parameter }) => parameter.slice("weight[".length, -1)),
        panels: [
          { title: "Weight", rule: 0, points: weights.flatMap((row, i) => forestPoint(i, 0, interval(row))) },
        ],
      },
    ),
    ...termTable(fit),
    ...folded(
      "The model's other parameters",
      table("other-parameters", "The other parameters: means, with 95% intervals.", others, [
        ["Parameter", (row) => row.parameter],
        ["Posterior", interval],
        ["SD", (row) => row.sd],
      ]),
    ),
    ...folded("Odds ratios of the covariates", oddsRatioTable(assessment)),
  ]
}
