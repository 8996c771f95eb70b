// How the rows of the genotypes are shared out among threads.
import { rowBytes } from "@cupel/genotypes"
import { countBelow } from "@cupel/metrics"
import type { Batch, Run } from "../jobs.ts"
import type { Genotypes, Piece } from "./genotypes.ts"

/** The runs that hold these rows, which must rise. */
export const batchOf = (pieces: ReadonlyArray<Piece>, rows: Int32Array): Batch => {
  const runs: Array<Run> = []
  let [first, from] = [0, 0]
  for (const { size, ...run } of pieces) {
    const to = countBelow(rows, first + size)
    if (to > from)
      runs.push(to - from === size ? run : { ...run, wanted: rows.slice(from, to).map((row) => row - first) })
    first += size
    from = to
  }
  return { size: rows.length, runs }
}

const BATCH_BYTES = 64 << 20

/**
 * Shares rows out in batches of whole pieces, so that no part of a file is decoded twice. A row takes `cost` times
 * as long as counting it would, and a batch should have the `fewest` rows at least.
 */
export const batchesOf = (
  { pieces, filesets }: Genotypes,
  rows: Int32Array,
  { cost, fewest } = { cost: 1, fewest: 1 },
): Array<Batch & { readonly from: number }> => {
  const perRow = cost * Math.max(rowBytes(filesets.samples), 2048)
  const aim = Math.max(fewest, Math.min(BATCH_BYTES / perRow, rows.length / 8))
  const batches: Array<Batch & { from: number }> = []
  let [end, from] = [0, 0]
  for (const { size } of pieces) {
    end += size
    const to = countBelow(rows, end)
    if (to === from || (to - from < aim && to < rows.length)) continue
    batches.push({ from, ...batchOf(pieces, rows.subarray(from, to)) })
    from = to
  }
  return batches
}

/** Less work than this, in nanoseconds on one core, does not repay the start of the threads. */
const WORTH_THREADS = 150e6

/** Whether work of about this many nanoseconds is better done in the calling thread. */
export const staysInline = ({ pieces }: Genotypes, nanoseconds: number): boolean =>
  nanoseconds < WORTH_THREADS || pieces.every(({ calls }) => calls)
