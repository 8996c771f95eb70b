import { compareText, order, streamState } from "@cupel/numerics"
import type { Codes } from "./features.ts"

/** The folds within which the default model is recalibrated. */
export const TRAINING_FOLDS = 5

/**
 * With this many subjects in every class, one held-out fold settles the recalibration. The other folds are then
 * pooled, which leaves two, and saves most of the counting.
 */
export const needsOneFold = (classSizes: ArrayLike<number>): boolean =>
  Array.from(classSizes).every((size) => size >= 5000)

/** How many of the folds, from the first, are held out in turn. */
export const heldOutFolds = (folds: number): number => (folds === 2 ? 1 : folds)

/** A random-looking whole number for each key, which depends on nothing but the key and the seed. */
const hashes = (keys: ReadonlyArray<string>, seed: number): Uint32Array => {
  const start = streamState(seed, "manb folds")[0]!
  const result = new Uint32Array(keys.length)
  for (let j = 0; j < keys.length; j++) {
    const key = keys[j]!
    let hash = start
    // One step past the end stirs in the last letter as well as the others.
    for (let i = 0; i <= key.length; i++) {
      hash = Math.imul(hash ^ (i < key.length ? key.charCodeAt(i) : 0), 0x85ebca6b)
      hash ^= hash >>> 15
    }
    result[j] = hash
  }
  return result
}

/** Folds that each site can work out alone: a subject's fold follows from the seed and an id, or a family's. */
export const foldsByKey = (keys: ReadonlyArray<string>, seed: number, folds: number): Uint32Array => {
  const result = hashes(keys, seed)
  for (let j = 0; j < result.length; j++) result[j] = Math.min(folds - 1, (result[j]! >>> 4) % TRAINING_FOLDS)
  return result
}

/** The subjects of each family, side by side, and where each family starts. They are in order of hash and key. */
const familiesOf = (keys: ReadonlyArray<string>, seed: number) => {
  const hash = hashes(keys, seed)
  const members = order(hash)
  const starts = [0]
  for (let from = 0, to = 1; from < members.length; from = to++) {
    while (to < members.length && hash[members[to]!] === hash[members[from]!]) to++
    if (to - from > 1) members.subarray(from, to).sort((a, b) => compareText(keys[a]!, keys[b]!) || a - b)
    for (let at = from + 1; at <= to; at++)
      if (at === to || keys[members[at]!] !== keys[members[at - 1]!]) starts.push(at)
  }
  return { members, starts }
}

/**
 * Folds with about the same share of every class, which keep subjects with the same key together. The largest
 * families are dealt first, each to the fold that is shortest of its classes. The order of the subjects plays
 * no part. Subjects of unknown class (−1) are spread evenly too.
 */
export const stratifiedFolds = (
  keys: ReadonlyArray<string>,
  labels: Codes,
  classes: number,
  folds: number,
  seed: number,
): Int32Array => {
  const { members, starts } = familiesOf(keys, seed)
  const width = classes + 1
  const totals = new Float64Array(width)
  for (let j = 0; j < keys.length; j++) totals[labels[j]! + 1]!++
  const sizes = new Int32Array(folds)
  const byClass = new Int32Array(folds * width)
  const result = new Int32Array(keys.length)
  const deal = (from: number, to: number): void => {
    let best = 0
    let least = Infinity
    for (let fold = 0; fold < folds; fold++) {
      let crowding = 0
      for (let at = from; at < to; at++) {
        const c = labels[members[at]!]! + 1
        crowding += byClass[fold * width + c]! / totals[c]!
      }
      if ((crowding - least || sizes[fold]! - sizes[best]!) >= 0) continue
      best = fold
      least = crowding
    }
    sizes[best]! += to - from
    for (let at = from; at < to; at++) {
      result[members[at]!] = best
      byClass[best * width + labels[members[at]!]! + 1]!++
    }
  }
  const largestFirst = order(starts.slice(1).map((end, family) => starts[family]! - end))
  for (const family of largestFirst) deal(starts[family]!, starts[family + 1]!)
  return result
}
