import type { Assessment, Evaluation } from "@cupel/schema"
import { capitalised, decimal, digitsFor, listed } from "@cupel/schema/words"
import { midSentence } from "../format.ts"
import { type Block, type ColumnOf, folded, table, text, WHOLE } from "../parts/blocks.ts"
import { ALL, distinct, labelOf, metricsOf, scoresOf, shownName, TEST, TRUTH } from "./lookup.ts"

/** The columns of Tables 4 to 6 in Iversen, Parmigiani and Chen (2007). */
const ACCURACY = ["bias", "rmse", "rmse_debiased", "rmse_decile", "auc"]

/** The measures of treating at or above a threshold, which are named as in `ppv[0.1]`. */
const atThreshold = (threshold: number): Array<string> =>
  ["sensitivity", "specificity", "ppv", "npv", "net_benefit"].map((name) => `${name}[${threshold}]`)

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
