import type { ParameterRow } from "@cupel/schema"
import type { Outline } from "./jobs.ts"

/** A quantity that has not converged, and how many times more draws it seems to need. */
export interface Shortfall {
  readonly sentence: string
  readonly need: number
}

interface Standard {
  readonly rhat: number
  readonly essBulk: number
  readonly essOfMeanRisk: number
  /** The Monte Carlo error allowed in an inclusion probability. */
  readonly inclusionError: number
}

/** The most draws in a chain, unless the study gives `maxDraws`. */
export const MAX_DRAWS = 50_000

export const STANDARDS = {
  /** When a run may stop. */
  goal: { rhat: 1.01, essBulk: 1000, essOfMeanRisk: 1000, inclusionError: 0.004 },
  /**
   * What will do at `maxDraws`, for every parameter, the error rates included. When no score helps, the pool's
   * parameters trade off freely and mix slowly, while the mean risk is well settled.
   */
  limit: { rhat: 1.01, essBulk: 400, essOfMeanRisk: 1000, inclusionError: 0.016 },
  /** What will do when the study gives the number of draws. */
  fixed: { rhat: 1.05, essBulk: 0, essOfMeanRisk: 0, inclusionError: Infinity },
} satisfies Record<string, Standard>

/** R-hat and ESS say little of an indicator that is nearly always the same. */
const RARE = 0.05

const mixing = ({ parameter, rhat, essBulk, note }: ParameterRow, standard: Standard): Array<Shortfall> => {
  if (rhat <= standard.rhat && essBulk >= standard.essBulk) return []
  const sentence = Number.isNaN(rhat + essBulk)
    ? `${parameter}: ${note}`
    : `${parameter}: R-hat ${rhat.toFixed(3)}, bulk ESS ${Math.round(essBulk)}`
  return [{ sentence, need: Math.max(standard.essBulk / essBulk, rhat > standard.rhat ? 1.5 : 0) || 4 }]
}

const inclusion = (indicator: ParameterRow, weight: ParameterRow, standard: Standard): Array<Shortfall> => {
  const { parameter, mean, sd, mcse } = indicator
  const error = sd === 0 ? 0 : mcse
  const ratio = error / standard.inclusionError
  return [
    ...(ratio > 1
      ? [{ sentence: `${parameter}: Monte Carlo error ${error.toFixed(4)}`, need: ratio * ratio }]
      : []),
    ...(Number.isNaN(error) || Math.min(mean, 1 - mean) >= RARE ? mixing(indicator, standard) : []),
    // A term that is nearly always in, and alone, has a weight of 1 that rarely moves.
    ...(mean >= RARE && weight.mean <= 1 - RARE / 10 ? mixing(weight, standard) : []),
  ]
}

/** What falls short, worst first. `rows` are the outline's parameters, then the mean risk. */
export const shortfalls = (
  rows: ReadonlyArray<ParameterRow>,
  { simplex, firstWeight }: Outline,
  standard: Standard,
): Array<Shortfall> => {
  const terms = simplex?.selectable ? 2 * simplex.columns : 0
  const lone = simplex?.columns === 1
  return rows
    .flatMap((row, p) => {
      // The mean risk is constant when the weights have nothing to choose between.
      if (p === rows.length - 1)
        return row.sd < 1e-12 || (lone && terms > 0)
          ? []
          : mixing(row, { ...standard, essBulk: standard.essOfMeanRisk })
      if (p < firstWeight) return mixing(row, standard)
      if (terms === 0) return lone ? [] : mixing(row, standard)
      return p < firstWeight + terms ? inclusion(rows[p + terms]!, row, standard) : []
    })
    .sort((a, b) => b.need - a.need)
}
