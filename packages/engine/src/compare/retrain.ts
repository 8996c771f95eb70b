import { Files, type Host, Progress, type ScoreContext } from "@cupel/plugin"
import { anyPositive, type CupelError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { computeScore, restrict, scoreEntries } from "../cohort/scores.ts"
import { splitAt } from "./folds.ts"
import type { FoldInput } from "./jobs.ts"
import type { Contest } from "./prepare.ts"

/**
 * Trains each score model anew without each of these folds. Scores that are out of fold for the whole cohort
 * would not do: the held-out subjects' results would have shaped the training subjects' scores.
 */
export const foldInputs = Effect.fnUntraced(function* (
  { loaded, read, foldOf }: Contest,
  folds: ReadonlyArray<number>,
): Effect.fn.Return<Array<FoldInput>, CupelError, Host> {
  const files = yield* Files
  const progress = yield* Progress
  const { cohort, table, recipe } = read
  const whole: ScoreContext = {
    table,
    ids: cohort.ids,
    calls: anyPositive(cohort.tests, cohort.size),
    cluster: cohort.cluster,
    seed: loaded.seed,
    resolve: (path) => files.resolve(loaded.file, path),
  }
  const inputs = folds.map((fold) => ({ fold, retrained: [] as Array<Float64Array | undefined> }))
  for (const [i, entry] of scoreEntries(loaded.study).entries()) {
    if (entry.model === undefined) continue
    const run = (context: ScoreContext) => computeScore(entry, `scores[${i}]`, context, loaded.registry)
    const without = Effect.fnUntraced(function* (fold: number) {
      const blind = { ...whole, calls: whole.calls.map((call, j) => (foldOf[j] === fold ? -1 : call)) }
      // A model with no state cannot be carried to other subjects, so it sees them as untested.
      if (recipe.scores[i] === null) return (yield* run(blind)).score.values
      const { training } = splitAt(foldOf, fold)
      const trained = yield* run(restrict(whole, training))
      // It is applied to everyone, since a small fold may hold nobody whom it can score.
      const applied = yield* run({ ...blind, state: trained.state })
      const values = applied.score.values.slice()
      for (const [t, j] of training.entries()) values[j] = trained.score.values[t]!
      return values
    })
    // A model whose scores stay the same without the first fold learns nothing from the cohort.
    const first = yield* without(0)
    if (first.every((value, j) => Object.is(value, cohort.scores[i]!.values[j]))) continue
    for (const [done, { fold, retrained }] of inputs.entries()) {
      progress({ stage: `Training ${cohort.scores[i]!.name} in each fold`, fraction: done / folds.length })
      retrained[i] = fold === 0 ? first : yield* without(fold)
    }
  }
  return inputs
})
