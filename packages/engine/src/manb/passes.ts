// The three passes over the subjects' data. What each gives adds up across shards and sites.
import { exactlySummable } from "@cupel/genotypes"
import {
  addColumnWeights,
  type Column,
  countColumns,
  type Grouping,
  type Model,
  pairCount,
  type Shortlist,
  termBlocks,
} from "@cupel/manb"
import { Progress, Workers } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import type { Located } from "./catalog.ts"
import { batchesOf, batchOf, type Genotypes, staysInline } from "./data/genotypes.ts"
import type { Subjects } from "./data/subjects.ts"
import { type BlockTerm, countJob, pairsJob, scoreJob } from "./jobs.ts"

/** Counts the variants in `rows`, which must rise, and then the columns. */
export const countFeatures = Effect.fnUntraced(function* (
  genotypes: Genotypes | undefined,
  rows: Int32Array,
  columns: ReadonlyArray<Column>,
  grouping: Grouping,
) {
  const counts = countColumns(columns, grouping, rows.length)
  if (!genotypes) return counts
  const progress = yield* Progress
  const width = counts.sizes.length
  const setup = { ...genotypes.filesets, groups: grouping.groups, width }
  const team = yield* (yield* Workers).start(countJob, setup, {
    inline: staysInline(genotypes, rows.length, 0.2 + width / 10),
  })
  const batches = batchesOf(genotypes, rows)
  yield* team.forEach("count", batches, (cells, i) => {
    counts.cells.set(cells, 3 * batches[i]!.from * width)
    progress({ stage: "Counting", fraction: (i + 1) / batches.length })
  })
  return counts
}, Effect.scoped)

/** For each block of the shortlist, the sums of the products of its terms. */
export const sumPairs = Effect.fnUntraced(function* (
  { genotypes, ids }: Subjects,
  located: Located,
  list: Shortlist,
  groups: Int32Array,
) {
  const blocks = termBlocks(list).map((block) => {
    const rows = Int32Array.from(new Set(block.map(({ feature }) => located.rows[feature] ?? -1)))
      .filter((row) => row >= 0)
      .sort()
    const placeOf = new Map(Array.from(rows, (row, place) => [row, place]))
    const terms = block.map(
      ({ feature, values }): BlockTerm => ({
        values: located.swapped[feature] ? values.toReversed() : values,
        row: placeOf.get(located.rows[feature] ?? -1),
        codes: located.columns[feature - located.rows.length]?.codes,
      }),
    )
    return { ...batchOf(genotypes?.pieces ?? [], rows), terms }
  })
  const progress = yield* Progress
  const products = list.blocks.reduce((total, size) => total + pairCount(size) * ids.length, 0)
  const inline = blocks.length < 2 || products < 2e9 || !genotypes || staysInline(genotypes, Infinity)
  const setup = { samples: ids.length, files: genotypes?.filesets.files ?? [], groups }
  const team = yield* (yield* Workers).start(pairsJob, setup, { inline })
  return yield* team.map("pairs", blocks, (done) =>
    progress({ stage: "Measuring linkage", fraction: done / blocks.length }),
  )
}, Effect.scoped)

/** The features that were found, in the order of their rows. */
export const foundVariants = ({ rows }: Pick<Located, "rows">): Int32Array => {
  const found = new Int32Array(rows.length)
    .map((_, feature) => feature)
    .filter((feature) => rows[feature]! >= 0)
  const rising = found.every((feature, i) => i === 0 || rows[feature]! > rows[found[i - 1]!]!)
  return rising ? found : found.sort((a, b) => rows[a]! - rows[b]!)
}

/** Each subject's `width` sums of the variants' weights, over the `chosen` of the {@link foundVariants}. */
export const sumVariantWeights = Effect.fnUntraced(function* (
  { genotypes, ids }: Subjects,
  located: Pick<Located, "rows" | "swapped">,
  weights: Float64Array,
  width: number,
  chosen: Int32Array = foundVariants(located),
) {
  const sums = new Float64Array(ids.length * width)
  if (!genotypes) return sums
  const exact = exactlySummable(weights.subarray(0, 3 * located.rows.length * width), width)
  const batches = batchesOf(
    genotypes,
    chosen.map((feature) => located.rows[feature]!),
    Math.min(width, 4) / 2,
  ).map((batch) => {
    const own = new Float64Array(3 * batch.size * width)
    for (let i = 0, to = 0; i < batch.size; i++) {
      const feature = chosen[batch.from + i]!
      for (let copies = 0; copies < 3; copies++)
        for (let s = 0; s < width; s++)
          own[to++] = exact[(3 * feature + (located.swapped[feature] ? 2 - copies : copies)) * width + s]!
    }
    return { ...batch, weights: own }
  })
  const progress = yield* Progress
  const team = yield* (yield* Workers).start(
    scoreJob,
    { ...genotypes.filesets, width },
    { inline: staysInline(genotypes, chosen.length, width / 2) },
  )
  yield* team.forEach("score", batches, (part, i) => {
    for (let at = 0; at < sums.length; at++) sums[at]! += part[at]!
    progress({ stage: "Scoring", fraction: (i + 1) / batches.length })
  })
  return sums
}, Effect.scoped)

type Weighted = Pick<Model, "features" | "weights">

/** Each subject's `width` sums of the columns' weights. */
export const sumColumnWeights = (
  subjects: number,
  { columns }: Located,
  model: Weighted,
  width: number,
): Float64Array =>
  addColumnWeights(
    model,
    columns.map((column) => column?.codes),
    width,
    new Float64Array(subjects * width),
  )

/** Each subject's `width` sums of all the weights. */
export const sumWeights = Effect.fnUntraced(function* (
  subjects: Subjects,
  located: Located,
  model: Weighted,
  width: number,
) {
  const sums = yield* sumVariantWeights(subjects, located, model.weights, width)
  const ofColumns = sumColumnWeights(subjects.ids.length, located, model, width)
  for (let at = 0; at < sums.length; at++) sums[at]! += ofColumns[at]!
  return sums
})
