import type { Assessment, RankedScore } from "@cupel/schema"
import { capitalised, digitsFor } from "@cupel/schema/words"
import { midSentence } from "../format.ts"
import { type Block, figure, table, WHOLE } from "../parts/blocks.ts"
import { corrected, forestPoint, naive } from "../parts/series.ts"
import { ALL, distinct, labelOf, metricsOf, rankingOf, TEST, TRUTH } from "./lookup.ts"

const direction = ({ measures }: Assessment, metric: string): string => {
  const better = measures.find((measure) => measure.metric === metric)?.better
  return better === undefined
    ? ""
    : typeof better === "number"
      ? ` (ideal: ${better})`
      : ` (${better} is better)`
}

/** `score` minus `versus`, whichever way round the pair was stored. */
const gap = (assessment: Assessment, stratum: string, metric: string, score: string, versus: string) => {
  for (const row of assessment.differences) {
    if (row.stratum !== stratum || row.target !== TRUTH || row.metric !== metric) continue
    if (row.score === score && row.versus === versus) return row
    if (row.score === versus && row.versus === score)
      return { estimate: -row.estimate, lower: -row.upper, upper: -row.lower }
  }
  return undefined
}

const rankingFigure = (assessment: Assessment, stratum: string, metric: string, rows: Array<string>) => {
  const targets = [TRUTH, TEST].map((target) => metricsOf(assessment, target, stratum))
  const [ranked, ...others] = distinct([metric, "auc"]).map((shown) => ({
    title: capitalised(labelOf(assessment, shown)) + direction(assessment, shown),
    points: rows.flatMap((score, row) =>
      targets.flatMap((of, series) => forestPoint(row, series, of(score, shown))),
    ),
  }))
  const gaps = rows.flatMap((score, row) =>
    forestPoint(row, 0, gap(assessment, stratum, metric, score, rows[0]!)),
  )
  const paired = gaps.length > 0 ? [{ title: "Paired gap to the best", rule: 0, points: gaps }] : []
  const advice = gaps.length > 0 ? " Two intervals can overlap where the paired gap is clear." : ""
  return figure(
    "ranking",
    `Each score against the true status and against the test, with 95% intervals.${advice}`,
    {
      kind: "forest",
      series: [corrected, naive],
      rows,
      panels: [ranked!, ...paired, ...others],
    },
  )
}

export const rankingBlocks = (assessment: Assessment, stratum = ALL): Array<Block> => {
  const ranking = rankingOf(assessment, TRUTH, stratum)
  if (!ranking) return []
  const { metric, scores } = ranking
  const best = scores[0]!
  const label = labelOf(assessment, metric)
  const of = metricsOf(assessment, TRUTH, stratum)
  const byTest = rankingOf(assessment, TEST, stratum)?.scores ?? []
  const place = ({ score }: RankedScore) => byTest.findIndex((other) => other.score === score)
  const digits = digitsFor(best.upper)
  const [truth, test] = [corrected.label, naive.label]
  const partial =
    distinct(scores.map(({ n }) => n)).length > 1
      ? " Each estimate is for the score's own subjects, so the estimates need not be in order."
      : ""
  const names = scores.map(({ score }) => score)
  const behind = ({ score }: RankedScore) =>
    best.clearlyBeats.includes(score) ? "yes" : score === best.score ? "" : "no"
  return [
    ...rankingFigure(assessment, stratum, metric, names),
    ...table(
      "ranking",
      `The ranking by ${midSentence(label)}, best first, with 95% intervals. A gap is paired, on the subjects who have both scores, and is clear when its interval excludes 0.${partial}`,
      scores,
      [
        ["Score", ({ score }) => score],
        ["Subjects", ({ score }) => of(score, metric)?.n, WHOLE],
        [label, (row) => row, { group: truth, digits }],
        [
          "Gap to the best",
          ({ score }) => gap(assessment, stratum, metric, score, best.score),
          { group: truth, digits: digits + 1 },
        ],
        ["Clear gap", behind, { group: truth }],
        ["Probability best", (row) => row.probabilityBest, { group: truth, digits: 2 }],
        [label, (row) => byTest[place(row)], { group: test, digits }],
        ["Rank", (row) => place(row) + 1 || undefined, { group: test, digits: 0 }],
      ],
    ),
  ]
}
