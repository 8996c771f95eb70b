import { mean } from "@cupel/numerics"
import type { Interval } from "@cupel/schema"
import type { KnownFigure } from "./cohort.ts"
import { ANALYSES, type Analysis, type Replicate } from "./replicate.ts"

/** How one analysis estimates one figure. */
export interface Performance {
  readonly score: string
  readonly metric: string
  readonly analysis: Analysis
  readonly truth: number
  /** The replicates that gave an interval. The rest of the row is about them. */
  readonly answered: number
  readonly bias: number
  readonly rmse: number
  /** The share of 95% intervals that hold the truth. */
  readonly coverage: number
  /** Its Monte Carlo standard error. */
  readonly coverageError: number
  /** The mean width of the intervals. */
  readonly width: number
}

/** How often one analysis names the truly best score, as shares of all replicates, the failed ones included. */
export interface Verdicts {
  readonly analysis: Analysis
  readonly rankedFirst: number
  /** It came first, and its paired interval with every other score excluded 0. */
  readonly clearlyFirst: number
  /** Another score did that. */
  readonly clearlyWrong: number
}

/** One cohort size with one verification budget. */
export interface Scenario {
  readonly subjects: number
  readonly verified: number
  readonly replicates: number
  /** The replicates that did not converge, or were refused. */
  readonly failed: number
  readonly performance: ReadonlyArray<Performance>
  /** Empty with fewer than two scores. */
  readonly verdicts: ReadonlyArray<Verdicts>
}

const performanceOf = (all: ReadonlyArray<Interval>, truth: number) => {
  const intervals = all.filter(({ estimate }) => Number.isFinite(estimate))
  const errors = intervals.map(({ estimate }) => estimate - truth)
  const coverage = mean(intervals.map(({ lower, upper }) => +(lower <= truth && truth <= upper)))
  return {
    truth,
    answered: intervals.length,
    bias: mean(errors),
    rmse: Math.sqrt(mean(errors.map((error) => error * error))),
    coverage,
    coverageError: Math.sqrt((coverage * (1 - coverage)) / intervals.length),
    width: mean(intervals.map(({ lower, upper }) => upper - lower)),
  }
}

/** The score that is best in the population, or all that tie for it. Empty when there is no contest. */
export const trulyBest = (known: ReadonlyArray<KnownFigure>, rankBy: string): Array<string> => {
  const losses = known
    .filter(({ metric }) => metric === rankBy)
    .map(({ score, value }) => ({ score, loss: rankBy === "auc" ? -value : value }))
  const least = Math.min(...losses.map(({ loss }) => loss))
  return losses.length < 2 ? [] : losses.filter(({ loss }) => loss < least + 1e-7).map(({ score }) => score)
}

/** `replicates` are those of one scenario. */
export const summariseScenario = (
  replicates: ReadonlyArray<Replicate>,
  known: ReadonlyArray<KnownFigure>,
  best: ReadonlyArray<string>,
): Scenario => {
  const { subjects, verified } = replicates[0]!
  const answered = replicates.filter(({ failure }) => failure === undefined)
  const verdictsOf = (analysis: Analysis): Verdicts => {
    const winners = answered.flatMap(({ winners }) => winners?.[analysis] ?? [])
    const right = winners.filter(({ score }) => best.includes(score))
    const clear = (some: typeof winners) => some.filter((winner) => winner.clear).length
    return {
      analysis,
      rankedFirst: right.length / replicates.length,
      clearlyFirst: clear(right) / replicates.length,
      clearlyWrong: (clear(winners) - clear(right)) / replicates.length,
    }
  }
  return {
    subjects,
    verified,
    replicates: replicates.length,
    failed: replicates.length - answered.length,
    performance: known.flatMap(({ score, metric, value }, f) =>
      ANALYSES.map((analysis) => ({
        score,
        metric,
        analysis,
        ...performanceOf(
          answered.map(({ figures }) => figures[f]![analysis]),
          value,
        ),
      })),
    ),
    verdicts: best.length > 0 ? ANALYSES.map(verdictsOf) : [],
  }
}
