import type { Scenario, Simulation } from "@cupel/engine"
import { count, digitsFor, listed, percent, plural } from "@cupel/schema/words"
import { aligned, fixed, wrapped } from "../text.ts"

const LABELS: Readonly<Record<string, string>> = {
  prevalence: "Prevalence",
  brier: "Brier score",
  auc: "AUC",
}
const SCENARIO = ["Subjects", "Verified"]

const place = ({ subjects, verified }: Scenario) => [count(subjects), count(verified)]

const figureTable = (
  { scenarios }: Simulation,
  { score, metric, value }: Simulation["known"][number],
): string => {
  const digits = digitsFor(value)
  const rows = scenarios.map((scenario) => {
    const [corrected, naive] = scenario.performance.filter(
      (row) => row.score === score && row.metric === metric,
    )
    const { bias, width, coverage, answered } = corrected!
    return [
      ...place(scenario),
      fixed(width, digits),
      percent(coverage, 0),
      fixed(bias, digits),
      percent(naive!.coverage, 0),
      fixed(naive!.bias, digits),
      `${answered} of ${scenario.replicates}`,
    ]
  })
  const header = [...SCENARIO, "Width", "Coverage", "Bias", "Naive coverage", "Naive bias", "Answered"]
  return `${LABELS[metric]}${score && ` of ${score}`} (truly ${fixed(value, digits)}):\n${aligned([header, ...rows])}`
}

const verdictTable = ({ scenarios, best, world }: Simulation): string => {
  const rows = scenarios.map((scenario) => [
    ...place(scenario),
    ...scenario.verdicts
      .flatMap(({ rankedFirst, clearlyFirst, clearlyWrong }) => [rankedFirst, clearlyFirst, clearlyWrong])
      .map((share) => percent(share, 0)),
  ])
  const header = [
    ...SCENARIO,
    "First",
    "Clearly",
    "Clearly wrong",
    "Naive: first",
    "Clearly",
    "Clearly wrong",
  ]
  const title = `How often the truly best by ${LABELS[world.rankBy ?? "brier"]} (${listed(best, 4)}) comes first:`
  return `${title}\n${aligned([header, ...rows])}`
}

const failureText = ({ replicates }: Simulation): Array<string> => {
  const failed = replicates.filter(({ failure }) => failure !== undefined)
  if (failed.length === 0) return []
  const { seed, subjects, failure } = failed[0]!
  return [
    wrapped(
      `${count(failed.length)} of ${count(replicates.length)} analyses gave no answer, and are left out of width, ` +
        `coverage and bias. The first had ${count(subjects)} subjects and seed ${seed}. ${failure}`,
    ),
  ]
}

/** The prevalence and the best score. The files hold every score. */
export const simulationText = (simulation: Simulation, out: string | undefined): string => {
  const { known, best, grid } = simulation
  const shown = known.filter(({ score }) => score === "" || score === (best[0] ?? known[1]?.score))
  const error = percent(Math.sqrt((0.95 * 0.05) / grid.replicates), 1)
  return [
    ...shown.map((figure) => figureTable(simulation, figure)),
    ...(best.length > 0 ? [verdictTable(simulation)] : []),
    wrapped(
      `Width and coverage are those of 95% intervals. With ${plural(grid.replicates, "cohort")} a row, a coverage ` +
        `of 95% has a standard error of ${error}. "Naive" takes the tests as the truth.`,
    ),
    ...failureText(simulation),
    ...(out === undefined ? [] : [`Every score and cohort: ${out}`]),
  ].join("\n\n")
}
