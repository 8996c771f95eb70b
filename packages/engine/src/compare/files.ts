import { portable } from "@cupel/numerics"
import type { Content } from "@cupel/plugin"
import type { ComparedCombiner, Comparison, HeldOutAccuracy } from "@cupel/schema"
import { writeCsv } from "@cupel/tables"
import { rowsCsv } from "../evaluate/files.ts"
import { OUTPUT_VERSION } from "../evaluate/stored.ts"
import { ACCURACY } from "./estimates.ts"
import type { Mixing } from "./fold-fit.ts"
import type { Predictions } from "./held-out.ts"

export interface FoldRow extends Mixing {
  /** From 1. */
  readonly fold: number
  readonly combiner: string
}

/** What `compare` gives: the results, and the held-out predictions and diagnostics behind them. */
export interface Compared extends Comparison {
  readonly heldOut: {
    readonly ids: ReadonlyArray<string>
    /** From 1. */
    readonly fold: Int32Array
    readonly predictions: ReadonlyArray<Predictions & { readonly combiner: string }>
  }
  readonly mixing: ReadonlyArray<FoldRow>
}

const ESTIMATED = ["estimate", "lower", "upper", "se"] as const

const metricRows = ({ combiner, logDensity, behindBest, meanRisk, accuracy }: ComparedCombiner) =>
  [
    { metric: "log_density", ...logDensity },
    { metric: "log_density_behind_best", ...behindBest },
    { metric: "mean_risk", estimate: meanRisk },
    ...accuracy.flatMap(({ target, n, anova, ...figures }) =>
      [
        ...ACCURACY.map((metric) => ({ metric, ...figures[metric] })),
        { metric: "auc_if_calibrated", estimate: figures.calibratedAuc },
        { metric: "anova_model_mean_square", estimate: anova.modelMeanSquare },
        { metric: "anova_residual_mean_square", estimate: anova.residualMeanSquare },
      ].map((row) => ({ target, n, ...row })),
    ),
  ].map((row): Record<string, string | number> => ({ combiner, ...row }))

const predictionsCsv = ({ ids, fold, predictions }: Compared["heldOut"]): Content => {
  const stacked = <A>(of: (own: (typeof predictions)[number]) => ArrayLike<A>) =>
    predictions.flatMap((own) => Array.from(of(own)))
  return writeCsv({
    id: stacked(() => ids),
    combiner: stacked(({ combiner }) => ids.map(() => combiner)),
    fold: stacked(() => fold),
    risk: stacked(({ risk }) => risk),
    chance_positive: stacked(({ positive }) => positive),
    log_density: stacked(({ density }) => density.map(portable.log)),
  })
}

/** What is written even when some folds have not converged. */
export const mixingFiles = (rows: ReadonlyArray<FoldRow>): Record<string, Content> => ({
  "folds.csv": rowsCsv(rows, ["fold", "combiner", "converged", "draws", "rhat", "essBulk"]),
})

/** The comparison without its curves or any row about a subject: what `run.json` holds. */
export const comparisonRecord = ({ heldOut, mixing, provenance, combiners, ...rest }: Compared) => ({
  formatVersion: OUTPUT_VERSION,
  ...provenance,
  ...rest,
  combiners: combiners.map((combiner) => ({
    ...combiner,
    accuracy: combiner.accuracy.map(({ roc, calibratedRoc, deciles, ...figures }) => figures),
  })),
})

export const COMPARISON_FILES = ["metrics", "differences", "roc", "calibration", "predictions", "folds"]
  .map((name) => `${name}.csv`)
  .concat("run.json", "report.html")

/** The output folder's files, by name. */
export const comparisonFiles = async (compared: Compared): Promise<Record<string, Content>> => {
  const { comparisonReport } = await import("@cupel/report")
  const { combiners, differences, heldOut, mixing } = compared
  const points = <Point>(of: (accuracy: HeldOutAccuracy) => ReadonlyArray<Point>) =>
    combiners.flatMap(({ combiner, accuracy }) =>
      accuracy.flatMap((own) => of(own).map((point) => ({ combiner, target: own.target, ...point }))),
    )
  const curves = points(({ roc, calibratedRoc }) => [
    ...roc.map((point) => ({ curve: "observed", ...point })),
    ...calibratedRoc.map((point) => ({ curve: "calibrated", ...point })),
  ])
  return {
    "metrics.csv": rowsCsv(combiners.flatMap(metricRows), [
      "combiner",
      "target",
      "metric",
      ...ESTIMATED,
      "n",
    ]),
    "differences.csv": rowsCsv(differences, ["combiner", "versus", "target", "metric", ...ESTIMATED]),
    "roc.csv": rowsCsv(curves, ["combiner", "target", "curve", "falsePositiveRate", "truePositiveRate"]),
    "calibration.csv": rowsCsv(
      points(({ deciles }) => deciles),
      ["combiner", "target", "predicted", "observed", "n"],
    ),
    "predictions.csv": predictionsCsv(heldOut),
    ...mixingFiles(mixing),
    "report.html": comparisonReport(compared),
    "run.json": `${JSON.stringify(comparisonRecord(compared), null, 2)}\n`,
  }
}
