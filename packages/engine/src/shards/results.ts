import { attempt, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { pack, type StoredArray, type StoredFormat, unpack } from "./container.ts"
import { readWith } from "./read.ts"
import { completeShards, type Shard, ShardFacts } from "./split.ts"

/** What one shard of a job found. */
export interface ShardResult<Facts> {
  /** A digest of everything that decides the job's result, so that shards of different jobs are told apart. */
  readonly job: string
  readonly shard: Shard
  /** JSON. */
  readonly facts: Facts
}

export const packShard = (
  format: StoredFormat,
  result: ShardResult<object>,
  arrays: Readonly<Record<string, StoredArray>> = {},
): Promise<Uint8Array> => pack(format, result, arrays)

/** Reads all the shards of one job, and puts them in order. Missing, repeated and mismatched ones are refused. */
export const readShards = Effect.fnUntraced(function* <Facts>(
  paths: ReadonlyArray<string>,
  format: StoredFormat,
  facts: Schema.Codec<Facts, unknown>,
) {
  const Result = Schema.Struct({ job: Schema.String, shard: ShardFacts, facts })
  const parts = yield* Effect.forEach(paths, (path) =>
    readWith(path, async (source) => {
      const stored = await unpack(source, format)
      return { ...(stored.facts(Result) as ShardResult<Facts>), file: stored.file, stored }
    }),
  )
  const stray = parts.find(({ job }) => job !== parts[0]!.job)
  if (stray)
    return yield* inputError({
      file: stray.file,
      cause: `It was made from other inputs, or with other options, than ${parts[0]!.file}.`,
      remedy: "Merge the shards of one run.",
    })
  return yield* attempt(() => completeShards(parts))
})
