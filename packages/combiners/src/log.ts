import { clamp, logit } from "@cupel/numerics"
import {
  type ColumnProfile,
  defineCombiner,
  fillGaps,
  type Parameter,
  type PooledRisk,
  profileColumn,
  type RiskCombiner,
  type Shrinkage,
} from "@cupel/plugin"
import type { Column, Predictors } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { prevalenceOnly } from "./prevalence.ts"

/** Scores are kept this far from 0 and 1 before their logit is taken. */
export const SCORE_MARGIN = 1e-6

export interface LogState {
  readonly logits: boolean
  readonly profiles: ReadonlyArray<ColumnProfile>
  /** One for each column with gaps. */
  readonly indicators: ReadonlyArray<ColumnProfile>
}

export const standardise = (value: number, { mean, sd }: ColumnProfile): number =>
  sd > 0 ? (value - mean) / sd : 0

const inputs = (logits: boolean, { scores, covariates }: Predictors): Array<Column> => [
  ...scores.map(({ name, values }) => ({
    name,
    values: logits ? values.map((score) => logit(clamp(score, SCORE_MARGIN, 1 - SCORE_MARGIN))) : values,
  })),
  ...covariates,
]

export const prepareLog = (training: Predictors, logits: boolean): LogState => {
  const columns = inputs(logits, training)
  const profiles = columns.map(profileColumn)
  const indicators = columns
    .filter((_, m) => profiles[m]!.gaps)
    .map(({ name, values }) =>
      profileColumn({ name: `has:${name}`, values: values.map((x) => +!Number.isNaN(x)) }),
    )
  return { logits, profiles, indicators }
}

/** The intercept's column, each standardised input, then the standardised indicators. */
export const logDesign = (
  { logits, profiles, indicators }: LogState,
  subjects: Predictors,
): Array<Float64Array> => {
  if (profiles.length === 0) return []
  const filled = fillGaps(profiles, inputs(logits, subjects), standardise)
  return [
    new Float64Array(subjects.size).fill(1),
    ...filled.slice(0, profiles.length),
    ...indicators.map((profile, i) => filled[profiles.length + i]!.map((has) => standardise(has, profile))),
  ]
}

/** The weights on the inputs' own scales, where a missing value's term is 0. Later weights stay as they are. */
const unstandardise = ({ profiles, indicators }: LogState, weights: Float64Array): Float64Array => {
  const all = [...profiles, ...indicators]
  const raw = weights.slice()
  for (const [m, { sd }] of all.entries()) raw[1 + m] = sd > 0 ? weights[1 + m]! / sd : weights[1 + m]!
  const shifts = all.map(({ mean, sd }, m) => (sd > 0 ? raw[1 + m]! * mean : 0))
  let indicator = 1 + profiles.length
  for (const [m, { gaps }] of all.entries()) raw[gaps ? indicator++ : 0]! -= shifts[m]!
  return raw
}

/** A logistic regression on {@link logDesign}'s columns, and on one more for each of `extra`. */
export const logStructure = (
  state: LogState,
  extra: ReadonlyArray<Parameter> = [],
  shrinkage: ReadonlyArray<Shrinkage> = [],
): PooledRisk => {
  if (state.profiles.length === 0) return prevalenceOnly
  const slopes = [...state.profiles, ...state.indicators].map(
    ({ name }): Parameter => ({ name: `weight[${name}]`, prior: { normal: [0, 2] } }),
  )
  return {
    weights: {
      kind: "real",
      terms: [{ name: "intercept", prior: { studentT: [3, 0, 2.5] } }, ...slopes, ...extra],
      shrinkage,
    },
    link: "logistic",
    reported: (weights) => unstandardise(state, weights),
  }
}

/** @see Iversen, Parmigiani and Chen (2007), equation 3. */
export const logPool: RiskCombiner<{ readonly transform?: "logit" | "identity" | undefined }, LogState> =
  defineCombiner({
    name: "log",
    description: "A logistic regression on the scores' logits and the covariates.",
    options: Schema.Struct({
      transform: Schema.optional(
        Schema.Literals(["logit", "identity"]).annotate({
          description: "Each score's transform; logit by default.",
        }),
      ),
    }),
    prepare: (training, { transform = "logit" }) => prepareLog(training, transform === "logit"),
    design: logDesign,
    structure: (state) => logStructure(state),
  })
