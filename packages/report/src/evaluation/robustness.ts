import type { Assessment, Checks, Evaluation, Figure, Sweep } from "@cupel/schema"
import { capitalised, decimal } from "@cupel/schema/words"
import { midSentence } from "../format.ts"
import { type Block, figure, folded, P_VALUE, table, text, WHOLE } from "../parts/blocks.ts"
import type { Panel } from "../parts/chart.ts"
import { across } from "../parts/curves.ts"
import { corrected, line, nthSeries } from "../parts/series.ts"
import { labelOf, metricsOf, rankingOf, scoresOf } from "./lookup.ts"

const figureName = (assessment: Assessment, { score, metric }: Figure): string =>
  score ? `${capitalised(labelOf(assessment, metric))} of ${score}` : "Prevalence"

const same = (a: Figure) => (b: Figure) => a.score === b.score && a.metric === b.metric

const MOST_FLIPS = 4

/** The stretches of a sweep that the data speak against, each out to midway between two points. */
const ruledOutBands = ({ points }: Sweep): Array<readonly [number, number]> =>
  points.flatMap(({ value, ruledOut }, i) => {
    const midway = (other: number) => (value + (points[other]?.value ?? value)) / 2
    return ruledOut ? [[midway(i - 1), midway(i + 1)] as const] : []
  })

const flipSentences = (sweeps: ReadonlyArray<Sweep>): Array<string> => {
  const flips = sweeps.flatMap(({ parameter, flips }) =>
    flips
      .filter(({ ruledOut }) => !ruledOut)
      .map(
        ({ value, from, to }) =>
          `As ${parameter} rises past ${decimal(value, 2)}, the best score changes from ${from} to ${to}.`,
      ),
  )
  const allowed = sweeps.some(({ points }) => points.some(({ ruledOut }) => ruledOut))
    ? " and that the data allow"
    : ""
  if (flips.length === 0) return [`The best score is the same at every error rate that was tried${allowed}.`]
  return flips.length > MOST_FLIPS
    ? [...flips.slice(0, MOST_FLIPS), "The figure marks the other changes."]
    : flips
}

/** The ranking's measure for each score, or the prevalence when there are no scores, along each error rate. */
export const sweepFigure = (
  assessment: Assessment,
  sweeps: ReadonlyArray<Sweep>,
  marked?: number,
): Array<Block> => {
  const metric = rankingOf(assessment)?.metric ?? "prevalence"
  const scores = rankingOf(assessment)?.scores.map(({ score }) => score) ?? [""]
  const label = labelOf(assessment, metric)
  const bands = sweeps.map(ruledOutBands)
  const shaded = bands.flat().length > 0 ? " The data speak against the shaded rates." : ""
  const panels = sweeps.map(
    ({ parameter, points, flips }, i): Panel => ({
      title: parameter,
      x: { label: "Assumed rate" },
      bands: bands[i],
      y: { label: capitalised(label) },
      rules: marked === undefined ? flips.map(({ value }) => value) : [marked],
      layers: scores
        .map((score, series) => ({
          ...line(
            series,
            points,
            (point) => point.value,
            (point) => point.figures.find(same({ score, metric }))?.estimate ?? NaN,
          ),
          names: [score],
        }))
        .reverse(),
    }),
  )
  const rules = marked === undefined ? " A vertical line marks a change of the best score." : ""
  return figure(
    "sweeps",
    `The ${midSentence(label)} if an error rate had each value.${scores.length > 1 ? rules : ""}${shaded}`,
    {
      kind: "panels",
      series: scores.map((score, i) => nthSeries(score || "Prevalence", i)),
      panels,
      across: Math.min(3, across(panels.length)),
      aspect: 0.75,
    },
  )
}

/** The scores in their order at one point of a sweep, on a scale that holds still from point to point. */
export const sweptRanking = (
  assessment: Assessment,
  { parameter, points }: Sweep,
  at: number,
): Array<Block> => {
  const metric = rankingOf(assessment)?.metric
  const better = assessment.measures.find((measure) => measure.metric === metric)?.better ?? "lower"
  const cost = (value: number) =>
    better === "lower" ? value : better === "higher" ? -value : Math.abs(value - better)
  // The best won head to head, which its own estimate need not show if it covers other subjects.
  const ranked = ({ figures, best }: Sweep["points"][number]) =>
    figures
      .filter((row) => row.metric === metric && Number.isFinite(row.estimate))
      .sort((a, b) => +(b.score === best) - +(a.score === best) || cost(a.estimate) - cost(b.estimate))
  const rows = ranked(points[at]!)
  const everywhere = points.flatMap(ranked).map(({ estimate }) => estimate)
  return figure(
    "swept-ranking",
    `The ranking if ${parameter} were ${decimal(points[at]!.value)}, best first.`,
    {
      kind: "forest",
      series: [corrected],
      rows: rows.map(({ score }) => score),
      panels: [
        {
          title: capitalised(labelOf(assessment, metric ?? "")),
          domain: [Math.min(...everywhere), Math.max(...everywhere)],
          points: rows.map(({ estimate }, row) => ({ row, series: 0, estimate })),
        },
      ],
    },
  )
}

const assumptionTable = (assessment: Assessment, { ranges, crossCheck }: Checks): Array<Block> => {
  const order = ["", ...scoresOf(assessment)]
  const all = [...ranges, ...crossCheck].sort((a, b) => order.indexOf(a.score) - order.indexOf(b.score))
  const of = metricsOf(assessment)
  const partial = (figure: Figure) =>
    crossCheck.find((row) => same(figure)(row) && row.n !== of("", "prevalence")?.n)
  const crossed = { group: "Cross-check" }
  const loosened = { group: "If mistakes follow the scores" }
  return table(
    "assumptions",
    "The model's answers beside those under looser assumptions. The cross-check uses the stated error rates alone, with no combiner.",
    all.filter((row, i) => all.findIndex(same(row)) === i),
    [
      ["Figure", (row) => figureName(assessment, row)],
      ["The model", ({ score, metric }) => of(score, metric)],
      ["Subjects", (row) => partial(row)?.n, { ...crossed, ...WHOLE }],
      ["The model, on those", (row) => partial(row)?.modelled, crossed],
      ["Estimate", (row) => crossCheck.find(same(row)), crossed],
      ["From", (row) => ranges.find(same(row))?.lower, loosened],
      ["To", (row) => ranges.find(same(row))?.upper, loosened],
    ],
  )
}

export const robustnessBlocks = ({ assessment, checks }: Evaluation): Array<Block> => {
  if (!checks) return []
  const ranked = (rankingOf(assessment)?.scores.length ?? 0) > 1
  return [
    ...text(...(ranked && checks.sweeps.length > 0 ? flipSentences(checks.sweeps) : [])),
    ...sweepFigure(assessment, checks.sweeps),
    ...assumptionTable(assessment, checks),
    ...folded(
      "Posterior predictive checks",
      table(
        "predictive-checks",
        "Counts in the data, beside what the fitted model expects, with 95% intervals.",
        checks.predictive,
        [
          ["Count", (row) => row.statistic],
          ["Observed", (row) => row.observed, WHOLE],
          ["Expected", (row) => row, { digits: 1 }],
          ["p-value", (row) => row.pValue, P_VALUE],
        ],
      ),
    ),
  ]
}
