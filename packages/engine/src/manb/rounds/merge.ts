import { average, classicModel, classTotals, featureCount, finish, probabilities } from "@cupel/manb"
import { sum } from "@cupel/numerics"
import { Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { writeCsv } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { openingOf, storedFormat } from "../../shards/container.ts"
import { readWith } from "../../shards/read.ts"
import { selectCatalog } from "../catalog.ts"
import { checkClasses } from "../data/outcome.ts"
import { type ManbMethod, shortlistOf } from "../fit.ts"
import { classColumns, PREDICTIONS_OPENING } from "../predict.ts"
import { decodeCounts } from "../stored/counts.ts"
import { PLAN, REPLY, SCORES } from "../stored/formats.ts"
import { decodePlan, decodeReply, encodePlan, type Plan } from "../stored/plan.ts"
import { addScoreShards } from "../stored/scores.ts"
import { type ManbSummary, type ModelOutput, saveModel } from "../train.ts"
import { addCounts } from "./add-counts.ts"
import { addPairs, addScores, checkReplies } from "./add-replies.ts"

export interface MergeManbOptions extends ModelOutput, Omit<ManbMethod, "seed"> {
  /** Counts, answers to a plan, or shards of predictions. */
  readonly inputs: ReadonlyArray<string>
  /** The plan that the inputs answer. */
  readonly plan?: string | undefined
  /** Where to write the plan for the next round. */
  readonly next?: string | undefined
}

export type ManbMerged =
  | { readonly made: "model"; readonly summary: ManbSummary }
  | { readonly made: "plan"; readonly round: number; readonly sites: number; readonly features: number }
  | { readonly made: "predictions"; readonly subjects: number; readonly shards: number }

const misuse = (cause: string, remedy: string) => inputError({ cause, remedy })

const savePlan = Effect.fnUntraced(function* (plan: Plan, path: string) {
  yield* (yield* Files).writeFile(path, yield* attempt(() => encodePlan(plan)), openingOf(PLAN))
  const features = featureCount(plan.shortlist.counts.features)
  return { made: "plan", round: plan.draft ? 3 : 2, sites: plan.sites.length, features } as const
})

const mergeCounts = Effect.fnUntraced(function* (options: MergeManbOptions) {
  const { inputs, classic = false, expected, out, next, prevalence } = options
  if (
    options.plan !== undefined ||
    (classic
      ? out === undefined || next !== undefined
      : next === undefined || out !== undefined || prevalence !== undefined)
  )
    return yield* misuse(
      "Counts alone give only the classic model.",
      "For that, give --classic and --out MODEL. For the default model, give just --next PLAN, and have each site answer the plan.",
    )
  const parts = yield* Effect.forEach(inputs, (path) => readWith(path, decodeCounts))
  const { catalog, counts, sites } = yield* attempt(() => addCounts(parts, classic))
  yield* attempt(() => checkClasses(catalog.classes, classTotals(counts), inputs[0]))
  if (featureCount(counts.features) === 0)
    return yield* misuse("The counts have no features.", "Count data with variants or other columns.")
  if (classic) {
    const trained = { catalog, model: classicModel(counts, expected), classic, subjects: sum(counts.sizes) }
    const notes = [`Merged ${plural(inputs.length, "file")} from ${plural(sites.length, "site")}.`]
    return {
      made: "model",
      summary: (yield* saveModel(trained, featureCount(counts.features), notes, options)).summary,
    } as const
  }
  if (counts.folds === 1)
    return yield* misuse(
      "These were counted with --classic, so they have no folds.",
      "Count again without it.",
    )
  const listed = shortlistOf(catalog, counts)
  return yield* savePlan(
    { catalog: listed.catalog, shortlist: listed.shortlist, seed: parts[0]!.seed, expected, sites },
    next!,
  )
})

const mergeReplies = Effect.fnUntraced(function* (options: MergeManbOptions) {
  const { inputs, out, next } = options
  if (options.plan === undefined || options.classic || options.expected !== undefined)
    return yield* misuse(
      "These files answer a plan, which has settled the method.",
      "Name it with --plan, and leave out --classic and --expected.",
    )
  const plan = yield* readWith(options.plan, decodePlan)
  const replies = yield* Effect.forEach(inputs, (path) => readWith(path, decodeReply))
  yield* attempt(() => checkReplies(plan, replies))
  const { shortlist, draft, catalog } = plan
  if (!draft) {
    if (next === undefined || out !== undefined || options.prevalence !== undefined)
      return yield* misuse(
        "This is round 2 of 3, so there is no model yet.",
        "Give --next PLAN, without --out or --prevalence.",
      )
    const pairs = yield* attempt(() => addPairs(plan, replies))
    return yield* savePlan({ ...plan, draft: average(shortlist, pairs, plan) }, next)
  }
  if (out === undefined || next !== undefined)
    return yield* misuse("This is the last round.", "Give --out MODEL, without --next.")
  const { model, features } = finish(shortlist.counts, draft, yield* attempt(() => addScores(plan, replies)))
  const trained = {
    catalog: selectCatalog(catalog, features),
    model,
    classic: false,
    subjects: sum(shortlist.counts.sizes),
  }
  const notes = [`Merged three rounds from ${plural(plan.sites.length, "site")}.`]
  return {
    made: "model",
    summary: (yield* saveModel(trained, shortlist.screened, notes, options)).summary,
  } as const
})

const mergeScores = Effect.fnUntraced(function* ({
  inputs,
  out,
  plan,
  next,
  classic,
  expected,
  prevalence,
}: MergeManbOptions) {
  if (
    out === undefined ||
    classic ||
    [plan, next, expected, prevalence].some((option) => option !== undefined)
  )
    return yield* misuse("These are shards of predictions.", "Give just --out FILE.")
  const whole = yield* addScoreShards(inputs)
  const risks = probabilities(whole, whole.sums)
  yield* (yield* Files).writeFile(
    out,
    writeCsv([["id", whole.ids], ...classColumns(whole.classes, risks)]),
    PREDICTIONS_OPENING,
  )
  return { made: "predictions", subjects: whole.ids.length, shards: inputs.length } as const
})

/** Merges what `countManb`, or `predictManb` with a shard, wrote. Missing, repeated and mismatched files are refused. */
export const mergeManb = (options: MergeManbOptions): Effect.Effect<ManbMerged, CupelError, Host> =>
  Effect.gen(function* () {
    if (options.inputs.length === 0) return yield* misuse("There is nothing to merge.", "Name the files.")
    const format = yield* readWith(options.inputs[0]!, storedFormat)
    if (format?.name === SCORES.name) return yield* mergeScores(options)
    return format?.name === REPLY.name ? yield* mergeReplies(options) : yield* mergeCounts(options)
  })
