import { betaQuantile, logBeta } from "@cupel/numerics"
import type { Fit, ParameterRow } from "@cupel/schema"
import { percent } from "@cupel/schema/words"
import { type Block, figure, table, text } from "../parts/blocks.ts"
import type { Layer, Panel } from "../parts/chart.ts"
import { across } from "../parts/curves.ts"
import { nthSeries, reference } from "../parts/series.ts"
import { drawsOf, interval } from "./lookup.ts"

const BINS = 100
const midpoints = Array.from({ length: BINS }, (_, bin) => (bin + 0.5) / BINS)

/** The density of Beta(a, b) over a range of rates. */
const betaDensity = (series: number, [a, b]: readonly [number, number], from = 0, to = 1): Layer => {
  const x = midpoints.map((share) => from + share * (to - from))
  const y = x.map((p) => Math.exp((a - 1) * Math.log(p) + (b - 1) * Math.log1p(-p) - logBeta(a, b)))
  return { mark: "area", series, x, y }
}

/** A histogram over `from` to 1, smoothed with binomial weights that are reflected at both ends. */
const drawnDensity = (series: number, draws: Float64Array, from: number): Layer => {
  const width = (1 - from) / BINS
  const counts = new Float64Array(BINS)
  for (const draw of draws) counts[Math.min(BINS - 1, Math.floor((draw - from) / width))]!++
  const at = (bin: number) => counts[bin < 0 ? -1 - bin : bin < BINS ? bin : 2 * BINS - 1 - bin]!
  const smooth = (i: number) => (at(i - 2) + 4 * at(i - 1) + 6 * at(i) + 4 * at(i + 1) + at(i + 2)) / 16
  const x = midpoints.map((share) => from + share * (1 - from))
  return { mark: "area", series, x, y: x.map((_, bin) => smooth(bin) / draws.length / width) }
}

/** A rate near 1, as most specificities are, is drawn on a scale that shows its shape. */
const scaleStart = (least: number): number => [0.99, 0.98, 0.9, 0.8, 0.5].find((start) => start < least) ?? 0

/** A beta prior on its own, with its mean and its central 95% interval. */
export const priorFigure = (name: string, [a, b]: readonly [number, number]): Array<Block> => {
  const [lower, upper] = [0.025, 0.975].map((p) => percent(betaQuantile(p, a, b)))
  const from = scaleStart(betaQuantile(0.001, a, b))
  const axes = { x: { label: "", domain: [from, 1] }, y: { label: "", ticks: [] } } as const
  return figure(name, `About ${percent(a / (a + b))}; 95% sure of ${lower} to ${upper}.`, {
    kind: "panels",
    series: [nthSeries("Prior", 0)],
    panels: [{ title: "", ...axes, layers: [betaDensity(0, [a, b], from)] }],
    across: 1,
    aspect: 0.2,
  })
}

const isRate = (parameter: string): boolean => /^(sensitivity|specificity)\[/.test(parameter)

export const errorRateBlocks = ({ draws, parameters, priors }: Fit): Array<Block> => {
  const priorOf = (row: ParameterRow) => priors.find(({ parameter }) => parameter === row.parameter)
  // An assay model may add parameters of its own, such as a correlation.
  const rates = parameters.filter((row) => isRate(row.parameter) || priorOf(row))
  const panels = priors.flatMap(({ parameter, beta, lower, upper }): Array<Panel> => {
    const values = drawsOf(draws, parameter)
    if (!values) return []
    // A vague prior is left to run off the scale.
    const least = values.reduce((low, value) => Math.min(low, value), upper - lower < 0.5 ? lower : 1)
    const from = scaleStart(least)
    const layers = [betaDensity(0, beta, from), drawnDensity(1, values, from)]
    return [
      {
        title: parameter,
        x: { label: isRate(parameter) ? "Rate" : "Value", domain: [from, 1] },
        y: { label: "Density", ticks: [] },
        layers,
      },
    ]
  })
  const precision = { digits: rates.some(({ sd }) => sd < 0.002) ? 4 : 3 }
  if (rates.length === 0) return text("Every error rate was stated exactly, so none was estimated.")
  return [
    ...figure(
      "error-rates",
      "What was stated about each error rate, and what is known after the data and any order constraints. Where the two agree, the answer rests on the statement.",
      {
        kind: "panels",
        series: [reference("Prior", "4 3"), nthSeries("Posterior", 0)],
        panels,
        across: Math.min(3, across(panels.length)),
        aspect: 0.58,
      },
    ),
    ...table("error-rates", "The tests' error rates: means, with 95% intervals.", rates, [
      ["Rate", (row) => row.parameter],
      ["Prior", (row) => priorOf(row) && interval(priorOf(row)!)],
      ["Posterior", interval, precision],
      ["Posterior SD", (row) => row.sd, precision],
    ]),
  ]
}
