import { MAX_SAMPLES } from "@cupel/genotypes"
import { type Counts, type Features, levelStarts, TRAINING_FOLDS } from "@cupel/manb"
import type { ByteSource } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { pack, type Unpacked, unpack, Whole } from "../../shards/container.ts"
import { type Shard, ShardFacts } from "../../shards/split.ts"
import type { Catalog } from "../catalog.ts"
import { catalogFacts, catalogFields, unpackCatalog } from "./catalog.ts"
import { COUNTS } from "./formats.ts"

/** Who was counted. Files with the same `people` are shards of one site, and the rest are other sites. */
export const SiteFacts = Schema.Struct({
  /** A digest of the subjects' ids and the site's name. */
  people: Schema.String,
  /** A digest of each subject's class and fold. */
  outcome: Schema.String,
})
export type Site = typeof SiteFacts.Type

/** One site's counts, of one shard of some files. */
export interface StoredCounts {
  readonly catalog: Catalog
  readonly counts: Counts
  readonly seed: number
  readonly site: Site
  readonly shard: Shard
  /** A digest of all the features that the shards share out. */
  readonly source: string
}

const Facts = Schema.Struct({
  ...catalogFields,
  folds: Schema.Literals([1, 2, TRAINING_FOLDS]),
  seed: Whole,
  site: SiteFacts,
  shard: ShardFacts,
  source: Schema.String,
})

export const countArrays = ({ variants }: Catalog, { sizes, cells }: Counts) => ({
  variants: variants.text,
  sizes,
  cells,
})

export const unpackCounts = (
  stored: Unpacked,
  features: Features,
  classes: number,
  folds: number,
): Counts => {
  const starts = levelStarts(features)
  const sizes = stored.array("sizes", "f64", folds * classes)
  const cells = stored.array("cells", "u32", starts.at(-1)! * sizes.length)
  let possible =
    sizes.every((size) => Number.isInteger(size) && size >= 0 && size <= MAX_SAMPLES) &&
    sizes.some((size) => size > 0)
  for (let feature = 0; feature + 1 < starts.length; feature++) {
    for (let group = 0; group < sizes.length; group++) {
      let left = sizes[group]!
      for (let level = starts[feature]!; level < starts[feature + 1]!; level++)
        left -= cells[level * sizes.length + group]!
      if (left < 0) possible = false
    }
  }
  stored.check(possible, "its counts do not fit its number of subjects")
  return { features, classes, folds, sizes, cells }
}

export const encodeCounts = ({ catalog, counts, ...facts }: StoredCounts): Promise<Uint8Array> =>
  pack(COUNTS, { ...catalogFacts(catalog), folds: counts.folds, ...facts }, countArrays(catalog, counts))

export const decodeCounts = async (source: ByteSource): Promise<StoredCounts & { readonly file: string }> => {
  const stored = await unpack(source, COUNTS)
  const facts = stored.facts(Facts)
  const { catalog, features } = unpackCatalog(stored, facts, 1)
  const counts = unpackCounts(stored, features, catalog.classes.length, facts.folds)
  return {
    catalog,
    counts,
    seed: facts.seed,
    site: facts.site,
    shard: facts.shard,
    source: facts.source,
    file: source.name,
  }
}
