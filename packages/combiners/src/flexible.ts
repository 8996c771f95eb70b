import {
  type ColumnProfile,
  defineCombiner,
  profileColumn,
  type RiskCombiner,
  type Shrinkage,
} from "@cupel/plugin"
import { FEW_WEIGHTS } from "@cupel/schema"
import { type LogState, logDesign, logStructure, prepareLog, standardise } from "./log.ts"
import { prevalenceOnly } from "./prevalence.ts"

/** A score's bend is √(z² + ½) less `slope` × z, standardised, so that it adds nothing linear. */
interface Bend {
  readonly slope: number
  readonly profile: ColumnProfile
}

export interface FlexibleState extends LogState {
  readonly bends: ReadonlyArray<Bend>
}

const hinge = (z: number): number => Math.sqrt(z * z + 0.5)

/** `z` is the standardised logit of the subjects who have the score. */
const fitBend = (name: string, z: Float64Array): Bend => {
  const slope = z.reduce((total, x) => total + hinge(x) * x, 0) / Math.max(1, z.length - 1)
  const profile = profileColumn({ name, values: z.map((x) => hinge(x) - slope * x) })
  // A score with only two values cannot bend, and what is left of it is rounding error.
  return { slope, profile: profile.sd > 1e-8 ? profile : { ...profile, sd: 0 } }
}

/**
 * Many wide priors add up to a belief that risk is a step, which a low ceiling and a high floor let the fit keep,
 * and every score then looks worse than it is. So where there are many slopes of scores, other slopes or bends,
 * the data decide how large that kind tends to be. The strength rises from nothing to their number.
 */
const shrinkageOf = ({ profiles, indicators, bends }: FlexibleState): Array<Shrinkage> => {
  const slopes = profiles.length + indicators.length
  return [
    { first: 1, count: bends.length },
    { first: 1 + bends.length, count: slopes - bends.length },
    { first: 1 + slopes, count: bends.length },
  ]
    .filter(({ count }) => count > FEW_WEIGHTS)
    .map((run) => ({ ...run, strength: Math.min(run.count, 3 * (run.count - FEW_WEIGHTS)), scale: 0.05 }))
}

/**
 * `π = ceiling × (floor + (1 − floor) × expit(b₀ + Σ bₘ zₘ + Σ cₘ h(zₘ)))`.
 *
 * One test shows only sensitivity × risk. A rigid pool separates the two by its shape, and so overrules the
 * stated sensitivity when that shape is wrong. The bends and the room at both ends stop this one from doing so.
 */
export const flexiblePool: RiskCombiner<unknown, FlexibleState> = defineCombiner({
  name: "flexible",
  description: "The log pool, with a bend for each score and room for risk to level off at both ends.",
  prepare: (training) => {
    const state = prepareLog(training, true)
    const columns = logDesign(state, training)
    const bends = training.scores.map(({ name, values }, m) =>
      fitBend(
        name,
        columns[1 + m]!.filter((_, j) => !Number.isNaN(values[j])),
      ),
    )
    return { ...state, bends }
  },
  design: (state, subjects) => {
    const columns = logDesign(state, subjects)
    const bent = state.bends.map(({ slope, profile }, m) => {
      const { values } = subjects.scores[m]!
      return columns[1 + m]!.map((z, j) =>
        Number.isNaN(values[j]) ? 0 : standardise(hinge(z) - slope * z, profile),
      )
    })
    return [...columns, ...bent]
  },
  structure: (state) => {
    if (state.profiles.length === 0) return prevalenceOnly
    return {
      ...logStructure(
        state,
        state.bends.map(({ profile }) => ({ name: `bend[${profile.name}]`, prior: { normal: [0, 0.3] } })),
        shrinkageOf(state),
      ),
      parameters: [
        { name: "ceiling", prior: { beta: [2, 0.3] } },
        { name: "floor", prior: { beta: [0.3, 10] } },
      ],
      range: (ends) => [ends[0]! * ends[1]!, ends[0]!],
    }
  },
})
