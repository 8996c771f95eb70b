import type { ByteSource } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { type Shard, ShardFacts } from "../shards.ts"
import { checkClassNames } from "./catalog.ts"
import { pack, unpack } from "./container.ts"
import { checkLogOdds } from "./model.ts"

/** One shard's part of each subject's log odds. */
export interface StoredScores {
  readonly ids: ReadonlyArray<string>
  readonly classes: ReadonlyArray<string>
  readonly shard: Shard
  /** A digest of the model, the subjects and how the variants were matched. */
  readonly source: string
  readonly intercepts: Float64Array
  /** The sums over the shard's variants. */
  readonly variantSums: Float64Array
  /** The sums over all the columns, which every shard has. */
  readonly columnSums: Float64Array
}

const Facts = Schema.Struct({
  ids: Schema.Array(Schema.String),
  classes: Schema.Array(Schema.String),
  shard: ShardFacts,
  source: Schema.String,
})

export const encodeScores = ({
  intercepts,
  variantSums,
  columnSums,
  ...facts
}: StoredScores): Promise<Uint8Array> => pack("scores", facts, { intercepts, variantSums, columnSums })

export const decodeScores = async (source: ByteSource): Promise<StoredScores & { readonly file: string }> => {
  const stored = await unpack(source, "scores")
  const facts = stored.facts(Facts)
  checkClassNames(stored, facts.classes, 2)
  const logOdds = (name: string, rows: number) =>
    checkLogOdds(stored, stored.array(name, "f64", rows * (facts.classes.length - 1)))
  return {
    ...facts,
    file: stored.file,
    intercepts: logOdds("intercepts", 1),
    variantSums: logOdds("variantSums", facts.ids.length),
    columnSums: logOdds("columnSums", facts.ids.length),
  }
}
