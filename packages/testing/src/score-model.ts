import { resolve } from "node:path"
import { run } from "@cupel/engine/node"
import { aucInterval } from "@cupel/metrics"
import { stream } from "@cupel/numerics"
import type { ScoreContext, Scored } from "@cupel/plugin"
import type { Table } from "@cupel/schema"
import { tableFromColumns } from "@cupel/tables"
import * as Effect from "effect/Effect"
import type { ScoreModelExample } from "./examples.ts"
import { brief, type Claims, claim, claimClose, claimRepeatable, type Trial } from "./trial.ts"

const SIZE = 400

export const scoreModelClaims = ({
  extension,
  options,
  example,
  seed,
}: Trial<"scoreModels", ScoreModelExample>): Claims => {
  const rng = stream(seed, "subjects")
  const column = () => Float64Array.from({ length: SIZE }, () => rng.uniform())
  const table = tableFromColumns(
    "example",
    example.columns ?? {
      id: Array.from(column().keys(), (j) => `S${j}`),
      x: column(),
      y: column(),
      z: column(),
    },
  )
  const idsOf = (subjects: Table) =>
    subjects.has("id") ? subjects.ids("id") : Array.from(subjects.rows, String)
  // Coin flips, which nothing in the table can predict.
  const calls = Int8Array.from(table.rows, () => rng.integer(2))

  const score = async (changes: Partial<ScoreContext> = {}): Promise<Scored> => {
    const context = {
      table,
      calls,
      seed,
      resolve: (path: string) => resolve(example.folder ?? ".", path),
      ...changes,
    }
    const outcome = extension.score({ ...context, ids: idsOf(context.table) }, options)
    return Effect.isEffect(outcome) ? run(outcome, { threads: 1 }) : outcome
  }

  return {
    "gives scores from 0 to 1": async () =>
      claim(!(await score()).values.every(Number.isNaN), "It gave no subject a score."),

    "gives the same answer twice": () => claimRepeatable("score", score),

    "does not see a subject's own result": async () => {
      const { values } = await score()
      const scored = (_: number, j: number) => !Number.isNaN(values[j])
      const { estimate, upper, lower } = aucInterval(values.filter(scored), calls.filter(scored))
      // Four standard errors, since the interval is about that wide.
      claim(
        !(estimate - 0.5 > upper - lower),
        `It predicts results that are coin flips, with an AUC of ${brief(estimate)}. Score each subject out of fold.`,
      )
    },

    "scores new subjects from its state, whoever else is among them": async () => {
      const state = JSON.parse(JSON.stringify((await score()).state ?? null)) ?? undefined
      const asNew = async (subjects: ReadonlyArray<number>) =>
        (
          await score({
            table: table.select(subjects),
            calls: new Int8Array(subjects.length).fill(-1),
            state,
          })
        ).values
      const everyone = [...calls.keys()]
      const few = everyone.slice(0, 5).reverse()
      const [among, apart] = [await asNew(everyone), await asNew(few)]
      for (const [i, j] of few.entries())
        claimClose(apart[i]! || 0, among[j]! || 0, 1e-6, "A score among a few subjects")
    },
  }
}
