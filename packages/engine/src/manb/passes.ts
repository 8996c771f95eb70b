// The passes that count and score the subjects' data. What each gives adds up across shards and sites.
import { exactlySummable, rowBytes } from "@cupel/genotypes"
import { addColumnWeights, type Column, countColumns, type Grouping, type Model } from "@cupel/manb"
import { Progress, Workers } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import { addTo, placesWhere, valuesAt } from "./arrays.ts"
import type { Located } from "./catalog.ts"
import { batchesOf, staysInline } from "./data/batches.ts"
import type { Genotypes } from "./data/genotypes.ts"
import type { Subjects } from "./data/subjects.ts"
import { countJob, scoreJob } from "./jobs.ts"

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
  // With few samples, sending a row's counts between threads takes as long as counting it.
  const savedPerRow = rowBytes(setup.samples) * (0.2 + width / 10) - 12 * width
  const inline = staysInline(genotypes, rows.length * savedPerRow)
  const team = yield* (yield* Workers).start(countJob, setup, { inline })
  const batches = batchesOf(genotypes, rows)
  yield* team.forEach("count", batches, (cells, i) => {
    counts.cells.set(cells, 3 * batches[i]!.from * width)
    progress({ stage: "Counting", fraction: (i + 1) / batches.length })
  })
  return counts
}, Effect.scoped)

/** The features that were found, in the order of their rows. */
export const foundVariants = ({ rows }: Pick<Located, "rows">): Int32Array => {
  const found = placesWhere(rows.length, (feature) => rows[feature]! >= 0)
  for (let i = 1; i < found.length; i++)
    if (rows[found[i]!]! < rows[found[i - 1]!]!) return found.sort((a, b) => rows[a]! - rows[b]!)
  return found
}

/** Some variants' weights, for 0, 1 and 2 copies of the allele that their rows count. */
const weightsByRow = (weights: Float64Array, width: number, swapped: Uint8Array, features: Int32Array) => {
  const own = new Float64Array(3 * features.length * width)
  for (let i = 0, to = 0; i < features.length; i++) {
    const feature = features[i]!
    for (let copies = 0; copies < 3; copies++) {
      const from = (3 * feature + (swapped[feature] ? 2 - copies : copies)) * width
      for (let s = 0; s < width; s++) own[to++] = weights[from + s]!
    }
  }
  return own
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
  // Handing back and adding up a batch's sums takes as long as scoring some tens of rows.
  const sharing = { cost: Math.min(width, 4) / 2, fewest: 256 }
  const batches = batchesOf(genotypes, valuesAt(located.rows, chosen), sharing).map((batch) => ({
    ...batch,
    weights: weightsByRow(
      exact,
      width,
      located.swapped,
      chosen.subarray(batch.from, batch.from + batch.size),
    ),
  }))
  const progress = yield* Progress
  const team = yield* (yield* Workers).start(
    scoreJob,
    { ...genotypes.filesets, width },
    {
      inline: staysInline(genotypes, (chosen.length * rowBytes(ids.length) * width) / 2),
      bytes: 3 * sums.byteLength,
    },
  )
  yield* team.forEach("score", batches, (part, i) => {
    addTo(sums, part)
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
  return located.columns.length === 0
    ? sums
    : addTo(sums, sumColumnWeights(subjects.ids.length, located, model, width))
})
