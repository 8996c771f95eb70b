import type { Draws, Fit, ParameterRow } from "@cupel/schema"
import { count, decimal, plural } from "@cupel/schema/words"
import { type Block, figure, folded, table, text, WHOLE } from "../parts/blocks.ts"
import type { Layer, Panel } from "../parts/chart.ts"
import { nthSeries } from "../parts/series.ts"
import { diagnosed, drawsOf, rarerThan } from "./lookup.ts"

const TRACES = 6
const TRACE_POINTS = 200
const MOST_CHAINS = 8

const tracePanel = (draws: Draws, { parameter }: ParameterRow): Panel => {
  const values = drawsOf(draws, parameter)!
  const step = Math.ceil(draws.length / TRACE_POINTS)
  const x = Array.from({ length: Math.ceil(draws.length / step) }, (_, i) => i * step + 1)
  const layers = Array.from({ length: Math.min(draws.chains, MOST_CHAINS) }, (_, chain): Layer => {
    return { mark: "line", series: chain, x, y: x.map((draw) => values[chain * draws.length + draw - 1]!) }
  })
  return { title: parameter, x: { label: "Draw", domain: [0, draws.length] }, y: { label: "" }, layers }
}

export const convergenceBlocks = (fit: Fit): Array<Block> => {
  const { draws, parameters, terms } = fit
  const { slowest, rhat } = diagnosed(fit)
  // A term that is mostly out has a trace that is mostly 0, which shows little.
  const seldomIn = rarerThan(terms, 0.5)
  const traced = slowest.filter(
    ({ parameter }) =>
      !parameter.startsWith("included[") && !seldomIn.has(parameter) && drawsOf(draws, parameter),
  )
  return [
    ...text(
      `${plural(draws.chains, "chain")} kept ${count(draws.length)} draws each.`,
      slowest[0] &&
        `The largest R-hat is ${decimal(rhat)}, and the smallest bulk effective sample size (ESS) is ${count(slowest[0].essBulk)}, for ${slowest[0].parameter}.`,
    ),
    ...figure("traces", "Thinned traces of slowly mixing parameters. Chains that agree cover one another.", {
      kind: "panels",
      series: Array.from({ length: Math.min(draws.chains, MOST_CHAINS) }, (_, i) => ({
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
