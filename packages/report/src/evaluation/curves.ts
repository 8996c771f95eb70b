import type { Assessment, Curves } from "@cupel/schema"
import { decimal, percent } from "@cupel/schema/words"
import { type Block, figure, folded, table } from "../parts/blocks.ts"
import type { Layer, Panel } from "../parts/chart.ts"
import { across, calibrationPanels, decileDots, rocLine, rocPanel } from "../parts/curves.ts"
import { corrected, line, naive, nthSeries, reference } from "../parts/series.ts"
import { ALL, metricsOf, scoresOf, shownName, TEST, TRUTH } from "./lookup.ts"

type Decision = Curves["decisions"][number]

/** The curves of a stratum, and the two ways to lay them out. */
const layouts = (assessment: Assessment, stratum: string) => {
  const inStratum = assessment.curves.filter((curves) => curves.stratum === stratum)
  const find = (score: string, target: string) =>
    inStratum.find((c) => c.score === score && c.target === target)
  const scores = scoresOf(assessment).filter((score) => find(score, TRUTH))
  type Draw = (series: number, curves: Curves) => Layer
  const drawn = (draw: Draw, series: number, curves?: Curves) => (curves ? [draw(series, curves)] : [])
  return {
    scores,
    find,
    series: scores.map((score, place) => nthSeries(shownName(assessment, score), place)),
    /** A panel for each score, with the true status drawn over the test. */
    byScore: (draw: Draw) =>
      scores.map((score) => ({
        score,
        title: shownName(assessment, score),
        layers: [...drawn(draw, 1, find(score, TEST)), ...drawn(draw, 0, find(score, TRUTH))],
      })),
    /** A panel for each target, with the best score drawn last. */
    byTarget: (draw: Draw) =>
      [TRUTH, TEST]
        .map((target, i) => ({
          title: [corrected, naive][i]!.label,
          layers: scores
            .flatMap((score, series) =>
              drawn(draw, series, find(score, target)).map((layer) => ({ ...layer, names: [score] })),
            )
            .reverse(),
        }))
        .filter(({ layers }) => layers.length > 0),
  }
}

const smallMultiples = (panels: ReadonlyArray<Panel>) =>
  ({
    kind: "panels",
    series: [corrected, naive],
    panels,
    across: across(panels.length),
    aspect: 0.95,
  }) as const

export const calibrationBlocks = (assessment: Assessment, stratum = ALL): Array<Block> => {
  const { byScore } = layouts(assessment, stratum)
  const reliability = (series: number, curves: Curves) =>
    line(
      series,
      curves.reliability,
      (point) => point.score,
      (point) => point.observed,
    )
  return [
    ...figure(
      "calibration",
      "The share affected in each decile of each score, with 95% intervals. A calibrated score follows the diagonal; dots above it mean that the score runs low.",
      smallMultiples(calibrationPanels(byScore((series, { deciles }) => decileDots(series, deciles)))),
    ),
    ...folded(
      "Calibration without bins",
      figure(
        "reliability",
        "CORP reliability curves: the isotonic regression of the status on each score.",
        smallMultiples(calibrationPanels(byScore(reliability))),
      ),
    ),
  ]
}

export const rocBlocks = (assessment: Assessment, stratum = ALL): Array<Block> => {
  const { scores, series, byScore, byTarget } = layouts(assessment, stratum)
  const draw = (series: number, { roc }: Curves) => rocLine(series, roc)
  const auc = (score: string) => decimal(metricsOf(assessment, TRUTH, stratum)(score, "auc")?.estimate ?? NaN)
  const apart = () =>
    figure(
      "roc-by-score",
      "The ROC curve of each score, with its AUC against the true status.",
      smallMultiples(
        byScore(draw).map(({ score, title, layers }) => rocPanel(`${title}: ${auc(score)}`, layers)),
      ),
    )
  return [
    ...figure("roc", "ROC curves. A score that knows nothing follows the diagonal.", {
      kind: "panels",
      series,
      panels: byTarget(draw).map(({ title, layers }) => rocPanel(title, layers)),
      across: 2,
      aspect: 0.92,
    }),
    ...folded("Each score's curve apart", scores.length > 4 ? apart() : []),
  ]
}

const nearest = (decisions: Curves["decisions"], threshold: number): Decision | undefined =>
  decisions.toSorted((a, b) => Math.abs(a.threshold - threshold) - Math.abs(b.threshold - threshold))[0]

export const thresholdTable = (assessment: Assessment, threshold: number, stratum = ALL): Array<Block> => {
  const { scores, find } = layouts(assessment, stratum)
  const rows = scores.flatMap((score) => {
    const decision = nearest(find(score, TRUTH)!.decisions, threshold)
    return decision ? [{ score, ...decision }] : []
  })
  const used = rows[0]?.threshold ?? threshold
  return table(
    `threshold-${used}`,
    `What treating at a risk of ${percent(used, 0)} or more achieves, against the true status.`,
    rows,
    [
      ["Score", (row) => shownName(assessment, row.score)],
      ["Sensitivity", (row) => row.sensitivity],
      ["Specificity", (row) => row.specificity],
      ["Positive predictive value", (row) => row.positivePredictiveValue],
      ["Negative predictive value", (row) => row.negativePredictiveValue],
      ["Net benefit", (row) => row.netBenefit],
    ],
  )
}

const benefit = (series: number, { decisions }: Curves, key: "netBenefit" | "netBenefitTreatAll"): Layer =>
  line(
    series,
    decisions,
    (point) => point.threshold,
    (point) => point[key],
  )

/** Net benefit scales with the prevalence, so two curves can share a panel only if their subjects share that. */
const sharePrevalence = (a: Curves, b: Curves): boolean => {
  const [first, second] = [a, b].map(({ decisions }) => decisions[0]?.netBenefitTreatAll ?? 0)
  return Math.abs(first! - second!) <= 0.03 * Math.abs(first!)
}

export const decisionFigure = (
  assessment: Assessment,
  thresholds: ReadonlyArray<number>,
  stratum = ALL,
): Array<Block> => {
  const { scores, series, find } = layouts(assessment, stratum)
  const together = scores.filter((score) => sharePrevalence(find(scores[0]!, TRUTH)!, find(score, TRUTH)!))
  const apart = scores.filter((score) => !together.includes(score))
  const groups = [
    { title: corrected.label, curves: together.flatMap((score) => find(score, TRUTH) ?? []) },
    { title: naive.label, curves: together.flatMap((score) => find(score, TEST) ?? []) },
    ...apart.map((score) => ({ title: shownName(assessment, score), curves: [find(score, TRUTH)!] })),
  ].filter(({ curves }) => curves.length > 0)
  const benefits = groups.flatMap(({ curves }) =>
    curves.flatMap(({ decisions }) => decisions.map((point) => point.netBenefit)),
  )
  const top = Math.max(0.001, ...benefits.filter(Number.isFinite))
  const panels = groups.map(
    ({ title, curves }): Panel => ({
      title,
      x: { label: "Threshold", domain: [0, 1] },
      y: { label: "Net benefit", domain: [-0.2 * top, 1.08 * top] },
      rules: thresholds,
      layers: [
        benefit(scores.length, curves[0]!, "netBenefitTreatAll"),
        { mark: "line", series: scores.length + 1, x: [0, 1], y: [0, 0] },
        ...curves
          .map((own) => ({ ...benefit(scores.indexOf(own.score), own, "netBenefit"), names: [own.score] }))
          .reverse(),
      ],
    }),
  )
  const note =
    apart.length > 0
      ? " A score for other subjects, or for one subtype, has its own panel against the true status."
      : ""
  return figure(
    "decision-curves",
    `Net benefit of treating those whose score reaches the threshold. A score helps where its curve is above both treating everyone and treating no one.${note}`,
    {
      kind: "panels",
      series: [...series, reference("Treat everyone", "3 3"), reference("Treat no one")],
      panels,
      across: 2,
      aspect: 0.8,
    },
  )
}
