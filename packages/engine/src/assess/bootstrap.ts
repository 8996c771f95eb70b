import { countBelow, type Loss, type Tally } from "@cupel/metrics"
import { mean, portable, startKernel, stream } from "@cupel/numerics"
import type { Resamples, Shares } from "@cupel/plugin"
import type { Cohort } from "@cupel/schema"
import { wasm } from "../generated/bootstrap.ts"
import type { Sample, Statuses } from "./targets.ts"

/** What to sum, besides what {@link Resamples} always holds. */
export interface Wanted {
  /** Each loss function, with its values for the sample. */
  readonly losses: Map<(tally: Tally) => Loss, Loss>
  readonly thresholds: ReadonlyArray<number>
}

/** The Bayesian bootstrap of one cohort. A subject has the same weights in every sample, which pairs them. */
export interface Bootstrap {
  /** The sums last until the next call. */
  sum(sample: Sample, wanted: Wanted): Resamples
  /** Writes one resample of the subjects. The weights sum to 1. */
  unpack(sample: Sample, resample: number, statuses: Float64Array, weights: Float64Array): void
}

interface Kernel {
  place(resamples: number, ...addresses: Array<number>): void
  scan(
    drawn: boolean,
    lanes: number,
    bottom: number,
    top: number,
    losses: number,
    lossCount: number,
    levels: number,
  ): void
}

/** The rows of the kernel's sums. The first loss is the score itself. */
const [CASES, CONTROLS, SELF, TWICE_DISCORDANT, PRECISION, SCORE] = [0, 1, 2, 3, 4, 5]

/** Floats in one of the kernel's rows. */
const ROW = 48

const TABLE = 65536

/**
 * Exponential quantiles in random order. Each cluster reads its weights from a random place in this table,
 * so within a resample they are independent draws, and none has to be generated or stored.
 */
const fillWeightTable = (table: Float32Array, seed: number): void => {
  for (let i = 0; i < TABLE; i++) table[i] = -portable.log((i + 0.5) / TABLE)
  stream(seed, "bootstrap weights").shuffle(table.subarray(0, TABLE))
  table.copyWithin(TABLE, 0)
}

/** Turns the rows of pairs and precisions into the AUC and average precision, and sets `unit` to 1 / total. */
const finishRanks = (row: (index: number) => Float64Array, unit: Float64Array) => {
  const [cases, controls, self] = [row(CASES), row(CONTROLS), row(SELF)]
  const [auc, averagePrecision] = [row(TWICE_DISCORDANT), row(PRECISION)]
  for (let d = 0; d < cases.length; d++) {
    const pairs = cases[d]! * controls[d]! - self[d]!
    const defined = cases[d]! > 0 && controls[d]! > 0 && pairs > 0
    unit[d] = 1 / (cases[d]! + controls[d]!)
    auc[d] = defined ? 1 - (auc[d]! - self[d]!) / (2 * pairs) : Number.NaN
    averagePrecision[d] = cases[d]! > 0 ? averagePrecision[d]! / cases[d]! : Number.NaN
  }
  return { auc, averagePrecision }
}

const scale = (values: Float64Array, unit: Float64Array): Float64Array => {
  for (let d = 0; d < values.length; d++) values[d]! *= unit[d]!
  return values
}

const interleave = ({ ifCase, ifControl }: Loss, into: Float32Array, start: number): void => {
  for (let k = 0; k < ifCase.length; k++) {
    into[start + 2 * k] = ifCase[k]!
    into[start + 2 * k + 1] = ifControl[k]!
  }
}

const declared = <Key, Value>(known: Map<Key, Value>, key: Key, what: string): Value => {
  if (!known.has(key)) throw new Error(`it read a ${what} that it had not declared`)
  return known.get(key)!
}

/** `resamples` is a multiple of 32, and no sum will want more than `mostLosses` losses. */
export const openBootstrap = (
  { size, cluster, weight }: Pick<Cohort, "size" | "cluster" | "weight">,
  { seed, resamples, mostLosses }: { seed: number; resamples: number; mostLosses: number },
): Bootstrap => {
  const words = resamples / 32
  const { exports, arrays } = startKernel(wasm, {
    table: ["f32", TABLE + resamples],
    records: ["f32", 3 * size],
    bits: ["u32", size * words],
    subjects: ["i32", size],
    starts: ["i32", size + 1],
    losses: ["f32", 2 * size * (mostLosses + 1)],
    rows: ["f32", 128 * ROW],
    pooled: ["f32", (resamples / 16) * ROW],
    sums: ["f64", (SCORE + 1 + mostLosses) * resamples],
  })
  const kernel = exports as Kernel
  const { table, records, bits, subjects, starts, losses, rows, pooled, sums } = arrays
  kernel.place(resamples, ...[records, bits, subjects, starts, rows, pooled, sums].map((a) => a.byteOffset))

  fillWeightTable(table, seed)
  const rng = stream(seed, "bootstrap places")
  const ownPlaces = Int32Array.from({ length: size }, () => 4 * rng.integer(TABLE / 4))
  const clusterPlaces = cluster?.map((number) => ownPlaces[number]!)
  const addresses = new Uint32Array(records.buffer, records.byteOffset, records.length)
  const typicalWeight = weight ? mean(weight) : 1
  for (let j = 0; j < size; j++) records[3 * j + 1] = weight ? weight[j]! / typicalWeight : 1

  let places: Int32Array = new Int32Array(0)
  let loaded: Statuses | undefined
  const load = ({ statuses, byCluster }: Sample): void => {
    const wanted = byCluster ? clusterPlaces! : ownPlaces
    if (wanted !== places) for (let j = 0; j < size; j++) addresses[3 * j] = table.byteOffset + 4 * wanted[j]!
    places = wanted
    if (statuses === loaded) return
    loaded = statuses
    for (let j = 0; j < size; j++) records[3 * j + 2] = statuses.expected[j]!
    if (statuses.drawn) bits.fill(0)
    for (const plane of statuses.drawn ?? []) for (let i = 0; i < bits.length; i++) bits[i]! |= plane[i]!
  }

  // Copies of the sums at each cut are reused, since collecting them as garbage would cost a tenth of the time.
  const copies: Array<Float64Array> = []
  const unit = new Float64Array(resamples)

  const sum: Bootstrap["sum"] = (sample, wanted) => {
    const { drawn, resamples: lanes } = sample.statuses
    const row = (index: number) => sums.subarray(index * resamples, index * resamples + lanes)
    const copyShares = (slot: number): Shares => {
      copies[slot] ??= new Float64Array(3 * resamples)
      const copy = copies[slot]
      const [cases, controls, score] = [CASES, CONTROLS, SCORE].map((index, i) => {
        copy.set(row(index), i * lanes)
        return copy.subarray(i * lanes, (i + 1) * lanes)
      })
      return { cases: cases!, controls: controls!, score: score! }
    }
    const { scores, counts } = sample.tally
    load(sample)
    subjects.set(sample.subjects)
    for (let k = 0; k < counts.length; k++) starts[k + 1] = starts[k]! + counts[k]!
    const values = [{ ifCase: scores, ifControl: scores }, ...wanted.losses.values()]
    for (const [i, loss] of values.entries()) interleave(loss, losses, 2 * i * scores.length)
    sums.fill(0)
    const cuts = new Set([0, ...wanted.thresholds.map((threshold) => countBelow(scores, threshold))])
    const above = new Map<number, Shares>()
    let top = scores.length
    for (const cut of [...cuts].sort((a, b) => b - a)) {
      kernel.scan(!!drawn, lanes, cut, top, losses.byteOffset, values.length, scores.length)
      above.set(cut, copyShares(above.size))
      top = cut
    }
    const ranks = finishRanks(row, unit)
    for (const shares of above.values()) for (const values of Object.values(shares)) scale(values, unit)
    const means = new Map([...wanted.losses.keys()].map((loss, i) => [loss, scale(row(SCORE + 1 + i), unit)]))
    return {
      ...ranks,
      all: above.get(0)!,
      mean: (loss) => declared(means, loss, "loss"),
      atOrAbove: (threshold) => declared(above, countBelow(scores, threshold), "threshold"),
    }
  }

  const unpack: Bootstrap["unpack"] = (sample, resample, statuses, weights) => {
    load(sample)
    const { drawn, expected } = sample.statuses
    let total = 0
    for (let i = 0; i < weights.length; i++) {
      const j = sample.subjects[i]!
      statuses[i] = drawn ? (bits[j * words + (resample >> 5)]! >>> resample) & 1 : expected[j]!
      weights[i] = records[3 * j + 1]! * table[places[j]! + resample]!
      total += weights[i]!
    }
    for (let i = 0; i < weights.length; i++) weights[i]! /= total
  }

  return { sum, unpack }
}
