import { isGenotypeFile, readScoringFile } from "@cupel/genotypes"
import { probabilities, stratifiedFolds } from "@cupel/manb"
import { calibrationIntercept, fitLogOddsRatio } from "@cupel/metrics"
import { expit, mean, variance } from "@cupel/numerics"
import type { Host, ScoreContext, Scored } from "@cupel/plugin"
import { attempt, type CupelError, decodeInput, inputError } from "@cupel/schema"
import { examples } from "@cupel/schema/words"
import { memorySource } from "@cupel/tables"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { readWith } from "../shards/read.ts"
import { usableRows } from "./data/genotypes.ts"
import { classSizes, PLINK_CLASSES } from "./data/outcome.ts"
import { openSubjects, type Subjects } from "./data/subjects.ts"
import type { ManbScoreOptions, PgsScoreOptions } from "./extensions.ts"
import { countFolds, predictOutOfFold } from "./out-of-fold.ts"
import { sumWeights } from "./passes.ts"
import { polygenicScores } from "./polygenic.ts"
import { findModel } from "./predict.ts"
import { decodeManbModel, encodeManbModel, type ManbModel } from "./stored/model.ts"
import { trainOn } from "./train.ts"

/** The genotyped samples, with the study's calls and clusters, and the way back to the study's subjects. */
const joinGenotypes = Effect.fnUntraced(function* (
  context: ScoreContext,
  options: ManbScoreOptions | PgsScoreOptions,
) {
  const data = [options.genotypes].flat().map(context.resolve)
  const stray = data.find((path) => !isGenotypeFile(path))
  if (stray)
    return yield* inputError({
      file: stray,
      cause: "It is not a genotype file.",
      remedy: "Give a .bed, .pgen, .vcf or .vcf.gz.",
    })
  const subjects = yield* openSubjects({ data })
  const sampleOf = new Map(subjects.ids.map((id, sample) => [id, sample]))
  const samples = Int32Array.from(context.ids, (id) => sampleOf.get(id) ?? -1)
  if (samples.every((sample) => sample < 0))
    return yield* inputError({
      file: data[0],
      cause: `None of its samples, such as ${examples(subjects.ids.slice(0, 2))}, is among the subjects, such as ${examples(context.ids.slice(0, 2))}.`,
      remedy: "The study's id column must hold the samples' ids (IID).",
    })
  const labels = new Int32Array(subjects.ids.length).fill(-1)
  const rows = labels.slice()
  const keys = [...subjects.ids]
  for (const [j, sample] of samples.entries()) {
    if (sample < 0) continue
    rows[sample] = j
    labels[sample] = context.calls[j]!
    if (context.cluster) keys[sample] = `family ${context.cluster[j]}`
  }
  const forStudy = (of: (sample: number) => number) =>
    Float64Array.from(samples, (sample) => (sample < 0 ? Number.NaN : of(sample)))
  const outcome = { classes: PLINK_CLASSES, labels }
  const checkCalls = attempt(() => {
    if (Math.min(...classSizes(outcome)) < 2)
      throw inputError({
        file: data[0],
        cause: "Fewer than two of its samples test positive, or fewer than two negative.",
        remedy: "A score cannot be fitted to them: give a trained model, or an intercept.",
      })
  })
  // A trained model finds its covariates in the study's table.
  const sheets = [{ table: context.table, rows, keys: [] }]
  return { subjects: { ...subjects, sheets }, outcome, keys, forStudy, checkCalls, file: data[0]! }
})

const riskOf = Effect.fnUntraced(function* (
  stored: ManbModel,
  subjects: Subjects,
  file: string,
  options: ManbScoreOptions,
) {
  if (stored.catalog.classes.length !== 2)
    return yield* inputError({
      file: options.file,
      cause: "The model has more than two classes.",
      remedy: "A score needs a model of cases and controls.",
    })
  const { found } = yield* attempt(() => findModel(stored, subjects, file, options))
  const risks = probabilities(stored.model, yield* sumWeights(subjects, found, stored.model, 1))
  return (sample: number) => risks[2 * sample + 1]!
})

const ManbState = Schema.Struct({ model: Schema.Uint8ArrayFromBase64 })

/** MANB's risk of a positive test. The state is the model, as a file, so that new subjects get the same one. */
export const manbScore = (
  context: ScoreContext,
  options: ManbScoreOptions,
): Effect.Effect<Scored, CupelError, Host> =>
  Effect.gen(function* () {
    const { subjects, outcome, keys, forStudy, checkCalls, file } = yield* joinGenotypes(context, options)
    const withModel = (values: Float64Array, model: ManbModel) =>
      attempt(async () => ({
        values,
        state: Schema.encodeSync(ManbState)({ model: await encodeManbModel(model) }),
      }))
    const apply = (model: ManbModel) => Effect.map(riskOf(model, subjects, file, options), forStudy)
    if (context.state !== undefined) {
      const saved = yield* attempt(() =>
        decodeManbModel(memorySource("the saved model", decodeInput(ManbState, context.state, {}).model)),
      )
      return { values: yield* apply(saved), state: context.state }
    }
    if (options.file !== undefined) {
      const model = yield* readWith(context.resolve(options.file), decodeManbModel)
      return yield* withModel(yield* apply(model), model)
    }
    yield* checkCalls
    const { rows } = usableRows(subjects.genotypes!, options.allChromosomes)
    const training = {
      ...subjects,
      ...outcome,
      keys,
      rows,
      infos: [],
      columns: [],
      build: subjects.genotypes!.build,
    }
    const method = { classic: options.classic, expected: options.expected, seed: context.seed }
    const { manb } = yield* predictOutOfFold(
      training,
      yield* countFolds(training, options.folds ?? 5, method),
      method,
      false,
    )
    return yield* withModel(
      forStudy((sample) => manb[2 * sample + 1]!),
      yield* trainOn(training, method),
    )
  })

const Line = Schema.Struct({ intercept: Schema.Finite, slope: Schema.Finite })

/** A score is never turned round or flattened: its slope is at least this, per standard deviation. */
const LEAST_SLOPE = 0.05

/** The logistic regression of the calls on the score, among the chosen samples. */
const fitLine = (
  scores: Float64Array,
  labels: Int32Array,
  chosen: (sample: number) => boolean,
): typeof Line.Type => {
  const used = (_: number, sample: number) => labels[sample]! >= 0 && chosen(sample)
  const [x, y] = [scores.filter(used), labels.filter(used)]
  const [centre, spread] = [mean(x), Math.sqrt(variance(x)) || 1]
  const z = x.map((score) => (score - centre) / spread)
  const { estimate } = fitLogOddsRatio(z, y)
  const slope = Number.isFinite(estimate) ? Math.max(LEAST_SLOPE, estimate) : 1
  const intercept =
    calibrationIntercept(
      z.map((value) => expit(slope * value)),
      y,
    ) || 0
  return { intercept: intercept - (slope * centre) / spread, slope: slope / spread }
}

/** A polygenic score as a risk. The state is the line from the score to the log odds. */
export const pgsScore = (
  context: ScoreContext,
  options: PgsScoreOptions,
): Effect.Effect<Scored, CupelError, Host> =>
  Effect.gen(function* () {
    const { subjects, outcome, keys, forStudy, checkCalls, file } = yield* joinGenotypes(context, options)
    const { scores } = yield* polygenicScores(
      yield* readWith(context.resolve(options.file), readScoringFile),
      subjects,
      file,
      options,
    )
    const risk = ({ intercept, slope }: typeof Line.Type, sample: number) =>
      expit(intercept + slope * scores[sample]!)
    if (context.state !== undefined || options.intercept !== undefined) {
      const state = yield* attempt(() =>
        decodeInput(Line, context.state ?? { intercept: options.intercept, slope: 1 }, {}),
      )
      return { values: forStudy((sample) => risk(state, sample)), state }
    }
    yield* checkCalls
    const { folds = 5 } = options
    const fold = stratifiedFolds(keys, outcome.labels, 2, folds, context.seed)
    const lines = Array.from({ length: folds }, (_, heldOut) =>
      fitLine(scores, outcome.labels, (sample) => fold[sample] !== heldOut),
    )
    return {
      values: forStudy((sample) => risk(lines[fold[sample]!]!, sample)),
      state: fitLine(scores, outcome.labels, () => true),
    }
  })
