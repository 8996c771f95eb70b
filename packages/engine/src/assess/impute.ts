import { type Rng, stream } from "@cupel/numerics"
import { AFFECTED, type Cohort, UNVERIFIED } from "@cupel/schema"
import type { Posterior } from "../fit/posterior.ts"

/** The resamples in one task. Blocks are fixed, so that no sum depends on the number of threads. */
export const BLOCK = 128

/** Sums over some draws. Arrays by class hold class k ≥ 1 of subject j at `(k − 1) × subjects + j`. */
export interface DrawSums {
  readonly risk: Float64Array
  /** By class: Σ importance × probability. */
  readonly affected: Float64Array
  /**
   * Σ importance. A draw counts 1 for most subjects. For a verified one it counts 1 / P(its verified status),
   * which turns the draws into those of a fit without that status.
   */
  readonly importance: Float64Array
}

/** What the draws say of each subject. */
export interface Imputation {
  readonly resamples: number
  readonly risk: Float64Array
  /** By class: the posterior mean probability, without the subject's own verified status. */
  readonly modelled: Float64Array
  /** By class: the same with it. */
  readonly posterior: Float64Array
  /** For each class, `resamples` bits per subject: whether it was drawn to be in that class. */
  readonly drawn: ReadonlyArray<Uint32Array>
}

/** Keeps an importance finite where the model rules a verified status out. */
const LEAST_CHANCE = 1e-12

/** Conditions subject j's class probabilities on its verified status. Returns that status's probability. */
const condition = (affected: Float64Array, size: number, j: number, status: number): number => {
  let any = 0
  for (let at = j; at < affected.length; at += size) any += affected[at]!
  const chance = status === AFFECTED ? any : status === 0 ? 1 - any : affected[(status - 1) * size + j]!
  for (let at = j, k = 1; at < affected.length; at += size, k++) {
    if (status !== AFFECTED) affected[at] = +(k === status)
    else affected[at] = any > 0 ? affected[at]! / any : size / affected.length
  }
  return chance
}

const addTo = (totals: Float64Array, values: Float64Array): void => {
  for (let i = 0; i < totals.length; i++) totals[i]! += values[i]!
}

export const addSums = (totals: DrawSums, more: DrawSums): void => {
  addTo(totals.risk, more.risk)
  addTo(totals.affected, more.affected)
  addTo(totals.importance, more.importance)
}

export const emptySums = ({ size, subtypes }: Pick<Cohort, "size" | "subtypes">): DrawSums => ({
  risk: new Float64Array(size),
  affected: new Float64Array(size * Math.max(1, subtypes.length)),
  importance: new Float64Array(size),
})

/** Sets bit `lane` of the block for the class that each subject is drawn to be in. */
const drawClasses = (rng: Rng, affected: Float64Array, size: number, lane: number, bits: Uint32Array) => {
  for (let j = 0; j < size; j++) {
    // In steps of 2⁻³⁰, so that a sign bit does the comparing: a branch here could not be predicted.
    let left = rng.bits() >>> 2
    for (let at = j; at < affected.length; at += size) {
      const next = (left - ((affected[at]! * 0x40000000 + 0.5) | 0)) | 0
      bits[at * (BLOCK / 32) + (lane >> 5)]! |= ((next & ~left) >>> 31) << lane
      left = next
    }
  }
}

/** How the posterior is sampled: `resamples` evenly spaced draws of the statuses, among `draws` for means. */
export interface Schedule {
  readonly seed: number
  readonly resamples: number
  /** A multiple of `resamples`. */
  readonly draws: number
}

/** One block's sums, and its bits by class. */
export const imputeBlock = (posterior: Posterior, cohort: Cohort, schedule: Schedule, block: number) => {
  const { size } = cohort
  const status = cohort.verified?.status
  const verified = status ? [...status.keys()].filter((j) => status[j] !== UNVERIFIED) : []
  const sums = emptySums(cohort)
  const { risk, affected } = emptySums(cohort)
  const before = new Float64Array(affected.length / size)
  const bits = new Uint32Array(affected.length * (BLOCK / 32))
  const rng = stream(schedule.seed, "statuses", block)
  const each = schedule.draws / schedule.resamples
  sums.importance.fill(BLOCK * each)
  for (let step = 0; step < BLOCK * each; step++) {
    const draw = Math.floor(((block * BLOCK * each + step) * posterior.draws) / schedule.draws)
    posterior.at(draw, risk, affected)
    addTo(sums.risk, risk)
    addTo(sums.affected, affected)
    for (const j of verified) {
      for (let k = 0; k < before.length; k++) before[k] = affected[k * size + j]!
      const extra = 1 / Math.max(LEAST_CHANCE, condition(affected, size, j, status![j]!)) - 1
      sums.importance[j]! += extra
      for (let k = 0; k < before.length; k++) sums.affected[k * size + j]! += extra * before[k]!
    }
    if (step % each === 0) drawClasses(rng, affected, size, step / each, bits)
  }
  return { sums, bits }
}

/** Copies a block's bits to their place among each subject's. */
export const placeBits = (drawn: ReadonlyArray<Uint32Array>, bits: Uint32Array, block: number): void => {
  const width = BLOCK / 32
  const size = bits.length / width / drawn.length
  for (const [k, plane] of drawn.entries()) {
    const words = plane.length / size
    for (let j = 0; j < size; j++) {
      for (let w = 0; w < width; w++) plane[j * words + block * width + w] = bits[(k * size + j) * width + w]!
    }
  }
}

export const meansOf = (sums: DrawSums, { size, verified }: Cohort, draws: number) => {
  const modelled = sums.affected.map((total, at) => total / sums.importance[at % size]!)
  const posterior = modelled.slice()
  for (const [j, status] of verified?.status.entries() ?? []) {
    if (status !== UNVERIFIED) condition(posterior, size, j, status)
  }
  return { risk: sums.risk.map((total) => total / draws), modelled, posterior }
}

/** The probability of any class, from an array by class. */
export const anyClass = (byClass: Float64Array, size: number): Float64Array => {
  const total = byClass.slice(0, size)
  for (let start = size; start < byClass.length; start += size) addTo(total, byClass.subarray(start))
  // Shares of a certainty can add up to a rounding error more or less than 1.
  return total.map((p) => (p > 1 - 1e-12 ? 1 : p))
}
