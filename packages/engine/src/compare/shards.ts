// A comparison in pieces, for a cluster: each shard fits a run of the folds, and the merge judges them all.
import { Files, type Host, Workers } from "@cupel/plugin"
import { attempt, type CupelError, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { makeStopwatch } from "../evaluate/stopwatch.ts"
import { digestOf, openingOf, type StoredFormat, type Unpacked } from "../shards/container.ts"
import { packShard, readShards } from "../shards/results.ts"
import { type Shard, shardOf } from "../shards/split.ts"
import type { StudySource } from "../study/load.ts"
import { productVersion } from "../version.ts"
import { type CompareOptions, conclude, fitFolds } from "./compare.ts"
import type { Compared } from "./files.ts"
import type { FoldFit } from "./fold-fit.ts"
import { eachPrediction, PREDICTIONS } from "./held-out.ts"
import { type Contest, type ContestOptions, prepareContest } from "./prepare.ts"

const FORMAT: StoredFormat = { name: "cupel-compare-shard", version: 1, holds: "a shard of a comparison" }

const foldsOf = ({ folds }: Contest, shard: Shard): Array<number> => [
  ...shardOf(Int32Array.from(Array(folds).keys()), shard),
]

/** The scores stand in for genotype files, which are too large to hash. */
const jobOf = ({ loaded, read, cohort, combiners, subset, equated, foldOf }: Contest): Promise<string> =>
  digestOf(
    JSON.stringify([productVersion, loaded.study, read.inputs.map(({ sha256 }) => sha256)]),
    JSON.stringify([combiners, subset, equated]),
    foldOf,
    ...cohort.results,
    cohort.verified?.status ?? "",
    ...[...cohort.scores, ...cohort.covariates].map(({ values }) =>
      values.map((value) => (Number.isNaN(value) ? Infinity : value)),
    ),
  )

const packFit = (place: string, { converged, draws, rhat, essBulk, meanRiskSd, predictions }: FoldFit) => [
  [`${place}/mixing`, Float64Array.of(+converged, draws, rhat, essBulk, meanRiskSd)] as const,
  ...PREDICTIONS.map((kind) => [`${place}/${kind}`, predictions[kind]] as const),
]

const unpackFit = (place: string, stored: Unpacked, subjects: number): FoldFit => {
  const mixing = stored.array(`${place}/mixing`, "f64", 5, true)
  return {
    converged: mixing[0] === 1,
    draws: mixing[1]!,
    rhat: mixing[2]!,
    essBulk: mixing[3]!,
    meanRiskSd: mixing[4]!,
    predictions: eachPrediction((kind) => stored.array(`${place}/${kind}`, "f64", subjects, true)),
  }
}

/** Fits one shard's folds, and writes them to the file `out`. Gives their numbers, from 1. */
export const compareShard = Effect.fnUntraced(function* (
  source: StudySource,
  { shard, out, ...options }: ContestOptions & { readonly shard: Shard; readonly out: string },
): Effect.fn.Return<{ readonly folds: ReadonlyArray<number> }, CupelError, Host> {
  const files = yield* Files
  yield* (yield* Workers).warm
  const contest = yield* prepareContest(source, options)
  const folds = yield* attempt(() => foldsOf(contest, shard))
  yield* files.checkFile(out, openingOf(FORMAT))
  const fits = yield* fitFolds(contest, folds)
  const arrays = fits.flatMap((own, f) => own.flatMap((fit, c) => packFit(`${folds[f]}/${c}`, fit)))
  const bytes = yield* attempt(async () =>
    packShard(FORMAT, { job: await jobOf(contest), shard, facts: {} }, Object.fromEntries(arrays)),
  )
  yield* files.writeFile(out, bytes, openingOf(FORMAT))
  return { folds: folds.map((fold) => fold + 1) }
})

/** What `compare` gives, from all the shards that were made with the same study and options. */
export const mergeComparison = Effect.fnUntraced(function* (
  source: StudySource,
  paths: readonly [string, ...Array<string>],
  { out, ...options }: CompareOptions = {},
): Effect.fn.Return<Compared, CupelError, Host> {
  const { timings, timed } = makeStopwatch()
  const shards = yield* readShards(paths, FORMAT, Schema.Struct({}))
  const contest = yield* timed("read", prepareContest(source, options))
  if (shards[0]!.job !== (yield* attempt(() => jobOf(contest)))) {
    return yield* inputError({
      file: shards[0]!.file,
      cause: "It was made from another study or table, with other options, or by another version of cupel.",
      remedy:
        "Give the merge the same study, --folds, --combiner, --subset, --equate and --seed as the shards.",
    })
  }
  const sizes = new Int32Array(contest.folds)
  for (const fold of contest.foldOf) sizes[fold]!++
  const fits = yield* attempt(() =>
    shards.flatMap(({ shard, stored }) =>
      foldsOf(contest, shard).map((fold) =>
        contest.combiners.map((_, c) => unpackFit(`${fold}/${c}`, stored, sizes[fold]!)),
      ),
    ),
  )
  return yield* conclude(contest, fits, timings, out)
})
