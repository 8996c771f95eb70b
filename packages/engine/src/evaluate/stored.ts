import type { Study } from "@cupel/schema"
import type { Recipe } from "../cohort/decode.ts"
import type { Fitted } from "../fit/posterior.ts"

/** The version of the output folder's format, which `run.json` and `model.json` carry. */
export const OUTPUT_VERSION = 1

/** All that is needed to apply a fitted model to new subjects. */
export interface StoredModel {
  readonly study: Study
  /** What the study's paths are relative to. */
  readonly studyFile: string
  readonly recipe: Recipe
  readonly fitted: Fitted
}

export const modelJson = ({ fitted, ...rest }: StoredModel): string =>
  JSON.stringify({
    formatVersion: OUTPUT_VERSION,
    ...rest,
    specification: fitted.specification,
    draws: fitted.draws,
    positions: Array.from(fitted.positions),
  })
