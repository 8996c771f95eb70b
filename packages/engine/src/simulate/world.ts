import { described, numberBetween, Rate, Study, wholeBetween } from "@cupel/schema"
import * as Schema from "effect/Schema"

export const CohortSize = wholeBetween(20, 5_000_000)
const Auc = numberBetween(0.5, 0.99)

export const WorldScore = Schema.Struct({
  name: described("The score's column.", Schema.NonEmptyString),
  auc: described("Its AUC against the true status; the world's by default.", Auc),
  shift: described("Added to its log odds, so that it runs high or low.", numberBetween(-10, 10)),
  slope: described("Stretches its log odds; above 1 it is overconfident.", numberBetween(0.05, 10)),
  trainedOnTest: described("It predicts the first test's result, not the condition.", Schema.Boolean),
})
export type WorldScore = typeof WorldScore.Type

export const WorldTest = Schema.Struct({
  result: described("The column of results.", Schema.NonEmptyString),
  sensitivity: Rate.annotateKey({
    description: "It is what the study states of the sensitivity (--sensitivity).",
  }),
  specificity: Rate.annotateKey({
    description: "It is what the study states of the specificity (--specificity).",
  }),
  actual: described(
    "The true rates. A rate that is not here is drawn for each cohort from what the study states.",
    Schema.Struct({
      sensitivity: Schema.optional(numberBetween(0, 1)),
      specificity: Schema.optional(numberBetween(0, 1)),
    }),
  ),
  followsScores: described(
    "The log odds ratio of a positive result, given the true status, for one standard deviation more risk.",
    numberBetween(-5, 5),
  ),
  tested: described("The share of subjects who have the test; 1 by default.", numberBetween(0.001, 1)),
})
export type WorldTest = typeof WorldTest.Type

export const WORLD_VERSION = 1

const { assay, combiner, sampler, plugins } = Study.fields

/** A population with a known truth, and the study that is made of it. */
export const World = Schema.Struct({
  version: described("The version of the world file format; 1 by default.", wholeBetween(1, WORLD_VERSION)),
  subjects: described("The size of a cohort; 3,000 by default.", CohortSize),
  prevalence: numberBetween(0.0001, 0.99).annotateKey({
    description: "It is the share of subjects with the condition (--prevalence).",
  }),
  auc: described("The AUC of the true risk. By default the best score's, or 0.85.", Auc),
  risk: described(
    "How the true risk departs from a logistic curve in the scores.",
    Schema.Struct({
      ceiling: described("The risk at which it levels off; 1 by default.", numberBetween(0.01, 1)),
      floor: described(
        "The risk that remains however low the scores are; 0 by default.",
        numberBetween(0, 0.99),
      ),
      bend: described(
        "Above 0 the log odds steepen as risk rises; below 0 they flatten.",
        numberBetween(-1, 1),
      ),
    }),
  ),
  scores: described(
    "The scores, or their number; 3 by default.",
    Schema.Union([wholeBetween(0, 200), Schema.Array(WorldScore)]),
  ),
  tests: Schema.NonEmptyArray(WorldTest).annotateKey({
    description: "It lists the imperfect tests; for a single one, give --sensitivity and --specificity.",
  }),
  strata: described("The number of groups, which have nothing to do with risk.", wholeBetween(2, 200)),
  assay,
  combiner,
  sampler,
  rankBy: described(
    "The measure that ranks the scores; brier by default.",
    Schema.Literals(["brier", "auc"]),
  ),
  plugins,
})
export type World = typeof World.Type
