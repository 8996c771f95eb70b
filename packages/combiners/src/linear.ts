import { clamp } from "@cupel/numerics"
import {
  type ColumnProfile,
  defineCombiner,
  filledNames,
  fillGaps,
  profileColumn,
  type RiskCombiner,
} from "@cupel/plugin"
import type { Predictors } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { prevalenceOnly } from "./prevalence.ts"

/** A column that strays outside [0, 1] is rescaled to it. A new subject beyond the training range goes to its end. */
const toUnit = (value: number, { min, max }: ColumnProfile): number =>
  clamp(min >= 0 && max <= 1 ? value : max > min ? (value - min) / (max - min) : 1, 0, 1)

/** The columns of a linear pool, named by `filledNames`. Pools that transform a linear pool can share them. */
export const linearColumns = {
  prepare: ({ scores, covariates }: Predictors): Array<ColumnProfile> =>
    [...scores, ...covariates].map(profileColumn),
  design: (profiles: ReadonlyArray<ColumnProfile>, { scores, covariates }: Predictors): Array<Float64Array> =>
    fillGaps(profiles, [...scores, ...covariates], toUnit),
}

/** @see Iversen, Parmigiani and Chen (2007), equation 4, with no intercept. */
export const linearPool: RiskCombiner<
  { readonly select?: boolean | undefined },
  { readonly select: boolean; readonly profiles: ReadonlyArray<ColumnProfile> }
> = defineCombiner({
  name: "linear",
  description:
    "A weighted average of the scores and covariates. It assumes that some such average is calibrated.",
  options: Schema.Struct({
    select: Schema.optional(
      Schema.Boolean.annotate({
        description: "Let each column be out, in, or in as 1 − x; true by default.",
      }),
    ),
  }),
  prepare: (training, { select = true }) => ({ select, profiles: linearColumns.prepare(training) }),
  design: ({ profiles }, subjects) => linearColumns.design(profiles, subjects),
  structure: ({ select, profiles }) =>
    profiles.length === 0
      ? prevalenceOnly
      : {
          weights: { kind: select ? "selectable" : "simplex", columns: filledNames(profiles) },
          link: "identity",
        },
})
