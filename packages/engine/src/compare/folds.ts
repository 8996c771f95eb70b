import { stream } from "@cupel/numerics"
import { anyPositive, type Cohort } from "@cupel/schema"

/** The number of clusters, or of subjects when there are none. */
export const countUnits = ({ cluster, size }: Pick<Cohort, "cluster" | "size">): number =>
  cluster ? 1 + cluster.reduce((most, number) => Math.max(most, number), 0) : size

/**
 * Each subject's fold, from 0. Clusters go whole, largest first, to the fold that is smallest so far. Those of
 * one size are dealt by their results and otherwise at random, which spreads the positive results evenly.
 */
export const assignFolds = (
  cohort: Pick<Cohort, "cluster" | "size" | "tests">,
  folds: number,
  seed: number,
): Int32Array => {
  const unitOf = cohort.cluster ?? new Int32Array(cohort.size).map((_, j) => j)
  const sizes = new Int32Array(countUnits(cohort))
  const calls = sizes.slice()
  for (const [j, call] of anyPositive(cohort.tests, cohort.size).entries()) {
    sizes[unitOf[j]!]!++
    calls[unitOf[j]!]! += call
  }
  const queue = stream(seed, "folds")
    .shuffle([...sizes.keys()])
    .sort((a, b) => sizes[b]! - sizes[a]! || calls[b]! - calls[a]!)
  const filled = new Int32Array(folds)
  const foldOf = sizes.slice()
  for (const unit of queue) {
    foldOf[unit] = filled.reduce((least, size, fold) => (size < filled[least]! ? fold : least), 0)
    filled[foldOf[unit]]! += sizes[unit]!
  }
  return unitOf.map((unit) => foldOf[unit]!)
}

/** The subjects outside a fold, and those in it. */
export const splitAt = (foldOf: Int32Array, fold: number): { training: Int32Array; heldOut: Int32Array } => {
  const everyone = foldOf.map((_, j) => j)
  return {
    training: everyone.filter((j) => foldOf[j] !== fold),
    heldOut: everyone.filter((j) => foldOf[j] === fold),
  }
}
