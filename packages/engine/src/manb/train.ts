import { atPrevalence, importance } from "@cupel/manb"
import { expit, sum } from "@cupel/numerics"
import { Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { openingOf } from "../shards/container.ts"
import { largest } from "./arrays.ts"
import { featureName, ownFeatures } from "./catalog.ts"
import { checkClasses, classSizes } from "./data/outcome.ts"
import { type ManbTrainingData, openTraining, type TrainingSubjects } from "./data/subjects.ts"
import { fitCounts, type ManbMethod, trainingGroups } from "./fit.ts"
import { countFeatures } from "./passes.ts"
import { MODEL } from "./stored/formats.ts"
import { encodeManbModel, type ManbModel } from "./stored/model.ts"

export interface ModelOutput {
  /** Where to write the model. */
  readonly out?: string | undefined
  /** Of two classes: the second's share in the population that the probabilities are meant for. */
  readonly prevalence?: number | undefined
}

export interface TrainManbOptions extends ManbTrainingData, ManbMethod, ModelOutput {}

export interface ManbSummary {
  readonly classic: boolean
  readonly subjects: number
  readonly classes: ReadonlyArray<string>
  /** The features that were counted, and those that are in the model. */
  readonly features: number
  readonly kept: number
  /** q, as given or estimated. */
  readonly expected: number
  /** The features that move the log odds most, with the probability of each one's arc. */
  readonly strongest: ReadonlyArray<{
    readonly feature: string
    readonly arc: number
    readonly weight: number
  }>
  readonly notes: ReadonlyArray<string>
}

export interface TrainedManb {
  readonly model: ManbModel
  /** The model as a file. */
  readonly bytes: Uint8Array
  readonly summary: ManbSummary
}

export const checkPrevalence = (classes: ReadonlyArray<string>, prevalence: number | undefined): void => {
  if (prevalence !== undefined && !(classes.length === 2 && prevalence > 0 && prevalence < 1))
    throw inputError({
      cause: `A prevalence of ${prevalence} cannot be given to ${classes.length} classes.`,
      remedy: "It needs two classes, and must lie between 0 and 1.",
    })
}

/** Moves a model to the stated prevalence, writes it and sums it up. */
export const saveModel = Effect.fnUntraced(function* (
  trained: ManbModel,
  features: number,
  notes: ReadonlyArray<string>,
  { out, prevalence }: ModelOutput,
) {
  const { catalog, classic, subjects } = trained
  yield* attempt(() => checkPrevalence(catalog.classes, prevalence))
  const model = prevalence === undefined ? trained.model : atPrevalence(trained.model, prevalence)
  const bytes = yield* attempt(() => encodeManbModel({ ...trained, model }))
  if (out !== undefined) yield* (yield* Files).writeFile(out, bytes, openingOf(MODEL))
  const weights = importance(model)
  const strongest = largest(weights, 10).map((i) => ({
    feature: featureName(catalog, i),
    arc: expit(model.arcLogOdds[i]!),
    weight: weights[i]!,
  }))
  const summary = {
    classic,
    subjects,
    classes: catalog.classes,
    features,
    kept: weights.length,
    expected: model.expected,
    strongest,
    notes,
  }
  return { model: { ...trained, model }, bytes, summary } satisfies TrainedManb
})

/** Trains on subjects who are already decoded. */
export const trainOn = Effect.fnUntraced(function* (subjects: TrainingSubjects, method: ManbMethod) {
  const groups = trainingGroups(subjects, subjects.keys, method)
  const counts = yield* countFeatures(subjects.genotypes, subjects.rows, subjects.columns, groups)
  const { catalog, model } = yield* fitCounts(subjects, { ...ownFeatures(subjects), counts }, groups, method)
  return { catalog, model, classic: method.classic ?? false, subjects: sum(counts.sizes) } satisfies ManbModel
})

/** Trains MANB on genotype files or a table. */
export const trainManb = (options: TrainManbOptions): Effect.Effect<TrainedManb, CupelError, Host> =>
  Effect.gen(function* () {
    if (options.out !== undefined) yield* (yield* Files).checkFile(options.out, openingOf(MODEL))
    const subjects = yield* openTraining(options)
    yield* attempt(() => {
      checkClasses(subjects.classes, classSizes(subjects), options.pheno ?? options.data[0])
      checkPrevalence(subjects.classes, options.prevalence)
    })
    const features = subjects.rows.length + subjects.columns.length
    return yield* saveModel(yield* trainOn(subjects, options), features, subjects.notes, options)
  })
