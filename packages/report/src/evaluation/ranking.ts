import type { Assessment, Evaluation, RankedScore } from "@cupel/schema"
import { capitalised, decimal, digitsFor, listed } from "@cupel/schema/words"
import { midSentence } from "../format.ts"
import { type Block, type ColumnOf, figure, folded, table, text, WHOLE } from "../parts/blocks.ts"
import { corrected, forestPoint, naive } from "../parts/series.ts"
import {
  ALL,
  distinct,
  labelOf,
  metricsOf,
  rankingOf,
  scoresOf,
  shownName,
  strataOf,
  TEST,
  TRUTH,
} from "./lookup.ts"

/** The columns of Tables 4 to 6 in Iversen, Parmigiani and Chen (2007). */
const ACCURACY = ["bias", "rmse", "rmse_debiased", "rmse_decile", "auc"]

/** The measures of treating at or above a threshold, which are named as in `ppv[0.1]`. */
const atThreshold = (threshold: number): Array<string> =>
  ["sensitivity", "specificity", "ppv", "npv", "net_benefit"].map((name) => `${name}[${threshold}]`)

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
          { group: truth, digits: Math.max(4, digits) },
        ],
        ["Clear gap", behind, { group: truth }],
        ["Probability best", (row) => row.probabilityBest, { group: truth, digits: 2 }],
        [label, (row) => byTest[place(row)], { group: test, digits }],
        ["Rank", (row) => place(row) + 1 || undefined, { group: test, digits: 0 }],
      ],
    ),
  ]
}

/** A row for each score, and one for the baseline that gives everyone the prevalence. */
export const accuracyTable = (
  assessment: Assessment,
  name: string,
  caption: string,
  { target = TRUTH, stratum = ALL, metrics = ACCURACY } = {},
): Array<Block> => {
  const of = metricsOf(assessment, target, stratum)
  const baseline = scoresOf(assessment).length > 0 && metrics.some((metric) => of("", metric)) ? [""] : []
  return table(
    name,
    caption,
    [...scoresOf(assessment, target), ...baseline],
    [
      [
        "Score",
        (score) =>
          score
            ? shownName(assessment, score)
            : `Prevalence (${decimal(of("", "prevalence")?.estimate ?? NaN)}) for all`,
      ],
      ["Subjects", (score) => metrics.map((metric) => of(score, metric)).find(Boolean)?.n, WHOLE],
      ...metrics.map(
        (metric): ColumnOf<string> => [
          labelOf(assessment, metric),
          (score) => of(score, metric),
          { digits: metric === "brier" ? digitsFor(of("", metric)?.estimate ?? 1) : 3 },
        ],
      ),
    ],
  )
}

export const thresholdTables = (assessment: Assessment, thresholds: ReadonlyArray<number>): Array<Block> =>
  thresholds.flatMap((threshold) =>
    accuracyTable(
      assessment,
      `threshold-${threshold}`,
      `What treating at a risk of ${threshold} or more achieves, against the true status.`,
      { metrics: atThreshold(threshold) },
    ),
  )

const otherMeasures = (assessment: Assessment, thresholds: ReadonlyArray<number> = []): Array<Block> => {
  const shown = [...ACCURACY, ...thresholds.flatMap(atThreshold)]
  const others = distinct(assessment.metrics.filter(({ score }) => score).map(({ metric }) => metric)).filter(
    (metric) => !shown.includes(metric),
  )
  const pages = Math.ceil(others.length / 5)
  const width = Math.ceil(others.length / pages)
  return Array.from({ length: pages }, (_, page) => {
    const metrics = others.slice(page * width, (page + 1) * width)
    const names = listed(metrics.map((metric) => midSentence(labelOf(assessment, metric))))
    return accuracyTable(
      assessment,
      `measures-${page + 1}`,
      `${capitalised(names)}, against the true status.`,
      { metrics },
    )
  }).flat()
}

export const accuracyBlocks = ({ assessment, cohort, provenance }: Evaluation): Array<Block> => {
  if (scoresOf(assessment).length === 0) return []
  const againstTest = accuracyTable(
    assessment,
    "accuracy-test",
    "Accuracy against the test result, as if it made no mistakes.",
    { target: TEST },
  )
  const subtypes = cohort.subtypes.flatMap((target) =>
    accuracyTable(assessment, `accuracy-${target}`, `Accuracy against the subtype ${target}.`, { target }),
  )
  return [
    ...text(
      "Bias is the mean score minus the share affected. RMSE(1) is the root mean squared error that remains once",
      "that bias is removed, and RMSE(D) once each decile's own bias is. AUC is the chance that an affected subject",
      "scores above an unaffected one.",
    ),
    ...accuracyTable(assessment, "accuracy", "Accuracy against the true status, with 95% intervals."),
    ...(scoresOf(assessment).length > 12 ? folded("Against the test", againstTest) : againstTest),
    ...folded("Further measures", [
      ...text(
        "A calibrated score has a calibration intercept of 0 and a slope of 1. Miscalibration adds to the Brier score, and discrimination takes from it.",
      ),
      ...otherMeasures(assessment, provenance.study.thresholds),
    ]),
    ...folded("Against each subtype", subtypes),
  ]
}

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
