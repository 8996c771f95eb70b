import { manbPool } from "@cupel/combiners"
import { defineScoreModel, type RiskCombiner, type ScoreModel } from "@cupel/plugin"
import { described, numberBetween, wholeBetween } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

const genotypeOptions = {
  genotypes: Schema.Union([Schema.String, Schema.NonEmptyArray(Schema.String)]).annotate({
    description:
      "A .bed, .pgen or VCF, or one for each chromosome. Its samples are matched to the study's ids.",
  }),
  allChromosomes: described("Keep X, Y and MT, counting a single copy as two.", Schema.Boolean),
  minOverlap: described(
    "The least share of the weight that must be present; 0.75 by default.",
    numberBetween(0, 1),
  ),
  sameStrand: described("Keep A/T and C/G variants even though others are flipped.", Schema.Boolean),
  folds: described("The folds for whatever is fitted to the cohort; 5 by default.", wholeBetween(2, 50)),
}

const ManbOptions = Schema.Struct({
  ...genotypeOptions,
  file: described(
    "A model from cupel manb train. Without one, MANB is trained on the cohort, out of fold.",
    Schema.String,
  ),
  classic: described("The published algorithm, with no allowance for linkage.", Schema.Boolean),
  expected: described(
    "How many variants are expected to matter.",
    Schema.Finite.check(Schema.isGreaterThan(0)),
  ),
})
export type ManbScoreOptions = typeof ManbOptions.Type

const PgsOptions = Schema.Struct({
  ...genotypeOptions,
  file: Schema.String.annotate({ description: "A PGS Catalog scoring file." }),
  intercept: described(
    "Makes the risk expit(intercept + score). Without it, the score is calibrated on the cohort, out of fold.",
    Schema.Finite,
  ),
})
export type PgsScoreOptions = typeof PgsOptions.Type

const scorers = Effect.promise(() => import("./score-models.ts"))

export const genomeScoreModels: ReadonlyArray<ScoreModel> = [
  defineScoreModel({
    name: "manb",
    description: "Model-averaged naive Bayes on a genotype file.",
    options: ManbOptions,
    score: (context, options) => Effect.flatMap(scorers, ({ manbScore }) => manbScore(context, options)),
  }),
  defineScoreModel({
    name: "pgs",
    description: "A polygenic score from a PGS Catalog scoring file, as a risk.",
    options: PgsOptions,
    score: (context, options) => Effect.flatMap(scorers, ({ pgsScore }) => pgsScore(context, options)),
  }),
]

export const manbCombiners: ReadonlyArray<RiskCombiner> = [manbPool]
