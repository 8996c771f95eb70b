import { Files, type Host, Progress, Workers } from "@cupel/plugin"
import { attempt, ConvergenceError, type CupelError, type Provenance } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { describeConditions } from "../cohort/exclusions.ts"
import { makeStopwatch } from "../evaluate/stopwatch.ts"
import { convergenceError } from "../fit/fit.ts"
import type { StudySource } from "../study/load.ts"
import { productVersion } from "../version.ts"
import { choiceLabel } from "./choices.ts"
import { COMPARISON_FILES, type Compared, comparisonFiles, type FoldRow, mixingFiles } from "./files.ts"
import { flagsOf } from "./flags.ts"
import { countUnits } from "./folds.ts"
import { foldsJob } from "./jobs.ts"
import type { FoldFits } from "./judge.ts"
import { type Contest, type ContestOptions, prepareContest } from "./prepare.ts"
import { foldInputs } from "./retrain.ts"

export interface CompareOptions extends ContestOptions {
  /** The folder for the output files. Without it, nothing is written. */
  readonly out?: string | undefined
}

const FOLDER = { command: "compare" }

/** Fits every combiner without each of these folds. A fold's result depends on no other fold. */
export const fitFolds = Effect.fnUntraced(function* (contest: Contest, which: ReadonlyArray<number>) {
  const { loaded, cohort, combiners, folds, foldOf } = contest
  const { study, seed, registry } = loaded
  const progress = yield* Progress
  const inputs = yield* loaded.locate(foldInputs(contest, which))
  // Workers have no use for the ids or strata, which are slow to copy.
  const setup = { study, seed, combiners, folds, foldOf, cohort: { ...cohort, ids: [], strata: [] } }
  const team = yield* (yield* Workers).start(foldsJob, setup, { registry })
  const report = (done: number) =>
    progress({ stage: "Fitting folds", fraction: done / Math.max(1, which.length) })
  report(0)
  return yield* loaded.locate(team.map("fit", inputs, report))
}, Effect.scoped)

const giveUp = Effect.fnUntraced(function* ({ loaded }: Contest, rows: ReadonlyArray<FoldRow>, out?: string) {
  const sentences = rows
    .filter(({ converged }) => !converged)
    .map(
      ({ combiner, fold, rhat, essBulk }) =>
        `${combiner}, fold ${fold}: R-hat ${rhat.toFixed(3)}, bulk ESS ${Math.round(essBulk)}`,
    )
  const { shortfalls, remedy } = convergenceError(sentences, loaded.study)
  const where =
    out && (yield* (yield* Files).writeFolder(out, mixingFiles(rows), { ...FOLDER, aside: "unconverged" }))
  const trace = where ? ` Every fold's diagnostics are in ${where}.` : ""
  return yield* new ConvergenceError({
    shortfalls,
    remedy: `${remedy} To go without a combiner, name the others with --combiner.${trace}`,
  })
})

/** Judges the fits of all folds, and writes the output folder. */
export const conclude = Effect.fnUntraced(function* (
  contest: Contest,
  fits: FoldFits,
  timings: Provenance["timings"],
  out: string | undefined,
): Effect.fn.Return<Compared, CupelError, Files> {
  const { loaded, read, cohort, subset, folds, foldOf, equated } = contest
  const labels = contest.combiners.map(choiceLabel)
  const mixing = fits.flatMap((own, fold) =>
    own.map(({ predictions, meanRiskSd, ...row }, c) => ({ fold: fold + 1, combiner: labels[c]!, ...row })),
  )
  if (mixing.some(({ converged }) => !converged)) return yield* giveUp(contest, mixing, out)
  const { gatherPredictions, judge } = yield* Effect.promise(() => import("./judge.ts"))
  const predictions = gatherPredictions(contest, fits)
  const compared: Compared = {
    provenance: { productVersion, study: loaded.study, inputs: read.inputs, seed: loaded.seed, timings },
    folds,
    subjects: cohort.size,
    cohortSize: read.summary.flow.at(-1 - subset.length)!.remaining,
    subset: describeConditions(subset) || undefined,
    clusters: cohort.cluster && countUnits(cohort),
    equated,
    flags: flagsOf(contest),
    ...judge(contest, fits, predictions),
    heldOut: {
      ids: cohort.ids,
      fold: foldOf.map((fold) => fold + 1),
      predictions: predictions.map((own, c) => ({ combiner: labels[c]!, ...own })),
    },
    mixing,
  }
  if (out !== undefined)
    yield* (yield* Files).writeFolder(out, yield* attempt(() => comparisonFiles(compared)), FOLDER)
  return compared
})

/**
 * Cross-validates combiners against each other.
 *
 * @see Iversen, Parmigiani and Chen (2007), section 3.3.
 */
export const compare = Effect.fnUntraced(function* (
  source: StudySource,
  { out, ...options }: CompareOptions = {},
): Effect.fn.Return<Compared, CupelError, Host> {
  const { timings, timed } = makeStopwatch()
  yield* (yield* Workers).warm
  const contest = yield* timed("read", prepareContest(source, options))
  if (out !== undefined) yield* (yield* Files).checkFolder(out, COMPARISON_FILES, FOLDER)
  const fits = yield* timed("sample", fitFolds(contest, [...Array(contest.folds).keys()]))
  return yield* conclude(contest, fits, timings, out)
})
