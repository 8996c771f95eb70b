import type { Host, Registry, ScoreContext, Scored } from "@cupel/plugin"
import {
  attempt,
  type Choice,
  type CupelError,
  inputError,
  type Score,
  type ScoreEntry,
  type Study,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import { pick, renumber } from "./subset.ts"

export const scoreEntries = (study: Study): Array<ScoreEntry> =>
  (study.scores ?? []).map((entry) => (typeof entry === "string" ? { column: entry } : entry))

export const scoreName = ({ name, column, model }: ScoreEntry): string =>
  name ?? column ?? (typeof model === "object" ? model.name : (model ?? ""))

const modelOf = ({ column, model, range }: ScoreEntry, key: string): Choice => {
  if (column !== undefined && model === undefined) return { name: "column", column, range }
  if (model !== undefined && column === undefined && range === undefined) return model
  throw inputError({
    key,
    cause: "A score needs a column, with a range if need be, or else a model.",
    remedy: "Give one of the two.",
  })
}

export const restrict = (context: ScoreContext, subjects: Int32Array): ScoreContext => ({
  ...context,
  table: context.table.select(subjects),
  ids: Array.from(subjects, (j) => context.ids[j]!),
  calls: pick(context.calls, subjects),
  cluster: context.cluster && renumber(pick(context.cluster, subjects)),
})

/** Runs a score's model on the subjects to whom the score applies. */
export const computeScore = Effect.fnUntraced(function* (
  entry: ScoreEntry,
  key: string,
  context: ScoreContext,
  registry: Registry,
): Effect.fn.Return<{ readonly score: Score; readonly state: unknown }, CupelError, Host> {
  const { table } = context
  const { outcome, subjects } = yield* attempt(async () => {
    const { extension, options } = registry.choose("scoreModels", modelOf(entry, key), `${key}.model`)
    const applies = entry.appliesTo === undefined ? undefined : table.binary(entry.appliesTo)
    const subjects = applies && Int32Array.from(applies.keys()).filter((j) => applies[j] === 1)
    return {
      subjects,
      outcome: await extension.score(subjects ? restrict(context, subjects) : context, options),
    }
  })
  const scored: Scored = Effect.isEffect(outcome) ? yield* outcome : outcome
  const values = subjects ? new Float64Array(table.size).fill(Number.NaN) : scored.values
  for (const [i, j] of subjects?.entries() ?? []) values[j] = scored.values[i]!
  return { score: { name: scoreName(entry), predicts: entry.predicts, values }, state: scored.state ?? null }
})
