import type { ComparedCombiner, Comparison, HeldOutAccuracy } from "@cupel/schema"
import { count, decimal, listed, plural } from "@cupel/schema/words"
import { reportPage } from "../document.ts"
import { type Block, figure, folded, type Section, table, text, WHOLE } from "../parts/blocks.ts"
import { across, binDots, calibrationPanels, rocLine, rocPanel } from "../parts/curves.ts"
import { reproductionBlocks } from "../parts/provenance.ts"
import { withReferences } from "../parts/references.ts"
import { forestPoint, nthSeries } from "../parts/series.ts"

const TITLES = { test: "Against the test", truth: "Against the true status" }
const METRICS = { log_density: "Log density", rmse: "RMSE", bias: "Bias", auc: "AUC" }

const densityBlocks = ({ combiners }: Comparison): Array<Block> => [
  ...figure(
    "log-density",
    "How well each combiner predicts held-out results, relative to the best, with paired 95% intervals. One whose interval reaches 0 cannot be told from the best.",
    {
      kind: "forest",
      series: [nthSeries("Log density", 0)],
      rows: combiners.map(({ combiner }) => combiner),
      panels: [
        {
          title: "Log density less the best's",
          rule: 0,
          points: combiners.flatMap(({ behindBest }, row) => forestPoint(row, 0, behindBest)),
        },
      ],
    },
  ),
  ...table(
    "log-density",
    "Held-out log predictive density, best first. The mean risk is the prevalence that the combiner implies. R-hat and ESS are the worst of any fold.",
    combiners,
    [
      ["Combiner", (row) => row.combiner],
      ["Log density", (row) => row.logDensity, { digits: 1 }],
      ["Behind the best", (row) => (row === combiners[0] ? undefined : row.behindBest), { digits: 1 }],
      ["Paired SE", (row) => (row === combiners[0] ? undefined : row.behindBest.se), { digits: 1 }],
      ["Mean risk", (row) => row.meanRisk],
      ["R-hat", (row) => row.rhat],
      ["Bulk ESS", (row) => row.essBulk, WHOLE],
    ],
  ),
]

type Judged = HeldOutAccuracy & Pick<ComparedCombiner, "combiner">

const accuracyTable = (target: string, rows: ReadonlyArray<Judged>): Array<Block> => {
  const anova = { group: "Mean square of errors" }
  return table(
    `accuracy-${target}`,
    "Held-out accuracy, with 95% intervals. A mean square between deciles far above that within them is miscalibration.",
    rows,
    [
      ["Combiner", (row) => row.combiner],
      ["Subjects", (row) => row.n, WHOLE],
      ["RMSE", (row) => row.rmse],
      ["Bias", (row) => row.bias],
      ["AUC", (row) => row.auc],
      ["AUC if calibrated", (row) => row.calibratedAuc],
      ["Between deciles", (row) => row.anova.modelMeanSquare, anova],
      ["Within", (row) => row.anova.residualMeanSquare, anova],
    ],
  )
}

const curveFigures = (target: string, rows: ReadonlyArray<Judged>): Array<Block> => {
  const layout = { kind: "panels", across: across(rows.length), aspect: 0.95 } as const
  const heldOut = nthSeries("Held-out predictions", 0)
  return [
    ...figure(
      `roc-${target}`,
      "Each ROC curve, beside the one that the same predictions would have if they were perfectly calibrated.",
      {
        ...layout,
        series: [heldOut, nthSeries("If perfectly calibrated", 1)],
        panels: rows.map((row) =>
          rocPanel(row.combiner, [rocLine(1, row.calibratedRoc), rocLine(0, row.roc)]),
        ),
      },
    ),
    ...figure(
      `calibration-${target}`,
      "The outcome in each decile of the predictions. A calibrated combiner follows the diagonal.",
      {
        ...layout,
        series: [heldOut],
        panels: calibrationPanels(
          rows.map((row) => ({ title: row.combiner, layers: [binDots(0, row.deciles)] })),
          "Observed share",
        ),
      },
    ),
  ]
}

const targetSections = ({ targets, combiners, differences }: Comparison): Array<Section> =>
  targets.map(({ target, description }, i) => {
    const rows = combiners.map(({ combiner, accuracy }) => ({ combiner, ...accuracy[i]! }))
    const pairs = table(
      `differences-${target}`,
      "The first combiner less the second, on the same subjects, with 95% intervals.",
      differences.filter((row) => row.target === target),
      [
        ["Pair", (row) => `${row.combiner} − ${row.versus}`],
        ["Measure", (row) => METRICS[row.metric]],
        ["Difference", (row) => row, { digits: 4 }],
        ["Paired SE", (row) => row.se, { digits: 4 }],
      ],
    )
    return {
      title: TITLES[target],
      blocks: [
        ...text(description),
        ...accuracyTable(target, rows),
        ...folded("Paired differences", pairs),
        ...curveFigures(target, rows),
      ],
    }
  })

const methodsParagraph = ({
  combiners,
  folds,
  subjects,
  cohortSize,
  subset,
  clusters,
  equated,
  provenance,
}: Comparison): string =>
  [
    `We compared the combiners ${listed(combiners.map(({ combiner }) => combiner))} in the latent status model (Iversen et al. 2007)`,
    `by ${folds}-fold cross-validation on ${plural(subjects, "subject")}${subset ? ` of ${count(cohortSize)} (${subset})` : ""}.`,
    clusters !== undefined && `Each of ${plural(clusters, "cluster")} was kept within one fold.`,
    equated && "Each test result was taken to be the true status.",
    "Combiners were ranked by the log predictive density of the held-out results, with standard errors paired on the same subjects.",
    `Over all folds, the largest R-hat was ${decimal(Math.max(...combiners.map(({ rhat }) => rhat)))} (Vehtari et al. 2021).`,
    `The analysis used cupel ${provenance.productVersion} with seed ${provenance.seed}.`,
  ]
    .filter(Boolean)
    .join(" ")

/** The report of `cupel compare`: one self-contained HTML page. */
export const comparisonReport = (comparison: Comparison): string => {
  const { provenance, subjects, combiners, folds, verdict, findings } = comparison
  return reportPage({
    title: provenance.study.title ?? "Ways to combine the scores, compared",
    subtitle: `${plural(subjects, "subject")} · ${plural(combiners.length, "combiner")} · ${folds} folds · cupel ${provenance.productVersion}`,
    lead: [{ kind: "answer", text: verdict }],
    sections: [
      { title: "Findings", blocks: findings.length > 0 ? [{ kind: "findings", findings }] : [] },
      { title: "Ranking", blocks: densityBlocks(comparison) },
      ...targetSections(comparison),
      { title: "Methods", blocks: withReferences(methodsParagraph(comparison)) },
      { title: "Reproduction", blocks: reproductionBlocks(provenance, "compare", ...comparison.flags) },
    ],
  })
}
