import type { Content } from "@cupel/plugin"
import type {
  Assessment,
  Checks,
  Draws,
  Evaluation,
  Fit,
  MetricRow,
  ParameterRow,
  UniformRerun,
} from "@cupel/schema"
import { writeCsv } from "@cupel/tables"
import { designColumns } from "../plan/columns.ts"
import { modelJson, OUTPUT_VERSION, type StoredModel } from "./stored.ts"

/** What `evaluate` gives: the results, and the fitted model. */
export interface Evaluated extends Evaluation {
  readonly model: StoredModel
}

type Cell = string | number | boolean | undefined

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)

/** A CSV file of these fields of each row, with the headers in snake case. */
export const rowsCsv = <Row extends Partial<Record<Field, Cell>>, Field extends string>(
  rows: ReadonlyArray<Row>,
  fields: ReadonlyArray<Field>,
): Content => writeCsv(fields.map((field) => [snakeCase(field), rows.map((row) => row[field])] as const))

const INTERVAL = ["estimate", "lower", "upper"] as const
const PLACE = ["stratum", "target"] as const

const drawsCsv = ({ parameters, chains, length, values }: Draws): Iterable<string> => {
  const draw = new Float64Array(chains * length).map((_, d) => d + 1)
  return writeCsv([
    [".chain", draw.map((d) => Math.ceil(d / length))],
    [".iteration", draw.map((d) => ((d - 1) % length) + 1)],
    [".draw", draw],
    ...parameters.map((name, p) => [name, values[p]!] as const),
  ])
}

const parametersCsv = (rows: ReadonlyArray<ParameterRow>): Content =>
  rowsCsv(rows, ["parameter", "mean", "sd", "lower", "upper", "essBulk", "essTail", "rhat", "mcse", "note"])

const metricsCsv = (rows: ReadonlyArray<MetricRow>): Content =>
  rowsCsv(rows, ["score", ...PLACE, "metric", ...INTERVAL, "n", "note"])

/** What is written even when the chains have not converged. */
export const fitFiles = (fit: Fit): Record<string, Content> => ({
  "draws.csv": drawsCsv(fit.draws),
  "parameters.csv": parametersCsv(fit.parameters),
})

const assessmentFiles = ({
  metrics,
  differences,
  rankings,
  curves,
  oddsRatios,
}: Assessment): Record<string, Content> => {
  const points = <Point>(of: (curve: Assessment["curves"][number]) => ReadonlyArray<Point>) =>
    curves
      .filter(({ stratum }) => stratum === "all")
      .flatMap((curve) => of(curve).map((point) => ({ score: curve.score, target: curve.target, ...point })))
  const ranks = rankings.flatMap(({ scores, ...place }) =>
    scores.map((score, i) => ({ ...place, ...score, rank: i + 1 })),
  )
  return {
    "metrics.csv": metricsCsv(metrics),
    "differences.csv": rowsCsv(differences, [
      "score",
      "versus",
      ...PLACE,
      "metric",
      ...INTERVAL,
      "n",
      "note",
    ]),
    "ranking.csv": rowsCsv(ranks, [...PLACE, "metric", "rank", "score", ...INTERVAL, "probabilityBest"]),
    "calibration.csv": rowsCsv(
      points(({ deciles }) => deciles),
      ["score", "target", "meanScore", ...INTERVAL, "n"],
    ),
    "roc.csv": rowsCsv(
      points(({ roc }) => roc),
      ["score", "target", "threshold", "falsePositiveRate", "truePositiveRate"],
    ),
    "decisions.csv": rowsCsv(
      points(({ decisions }) => decisions),
      [
        "score",
        "target",
        "threshold",
        "netBenefit",
        "netBenefitTreatAll",
        "sensitivity",
        "specificity",
        "positivePredictiveValue",
        "negativePredictiveValue",
      ],
    ),
    "odds_ratios.csv": rowsCsv(oddsRatios, ["covariate", "target", ...INTERVAL]),
  }
}

const checkFiles = ({ ranges, sweeps, crossCheck, predictive }: Checks): Record<string, Content> => {
  const swept = sweeps.flatMap(({ parameter, points }) =>
    points.flatMap(({ figures, ...point }) => figures.map((figure) => ({ parameter, ...point, ...figure }))),
  )
  return {
    "ranges.csv": rowsCsv(ranges, ["score", "metric", "lower", "upper"]),
    "sweeps.csv": rowsCsv(swept, ["parameter", "value", "score", "metric", "estimate", "best", "ruledOut"]),
    "cross_check.csv": rowsCsv(crossCheck, ["score", "metric", ...INTERVAL, "modelled", "n"]),
    "predictive.csv": rowsCsv(predictive, ["statistic", "observed", ...INTERVAL, "pValue"]),
  }
}

const uniformFiles = ({
  metrics,
  parameters,
  subjects,
  measures,
}: UniformRerun): Record<string, Content> => ({
  "uniform_metrics.csv": metricsCsv(metrics),
  "uniform_parameters.csv": parametersCsv(parameters),
  "uniform_agreement.csv": rowsCsv(
    [
      ...subjects.map((row) => ({
        ...row,
        across: "subjects",
        metric: "posterior",
        largestChange: undefined,
      })),
      ...measures.map((row) => ({ ...row, across: "scores", target: "truth", close: undefined })),
    ],
    ["across", "target", "metric", "n", "correlation", "close", "largestChange"],
  ),
})

/** What `run.json` holds. */
export const runRecord = ({ provenance, cohort, fit, findings, checks, uniform }: Evaluation) => ({
  formatVersion: OUTPUT_VERSION,
  ...provenance,
  cohort,
  sampler: {
    name: fit.sampler,
    chains: fit.draws.chains,
    draws: fit.draws.length,
    statistics: fit.statistics,
  },
  findings,
  checks,
  uniform: uniform && { ranking: uniform.ranking, subjects: uniform.subjects, measures: uniform.measures },
})

/** The names of the files that an evaluation may write. */
export const EVALUATION_FILES = [
  ...["metrics", "differences", "ranking", "calibration", "roc", "decisions", "odds_ratios"],
  ...["draws", "parameters", "terms", "subjects", "flow"],
  ...["ranges", "sweeps", "cross_check", "predictive"],
  ...["uniform_metrics", "uniform_parameters", "uniform_agreement"],
]
  .map((name) => `${name}.csv`)
  .concat("run.json", "model.json", "report.html")

/** The output folder's files, by name. The report holds rows of subjects only when `subjects` asks for them. */
export const evaluationFiles = async (
  evaluation: Evaluated,
  options: { readonly subjects?: boolean | undefined } = {},
): Promise<Record<string, Content>> => {
  const { evaluationReport } = await import("@cupel/report")
  const { fit, subjects, cohort, assessment, model } = evaluation
  return {
    ...assessmentFiles(assessment),
    ...fitFiles(fit),
    ...(evaluation.checks && checkFiles(evaluation.checks)),
    ...(evaluation.uniform && uniformFiles(evaluation.uniform)),
    ...(fit.terms.length > 0 && {
      "terms.csv": rowsCsv(fit.terms, ["term", "included", "meanGivenIncluded", "sdGivenIncluded"]),
    }),
    "subjects.csv": writeCsv([
      ["id", subjects.ids],
      ["risk", subjects.risk],
      ["posterior", subjects.posterior],
      ...subjects.subtypes.map(({ name, posterior }) => [`posterior_${name}`, posterior] as const),
      ...designColumns(subjects),
    ]),
    "flow.csv": rowsCsv(cohort.flow, ["step", "excluded", "remaining"]),
    "model.json": modelJson(model),
    "report.html": evaluationReport(evaluation, options),
    "run.json": `${JSON.stringify(runRecord(evaluation), null, 2)}\n`,
  }
}
