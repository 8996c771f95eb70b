import { betaQuantile, logBeta } from "@cupel/numerics"
import type { Draws, Evaluation, Fit, ParameterRow } from "@cupel/schema"
import { count, decimal, percent, plural } from "@cupel/schema/words"
import { type Block, figure, folded, table, text, WHOLE } from "../parts/blocks.ts"
import type { Layer, Panel } from "../parts/chart.ts"
import { across } from "../parts/curves.ts"
import { forestPoint, nthSeries, reference } from "../parts/series.ts"
import { interval } from "./lookup.ts"

const BINS = 100
const midpoints = Array.from({ length: BINS }, (_, bin) => (bin + 0.5) / BINS)

const drawsOf = ({ parameters, values }: Draws, parameter: string) => values[parameters.indexOf(parameter)]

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

export const errorRateBlocks = ({ draws, parameters, priors }: Fit): Array<Block> => {
  const rates = parameters.filter(({ parameter }) => /^(sensitivity|specificity)\[/.test(parameter))
  const priorOf = (row: ParameterRow) => priors.find(({ parameter }) => parameter === row.parameter)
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
        x: { label: "Rate", domain: [from, 1] },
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

const termTable = ({ terms }: Fit): Array<Block> => {
  const byTerm = new Map(terms.map((row) => [row.term, row]))
  const isComplement = (term: string) => term.startsWith("1-") && byTerm.has(term.slice(2))
  const side = (group: string, prefix: string) =>
    [
      ["Probability in", (term: string) => byTerm.get(prefix + term)?.included, { group }],
      ["Mean if in", (term: string) => byTerm.get(prefix + term)?.meanGivenIncluded, { group }],
      ["SD if in", (term: string) => byTerm.get(prefix + term)?.sdGivenIncluded, { group }],
    ] as const
  return table(
    "terms",
    "How often each column is in the pool, as itself or as its complement, and its weight when it is.",
    [...byTerm.keys()].filter((term) => !isComplement(term)),
    [["Column", (term) => term], ...side("As x", ""), ...side("As 1 − x", "1-")],
  )
}

/** The weights of the terms that are in the pool less often than this. */
const rarerThan = (terms: Fit["terms"], share: number): Set<string> =>
  new Set(terms.filter(({ included }) => included < share).map(({ term }) => `weight[${term}]`))

export const weightBlocks = ({ fit, assessment }: Evaluation): Array<Block> => {
  const rare = rarerThan(fit.terms, 0.1)
  const weights = fit.parameters.filter(
    ({ parameter }) => parameter.startsWith("weight[") && !rare.has(parameter),
  )
  const others = fit.parameters.filter(
    ({ parameter }) => !/^(weight|included|sensitivity|specificity)\[/.test(parameter),
  )
  const shown = rare.size > 0 ? " Terms that are in less than a tenth of the time are left to the table." : ""
  return [
    ...figure(
      "weights",
      `Each column's weight in the combined risk, with 95% intervals. A good score can have little weight when others say the same.${shown}`,
      {
        kind: "forest",
        series: [nthSeries("Posterior mean", 0)],
        rows: weights.map(({ parameter }) => parameter.slice("weight[".length, -1)),
        panels: [
          { title: "Weight", rule: 0, points: weights.flatMap((row, i) => forestPoint(i, 0, interval(row))) },
        ],
      },
    ),
    ...termTable(fit),
    ...folded(
      "The model's other parameters",
      table("other-parameters", "Posterior means, with 95% intervals.", others, [
        ["Parameter", (row) => row.parameter],
        ["Posterior", interval],
        ["SD", (row) => row.sd],
      ]),
    ),
    ...folded(
      "Odds ratios of the covariates",
      table(
        "odds-ratios",
        "Odds ratios of the imputed status for one unit more of each covariate, with 95% intervals.",
        assessment.oddsRatios,
        [
          ["Covariate", (row) => row.covariate],
          ["Status", (row) => row.target],
          ["Odds ratio", (row) => row, { digits: 2 }],
          ["Note", (row) => row.note],
        ],
      ),
    ),
  ]
}

const TRACES = 6
const TRACE_POINTS = 200

const tracePanel = (draws: Draws, { parameter }: ParameterRow): Panel => {
  const values = drawsOf(draws, parameter)!
  const step = Math.ceil(draws.length / TRACE_POINTS)
  const x = Array.from({ length: Math.ceil(draws.length / step) }, (_, i) => i * step + 1)
  const layers = Array.from({ length: Math.min(draws.chains, 8) }, (_, chain): Layer => {
    return { mark: "line", series: chain, x, y: x.map((draw) => values[chain * draws.length + draw - 1]!) }
  })
  return { title: parameter, x: { label: "Draw", domain: [0, draws.length] }, y: { label: "" }, layers }
}

export const convergenceBlocks = ({ draws, parameters, terms }: Fit): Array<Block> => {
  const judged = parameters.filter(({ rhat, essBulk }) => Number.isFinite(rhat + essBulk))
  const slowest = judged.toSorted((a, b) => a.essBulk - b.essBulk)
  // A term that is mostly out has a trace that is mostly 0, which shows little.
  const seldomIn = rarerThan(terms, 0.5)
  const traced = slowest.filter(
    ({ parameter }) =>
      !parameter.startsWith("included[") && !seldomIn.has(parameter) && drawsOf(draws, parameter),
  )
  const rhat = Math.max(...judged.map((row) => row.rhat))
  return [
    ...text(
      `${plural(draws.chains, "chain")} kept ${count(draws.length)} draws each.`,
      slowest[0] &&
        `The largest R-hat is ${decimal(rhat)}, and the smallest bulk effective sample size (ESS) is ${count(slowest[0].essBulk)}, for ${slowest[0].parameter}.`,
    ),
    ...figure("traces", "Thinned traces of slowly mixing parameters. Chains that agree cover one another.", {
      kind: "panels",
      series: Array.from({ length: Math.min(draws.chains, 8) }, (_, i) => ({
        ...nthSeries(`Chain ${i + 1}`, i),
        dash: undefined,
        width: 0.6,
      })),
      panels: traced.slice(0, TRACES).map((row) => tracePanel(draws, row)),
      across: 3,
      aspect: 0.6,
    }),
    ...folded(
      "Diagnostics of every parameter",
      table(
        "diagnostics",
        "Posterior summaries and convergence diagnostics. MCSE is the Monte Carlo standard error of the mean.",
        parameters,
        [
          ["Parameter", (row) => row.parameter],
          ["Mean", (row) => row.mean],
          ["SD", (row) => row.sd],
          ["MCSE", (row) => row.mcse, { digits: 4 }],
          ["Bulk ESS", (row) => row.essBulk, WHOLE],
          ["Tail ESS", (row) => row.essTail, WHOLE],
          ["R-hat", (row) => row.rhat],
          ["Note", (row) => row.note],
        ],
      ),
    ),
  ]
}
