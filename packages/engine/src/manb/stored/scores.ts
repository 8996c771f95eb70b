import { attempt } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { packShard, readShards, type ShardResult } from "../../shards/results.ts"
import { addTo } from "../arrays.ts"
import { checkClassNames } from "./catalog.ts"
import { SCORES } from "./formats.ts"
import { checkLogOdds } from "./model.ts"

const Facts = Schema.Struct({ ids: Schema.Array(Schema.String), classes: Schema.Array(Schema.String) })

/** One shard's part of each subject's log odds. */
type PartialSums = {
  readonly intercepts: Float64Array
  /** The sums over the shard's variants. */
  readonly variantSums: Float64Array
  /** The sums over all the columns, which every shard has. */
  readonly columnSums: Float64Array
}

export const encodeScores = (
  result: ShardResult<typeof Facts.Type>,
  sums: PartialSums,
): Promise<Uint8Array> => packShard(SCORES, result, sums)

/** Each subject's whole sums, from all the shards of a prediction. */
export const addScoreShards = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const shards = yield* readShards(paths, SCORES, Facts)
  return yield* attempt(() => {
    const { facts, stored: first } = shards[0]!
    checkClassNames(first, facts.classes, 2)
    const width = facts.classes.length - 1
    const logOdds = (stored: typeof first, name: string, rows: number) =>
      checkLogOdds(stored, stored.array(name, "f64", rows * width))
    const parts = [
      ...shards.map(({ stored }) => logOdds(stored, "variantSums", facts.ids.length)),
      logOdds(first, "columnSums", facts.ids.length),
    ]
    const sums = parts.reduce(addTo)
    return { ...facts, intercepts: logOdds(first, "intercepts", 1), sums }
  })
})
