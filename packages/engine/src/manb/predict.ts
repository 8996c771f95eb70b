import { readScoringFile } from "@cupel/genotypes"
import { atPrevalence, importance, probabilities } from "@cupel/manb"
import { Files, type Host } from "@cupel/plugin"
import { attempt, type ByteSource, type CupelError, inputError } from "@cupel/schema"
import { examples } from "@cupel/schema/words"
import { openingText, writeCsv } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { digestOf, openingOf, storedFormat } from "../shards/container.ts"
import { readWith } from "../shards/read.ts"
import { type Shard, shardOf } from "../shards/split.ts"
import { locate } from "./catalog.ts"
import { type ManbData, openSubjects, type Subjects } from "./data/subjects.ts"
import { explain } from "./explain.ts"
import { checkOverlap, matchLog, type Overlap, type OverlapOptions } from "./overlap.ts"
import { foundVariants, sumColumnWeights, sumVariantWeights, sumWeights } from "./passes.ts"
import { type PolygenicOptions, polygenicScores } from "./polygenic.ts"
import { SCORES } from "./stored/formats.ts"
import { decodeManbModel, type ManbModel } from "./stored/model.ts"
import { encodeScores } from "./stored/scores.ts"
import { checkPrevalence } from "./train.ts"

export interface PredictManbOptions extends ManbData, PolygenicOptions {
  /** A model, or a PGS Catalog scoring file. */
  readonly model: string
  readonly out?: string | undefined
  readonly prevalence?: number | undefined
  /** Where to write the features that moved each subject's risk most. */
  readonly explain?: string | undefined
  /** How many of them: 5 by default. */
  readonly top?: number | undefined
  /** Where to write what became of each of the model's variants. */
  readonly matches?: string | undefined
  /** Score only this shard of the variants, and write sums for `mergeManb`. */
  readonly shard?: Shard | undefined
}

export interface ManbPredictions {
  readonly ids: ReadonlyArray<string>
  /** `p_<class>` for each class, or `pgs_score` from a scoring file. A shard has none. */
  readonly columns: ReadonlyArray<readonly [name: string, values: Float64Array]>
  readonly overlap: Overlap
  readonly notes: ReadonlyArray<string>
}

export const PREDICTIONS_OPENING = /^id(,p_[^,\n]*|,"p_([^"]|"")*"){2,}\n|^id,pgs_score\n/
const EXPLANATIONS_OPENING = /^id,class,rank,feature,/
const MATCHES_OPENING = /^variant,chromosome,position,allele,other,outcome,/

/** A column of probabilities for each class, from a row for each subject. */
export const classColumns = (classes: ReadonlyArray<string>, risks: Float64Array) =>
  classes.map((name, c) => {
    const column = new Float64Array(risks.length / classes.length)
    for (let j = 0; j < column.length; j++) column[j] = risks[j * classes.length + c]!
    return [`p_${name}`, column] as const
  })

/** Finds a model's features in the subjects' data, and refuses if too little of its weight is there. */
export const findModel = (
  { catalog, model }: ManbModel,
  subjects: Subjects,
  file: string,
  options: OverlapOptions,
) => {
  if (catalog.variants.size > 0 && !subjects.genotypes)
    throw inputError({
      file,
      cause: "It is a table, but the model was trained on genotype files.",
      remedy: "Give a .bed, .pgen or VCF.",
    })
  if (catalog.columns.length > 0 && subjects.sheets.length === 0)
    throw inputError({
      file,
      cause: `The model needs the columns ${examples(catalog.columns.map(({ name }) => name))}.`,
      remedy: "Give a table of them with --covar.",
    })
  const found = locate(catalog, subjects, options)
  return { found, overlap: checkOverlap(catalog, importance(model), found, subjects, file, options) }
}

const readPredictor = async (source: ByteSource) => {
  const isScoringFile =
    !(await storedFormat(source)) && /effect_allele|^#.*PGS/im.test(await openingText(source))
  return isScoringFile ? readScoringFile(source) : decodeManbModel(source)
}

const applyModel = Effect.fnUntraced(function* (
  stored: ManbModel & { readonly digest: string },
  subjects: Subjects,
  options: PredictManbOptions,
) {
  const { prevalence, shard, out } = options
  const { classes } = stored.catalog
  yield* attempt(() => checkPrevalence(classes, prevalence))
  const model = prevalence === undefined ? stored.model : atPrevalence(stored.model, prevalence)
  const { found, overlap } = yield* attempt(() => findModel(stored, subjects, options.data[0]!, options))
  const result = { names: stored.catalog, found, overlap, columns: [] }
  const [files, width, { ids }] = [yield* Files, classes.length - 1, subjects]
  if (shard) {
    const chosen = yield* attempt(() => shardOf(foundVariants(found), shard))
    const variantSums = yield* sumVariantWeights(subjects, found, model.weights, width, chosen)
    const columnSums = sumColumnWeights(ids.length, found, model, width)
    const { intercepts } = model
    const bytes = yield* attempt(async () => {
      const job = await digestOf(
        stored.digest,
        ids.join("\n"),
        String(subjects.genotypes?.bytes),
        found.rows,
        found.swapped,
        intercepts,
        columnSums,
      )
      return encodeScores({ job, shard, facts: { ids, classes } }, { intercepts, variantSums, columnSums })
    })
    if (out !== undefined) yield* files.writeFile(out, bytes, openingOf(SCORES))
    return result
  }
  const risks = probabilities(model, yield* sumWeights(subjects, found, model, width))
  if (options.explain !== undefined)
    yield* files.writeFile(
      options.explain,
      yield* explain(stored, subjects, found, risks, options.top ?? 5),
      EXPLANATIONS_OPENING,
    )
  return { ...result, columns: classColumns(classes, risks) }
})

const checkOutputs = Effect.fnUntraced(function* ({ out, explain, matches, shard }: PredictManbOptions) {
  const files = yield* Files
  const named = [out, explain, matches].filter((path) => path !== undefined)
  if (new Set(named).size < named.length)
    return yield* inputError({
      cause: "Two outputs have the same name.",
      remedy: "Give --out, --explain and --matches a file each.",
    })
  if (shard && explain !== undefined)
    return yield* inputError({
      cause: "A shard sees only some of the variants, so it cannot explain a risk.",
      remedy: "Leave out --shard or --explain.",
    })
  if (out !== undefined) yield* files.checkFile(out, shard ? openingOf(SCORES) : PREDICTIONS_OPENING)
  if (explain !== undefined) yield* files.checkFile(explain, EXPLANATIONS_OPENING)
  if (matches !== undefined) yield* files.checkFile(matches, MATCHES_OPENING)
})

/** Applies a MANB model, or a PGS Catalog scoring file, to subjects. */
export const predictManb = (options: PredictManbOptions): Effect.Effect<ManbPredictions, CupelError, Host> =>
  Effect.gen(function* () {
    const files = yield* Files
    yield* checkOutputs(options)
    const predictor = yield* readWith(options.model, readPredictor)
    const subjects = yield* openSubjects(options, "model" in predictor ? predictor.catalog.id : undefined)
    if (
      !("model" in predictor) &&
      (options.shard || options.explain || options.prevalence || !subjects.genotypes)
    )
      return yield* inputError({
        file: options.model,
        cause: "It is a scoring file, not a model.",
        remedy: "Give it genotype files, without --shard, --explain or --prevalence.",
      })
    const { names, found, overlap, columns } =
      "model" in predictor
        ? yield* applyModel(predictor, subjects, options)
        : yield* Effect.map(polygenicScores(predictor, subjects, options.data[0]!, options), (scored) => ({
            ...scored,
            columns: [["pgs_score", scored.scores] as const],
          }))
    const { ids } = subjects
    if (options.matches !== undefined)
      yield* files.writeFile(options.matches, matchLog(names, found, subjects), MATCHES_OPENING)
    if (options.out !== undefined && !options.shard)
      yield* files.writeFile(options.out, writeCsv([["id", ids], ...columns]), PREDICTIONS_OPENING)
    return { ids, columns, overlap, notes: [...subjects.notes, ...overlap.notes] }
  })
