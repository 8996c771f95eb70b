import { inputError, type Problem, wholeBetween } from "@cupel/schema"
import { listed } from "@cupel/schema/words"
import * as Schema from "effect/Schema"

const MAX_SHARDS = 100_000
const ShardNumber = wholeBetween(1, MAX_SHARDS)

/** Shard `index`, from 1, of `of`. */
export const ShardFacts = Schema.Struct({ index: ShardNumber, of: ShardNumber })
export type Shard = typeof ShardFacts.Type

export const WHOLE: Shard = { index: 1, of: 1 }

/** A shard's run of the items. */
export const shardOf = (items: Int32Array, { index, of }: Shard): Int32Array => {
  if (!(index >= 1 && index <= of && of <= MAX_SHARDS))
    throw inputError({
      cause: `There is no shard ${index}/${of}.`,
      remedy: `Number shards from 1, and use ${MAX_SHARDS} at most.`,
    })
  return items.subarray(
    Math.floor(((index - 1) * items.length) / of),
    Math.floor((index * items.length) / of),
  )
}

/** Puts the shards of one job in order. Missing or repeated shards, and shards of another split, are refused. */
export const completeShards = <Part extends { readonly file: string; readonly shard: Shard }>(
  parts: ReadonlyArray<Part>,
): Array<Part> => {
  const first = parts[0]!
  const { of } = first.shard
  const problems: Array<Problem> = []
  const found = new Map<number, Part>()
  for (const part of parts) {
    const { file, shard } = part
    const earlier = found.get(shard.index)
    if (shard.of !== of || shard.index > of)
      problems.push({
        file,
        cause: `It is shard ${shard.index}/${shard.of}, but ${first.file} is one of ${of}.`,
        remedy: "Merge the shards of one run.",
      })
    else if (earlier)
      problems.push({
        file,
        cause: `It repeats ${earlier.file}${of > 1 ? `, shard ${shard.index}/${of}` : ""}.`,
        remedy: "Give each once.",
      })
    else found.set(shard.index, part)
  }
  const missing = Array.from({ length: of }, (_, i) => i + 1).filter((index) => !found.has(index))
  if (missing.length > 0)
    problems.push({
      file: first.file,
      cause: `Of the ${of} shards of its run, these are missing: ${listed(missing.map(String), 20)}.`,
      remedy: "Run them, on the same files and with the same options, and merge again.",
    })
  if (problems.length > 0) throw inputError(...problems)
  return parts.toSorted((a, b) => a.shard.index - b.shard.index)
}
