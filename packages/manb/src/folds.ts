import { streamState } from "@cupel/numerics"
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
  const hash = hashes(keys, seed)
  const families = new Map<string, Array<number>>()
  const totals = new Float64Array(classes + 1)
  for (const [j, key] of keys.entries()) {
    if (!families.get(key)?.push(j)) families.set(key, [j])
    totals[labels[j]! + 1]!++
  }
  const dealt = [...families.values()].sort(
    (a, b) => b.length - a.length || hash[a[0]!]! - hash[b[0]!]! || (keys[a[0]!]! < keys[b[0]!]! ? -1 : 1),
  )
  const held = Array.from({ length: folds }, () => ({ size: 0, byClass: new Float64Array(classes + 1) }))
  const result = new Int32Array(keys.length)
  for (const members of dealt) {
    const crowding = held.map(({ byClass }) =>
      members.reduce((total, j) => total + byClass[labels[j]! + 1]! / totals[labels[j]! + 1]!, 0),
    )
    let best = 0
    for (let fold = 1; fold < folds; fold++)
      if ((crowding[fold]! - crowding[best]! || held[fold]!.size - held[best]!.size) < 0) best = fold
    for (const j of members) {
      result[j] = best
      held[best]!.size++
      held[best]!.byClass[labels[j]! + 1]!++
    }
  }
  return result
}
