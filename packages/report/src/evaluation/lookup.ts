import type { Assessment, Draws, Fit, MetricRow, ParameterRow, Ranking } from "@cupel/schema"

export const ALL = "all"
export const TRUTH = "truth"
export const TEST = "test"

export const distinct = <A>(values: ReadonlyArray<A>): Array<A> => [...new Set(values)]

export const rankingOf = (assessment: Assessment, target = TRUTH, stratum = ALL): Ranking | undefined =>
  assessment.rankings.find((r) => r.stratum === stratum && r.target === target && r.scores.length > 0)

/** Finds the figures of one stratum and target. The score is empty for the prevalence. */
export const metricsOf = (assessment: Assessment, target = TRUTH, stratum = ALL) => {
  const rows = assessment.metrics.filter((row) => row.stratum === stratum && row.target === target)
  return (score: string, metric: string): MetricRow | undefined =>
    rows.find((row) => row.score === score && row.metric === metric)
}

export const labelOf = ({ measures }: Assessment, metric: string): string =>
  measures.find((measure) => measure.metric === metric)?.label ?? metric

/** The scores that were judged against a target: those in its ranking, best first, then any others. */
export const scoresOf = (assessment: Assessment, target = TRUTH): Array<string> => {
  const judged = new Set(assessment.metrics.filter((row) => row.target === target).map((row) => row.score))
  const ranked =
    rankingOf(assessment, target === TEST ? TRUTH : target)?.scores.map(({ score }) => score) ?? []
  return distinct([...ranked, ...judged]).filter((score) => score !== "" && judged.has(score))
}

/** A score's name, with the subtype that it is judged against if it predicts only one. */
export const shownName = ({ metrics }: Assessment, score: string): string => {
  const predicts = metrics.find((row) => row.score === score && row.target === TRUTH)?.predicts
  return predicts === undefined ? score : `${score} (${predicts} only)`
}

export const statusName = (target: string): string => (target === TRUTH ? "Affected" : target)

export const strataOf = ({ metrics }: Assessment): Array<string> =>
  distinct(metrics.map(({ stratum }) => stratum)).filter((stratum) => stratum !== ALL)

export const interval = ({ mean, lower, upper }: Pick<ParameterRow, "mean" | "lower" | "upper">) => ({
  estimate: mean,
  lower,
  upper,
})

export const drawsOf = ({ parameters, values }: Draws, parameter: string) =>
  values[parameters.indexOf(parameter)]

/** The weights of the terms that are in the pool less often than this. */
export const rarerThan = (terms: Fit["terms"], share: number): Set<string> =>
  new Set(terms.filter(({ included }) => included < share).map(({ term }) => `weight[${term}]`))

/** The parameters that have diagnostics, the slowest to mix first, and their largest R-hat. */
export const diagnosed = ({ parameters }: Fit) => {
  const judged = parameters.filter(({ rhat, essBulk }) => Number.isFinite(rhat + essBulk))
  return {
    slowest: judged.toSorted((a, b) => a.essBulk - b.essBulk),
    rhat: Math.max(...judged.map((row) => row.rhat)),
  }
}
