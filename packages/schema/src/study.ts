import * as Schema from "effect/Schema"
import { described, numberBetween, wholeBetween } from "./fields.ts"
import { Coding, TableOptions } from "./table.ts"

const Name = Schema.NonEmptyString
const Probability = numberBetween(0, 1)
const Positive = Schema.Finite.check(Schema.isGreaterThan(0))
const Cell = Schema.Union([Schema.String, Schema.Finite, Schema.Boolean, Schema.Null])

export const RATE_FORMS =
  "a number from 0 to 1, { correct: 27, of: 45 }, { interval: [0.85, 0.97] }, { beta: [a, b] } or unknown"

/** What is known about one error rate. */
export const Rate = Schema.Union([
  Probability,
  Schema.Literal("unknown"),
  Schema.Struct({ beta: Schema.Tuple([Positive, Positive]) }),
  Schema.Struct({ correct: wholeBetween(0, 1e9), of: wholeBetween(1, 1e9) }),
  Schema.Struct({ interval: Schema.Tuple([Probability, Probability]) }),
]).annotate({ expected: RATE_FORMS })
export type Rate = typeof Rate.Type

/** One rate for every protocol, or a rate for each. */
export const Rates = Schema.Union([Rate, Schema.Record(Schema.String, Rate)]).annotate({
  expected: RATE_FORMS,
})
export type Rates = typeof Rates.Type

/** A plugin's name, or an object with its `name` and options. */
export const Choice = Schema.Union([
  Name,
  Schema.StructWithRest(Schema.Struct({ name: Name }), [Schema.Record(Schema.String, Schema.Unknown)]),
])
export type Choice = typeof Choice.Type

export const TestEntry = Schema.Struct({
  result: Name.annotate({ description: "The column of results. An empty cell means not tested." }),
  detects: described("The subtype that this test finds. Omit it when the condition has none.", Name),
  protocol: described("The column that names each subject's assay. Omit it when all had the same.", Name),
  sensitivity: Rates.annotate({ description: "The chance that an affected subject tests positive." }),
  specificity: Rates.annotate({ description: "The chance that an unaffected subject tests negative." }),
  order: described("Lists of protocols, each rising in sensitivity.", Schema.Array(Schema.Array(Cell))),
  ...Coding.fields,
})
export type TestEntry = typeof TestEntry.Type

export const ScoreEntry = Schema.Struct({
  column: described("The column that holds the score.", Name),
  model: described("The score model that computes the score, instead of a column.", Choice),
  name: described("What to call the score. The column's name by default.", Name),
  range: described("The scale's ends, mapped to 0 and 1.", Schema.Tuple([Schema.Finite, Schema.Finite])),
  predicts: described("The one subtype that the score predicts.", Name),
  appliesTo: described("A yes-or-no column that marks the subjects for whom the score is meant.", Name),
})
export type ScoreEntry = typeof ScoreEntry.Type

export const CovariateEntry = Schema.Union([
  Name,
  Schema.Struct({ column: Name, categorical: Schema.optional(Schema.Boolean) }),
])
export type CovariateEntry = typeof CovariateEntry.Type

const Match = Schema.Union([Cell, Schema.Array(Cell)])
const Condition = Schema.Struct({
  column: Name,
  is: described("A value, or a list of them; null matches an empty cell.", Match),
  isNot: described("A value, or a list of them; null matches an empty cell.", Match),
})
export type Condition = typeof Condition.Type

/** Sets aside the subjects who meet a condition, or all of several. */
export const Exclusion = Schema.Union([Condition, Schema.Struct({ all: Schema.NonEmptyArray(Condition) })])
export type Exclusion = typeof Exclusion.Type

/** The keys that every sampler shares. Any other key is an option of the sampler that `name` picks. */
export const SamplerSettings = Schema.Struct({
  name: described("The sampler. By default, the fastest that supports the model.", Name),
  chains: described("The number of chains; 4 by default.", wholeBetween(1, 64)),
  draws: described("Draws per chain. Omit it to run until converged.", wholeBetween(10, 1_000_000)),
  maxDraws: described("Draws per chain at which to give up; 50,000 by default.", wholeBetween(10, 1_000_000)),
  seed: described("The seed of every random stream; 1 by default.", Schema.Int),
  priorOnly: described("Sample from the prior alone, with the likelihood switched off.", Schema.Boolean),
})

export const STUDY_VERSION = 1

/** Whether a file is named as a study is, where a table or a plugin could stand in its place. */
export const isStudyFile = (name: string): boolean => /\.(ya?ml|json)$/i.test(name)

/** The study file. */
export const Study = Schema.Struct({
  $schema: Schema.optional(Schema.String),
  version: described("The version of the study file format; 1 by default.", wholeBetween(1, STUDY_VERSION)),
  title: described("A title for the report.", Schema.String),
  data: Name.annotate({ description: "The cohort's table, relative to the study file." }),
  ...TableOptions.fields,
  id: described("The column of subject ids. By default subjects are numbered from 1.", Name),
  exclude: described("Rules that set subjects aside.", Schema.Array(Exclusion)),
  scores: described("The risk scores to judge.", Schema.Array(Schema.Union([Name, ScoreEntry]))),
  covariates: described("Further columns that predict the true status.", Schema.Array(CovariateEntry)),
  tests: Schema.NonEmptyArray(TestEntry).annotate({ description: "The imperfect tests." }),
  verified: described(
    "The true status where it is known, and each subject's chance of being verified.",
    Schema.Union([
      Name,
      Schema.Struct({ column: Name, probability: Schema.optional(Name), ...Coding.fields }),
      Schema.Struct({
        plan: Name.annotate({ description: "A file from cupel plan, with its verified column filled in." }),
        ...Coding.fields,
      }),
    ]),
  ),
  subtypeCovariates: described("Columns that predict which subtype.", Schema.Array(CovariateEntry)),
  strata: described(
    "Columns whose groups are judged apart. A list crosses its columns.",
    Schema.Array(Schema.Union([Name, Schema.NonEmptyArray(Name)])),
  ),
  cluster: described("A column whose groups stay together in folds and in the bootstrap.", Name),
  weight: described("A column of sampling weights.", Name),
  rankBy: described("The measure that ranks the scores; brier by default.", Name),
  thresholds: described("Risks at or above which a score counts as positive.", Schema.Array(Probability)),
  assay: described("The model of the tests' mistakes; independent by default.", Choice),
  combiner: described("How the scores combine into one risk; flexible by default.", Choice),
  sampler: described(
    "The sampler, and how long it runs.",
    Schema.Union([
      Name,
      Schema.StructWithRest(SamplerSettings, [Schema.Record(Schema.String, Schema.Unknown)]),
    ]),
  ),
  plugins: described("Paths or package names of plugins to load.", Schema.Array(Name)),
  measures: described("Measures to compute besides the usual ones.", Schema.Array(Choice)),
})
export type Study = typeof Study.Type
