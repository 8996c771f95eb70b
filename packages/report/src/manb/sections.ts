import type { ManbClassResult, ManbCrossValidation } from "@cupel/schema"
import { type Block, figure, P_VALUE, type Section, table, text, WHOLE } from "../parts/blocks.ts"
import type { Layer } from "../parts/chart.ts"
import { binDots, calibrationPanels, rocLine, rocPanel } from "../parts/curves.ts"
import { nthSeries } from "../parts/series.ts"
import { featureBlocks } from "./features.ts"

const performance = ({ models, guessingLogLoss, aucDifferences }: ManbCrossValidation): Array<Block> => {
  const rows = models.flatMap((model) => model.classes.map((result) => ({ ...model, result })))
  const guessing = { label: "Guessing the class shares", logLoss: guessingLogLoss, result: undefined }
  const group = "Hosmer-Lemeshow"
  return [
    ...table(
      "performance",
      "Out-of-fold performance, with 95% intervals. A small Hosmer-Lemeshow p-value is a sign of poor calibration.",
      [...rows, guessing],
      [
        ["Model", (row) => row.label],
        ["Class", (row) => row.result?.class],
        ["Log loss", (row) => row.logLoss],
        ["AUC", (row) => row.result?.auc],
        ["Statistic", (row) => row.result?.hosmerLemeshow.statistic, { group, digits: 1 }],
        ["Degrees of freedom", (row) => row.result?.hosmerLemeshow.degrees, { group, ...WHOLE }],
        ["p-value", (row) => row.result?.hosmerLemeshow.pValue, { group, ...P_VALUE }],
      ],
    ),
    ...table(
      "auc-differences",
      "MANB's AUC minus that of naive Bayes, by DeLong's paired test.",
      aucDifferences,
      [
        ["Class", (row) => row.class],
        ["Difference", (row) => row],
        ["p-value", (row) => row.pValue, P_VALUE],
      ],
    ),
  ]
}

/** A figure for each class, so that many classes still print at a size that can be read. */
const curves = ({ models }: ManbCrossValidation): Array<Block> =>
  models[0]!.classes.flatMap(({ class: name }, i, classes) => {
    const layers = (draw: (series: number, result: ManbClassResult) => Layer) =>
      models.map((model, series) => draw(series, model.classes[i]!)).reverse()
    const lines = layers((series, { roc }) => rocLine(series, roc))
    const dots = layers((series, { calibration }) => binDots(series, calibration))
    return figure(
      classes.length > 1 ? `roc-and-calibration-${name}` : "roc-and-calibration",
      "Out-of-fold predictions. A model that knows nothing follows the diagonal of the ROC plot; a calibrated one follows that of the calibration plot.",
      {
        kind: "panels",
        series: models.map(({ label }, series) => nthSeries(label, series)),
        panels: [
          rocPanel(`ROC curve for ${name}`, lines),
          ...calibrationPanels([{ title: `Calibration for ${name}`, layers: dots }], "Share in the class"),
        ],
        across: 2,
        aspect: 0.92,
      },
    )
  })

export const crossValidationSections = (result: ManbCrossValidation): Array<Section> => [
  { title: "Notes", blocks: result.notes.flatMap((note) => text(note)) },
  { title: "Performance", blocks: performance(result) },
  { title: "ROC and calibration", blocks: curves(result) },
  { title: "Features", blocks: featureBlocks(result.arcs, result.features) },
]
