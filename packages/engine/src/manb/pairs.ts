// The second pass over the subjects' data, in tiles that bound the memory and keep every thread busy.
import { rowBytes } from "@cupel/genotypes"
import { pairCount, type Shortlist, termBlocks, type ValuedTerm } from "@cupel/manb"
import { Progress, Workers } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import { addTo } from "./arrays.ts"
import type { Located } from "./catalog.ts"
import { batchOf, staysInline } from "./data/batches.ts"
import type { Subjects } from "./data/subjects.ts"
import { type BlockTerm, pairsJob } from "./jobs.ts"

const MOST_CALL_BYTES = 64 << 20
const MOST_PAIRS = 1 << 20
const MOST_PRODUCTS = 5e10
const NANOSECONDS_PER_PRODUCT = 1 / 64
const NANOSECONDS_TO_SEND_A_SUM = 30

/**
 * Cuts a block into slices of its subjects, so that their calls fit in memory, and then into bands of its
 * triangle's rows, each with about as many pairs. A slice starts at a whole byte of calls.
 */
export const tilesOf = (terms: number, rows: number, subjects: number) => {
  const slices = Math.max(1, Math.ceil((rows * rowBytes(subjects)) / MOST_CALL_BYTES))
  const step = 4 * rowBytes(subjects / slices)
  const bands = Math.ceil(pairCount(terms) / Math.min(MOST_PAIRS, MOST_PRODUCTS / step))
  const edge = (band: number) => Math.round(terms * Math.sqrt(band / bands))
  const tiles = []
  for (let from = 0; from < subjects; from += step)
    for (let band = 0; band < bands; band++)
      tiles.push({ from, to: Math.min(subjects, from + step), first: edge(band), end: edge(band + 1) })
  return tiles
}

/** The rows of calls that a block needs, and its terms as they are found in these subjects' data. */
const locateBlock = (block: ReadonlyArray<ValuedTerm>, located: Located) => {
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
  return { rows, terms }
}

/** For each block of the shortlist, the sums of the products of its terms. */
export const sumPairs = Effect.fnUntraced(function* (
  { genotypes, ids }: Subjects,
  located: Located,
  list: Shortlist,
  groups: Int32Array,
) {
  const tiles = termBlocks(list).flatMap((own, block) => {
    const { rows, terms } = locateBlock(own, located)
    const batch = batchOf(genotypes?.pieces ?? [], rows)
    return tilesOf(terms.length, rows.length, ids.length).map(({ end, ...tile }) => ({
      ...batch,
      ...tile,
      block,
      terms: terms.slice(0, end),
    }))
  })
  const progress = yield* Progress
  const pairs = list.blocks.reduce((total, size) => total + pairCount(size), 0)
  const savedPerPair = ids.length * NANOSECONDS_PER_PRODUCT - NANOSECONDS_TO_SEND_A_SUM
  const inline = tiles.length < 2 || !genotypes || staysInline(genotypes, pairs * savedPerPair)
  const setup = { samples: ids.length, files: genotypes?.filesets.files ?? [], groups }
  const team = yield* (yield* Workers).start(pairsJob, setup, { inline, bytes: 2 * MOST_CALL_BYTES })
  const sums = list.blocks.map((size) => new Float64Array(pairCount(size)))
  yield* team.forEach("pairs", tiles, (band, i) => {
    const { block, first, from } = tiles[i]!
    const own = sums[block]!.subarray(pairCount(first))
    if (from === 0) own.set(band)
    else addTo(own, band)
    progress({ stage: "Measuring linkage", fraction: (i + 1) / tiles.length })
  })
  return sums
}, Effect.scoped)
