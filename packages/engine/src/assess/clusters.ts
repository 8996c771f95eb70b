import { betaQuantile, normalQuantile } from "@cupel/numerics"
import type { Cohort } from "@cupel/schema"

/** How some subjects are resampled. */
export interface Clustering {
  /** False without clusters, and for subjects who all share one: their figures then speak of that cluster. */
  readonly byCluster: boolean
  /** The factor by which resampled figures are moved away from their estimate. */
  readonly stretch: number
}

const BY_SUBJECT: Clustering = { byCluster: false, stretch: 1 }

/**
 * With G clusters, the Bayesian bootstrap's variance is (G − 1)/(G + 1) of the unbiased one, and is itself
 * uncertain. The stretch gives a mean the interval of Student's t with G − 1 degrees of freedom. Clusters of
 * unequal weight count for (Σ w)² / Σ w².
 */
export const clusteringOf = (
  { cluster, weight }: Pick<Cohort, "cluster" | "weight">,
  subjects: Int32Array,
): Clustering => {
  if (!cluster || subjects.every((j) => cluster[j] === cluster[subjects[0]!])) return BY_SUBJECT
  const totals = new Float64Array(cluster.length)
  let total = 0
  let squares = 0
  for (let i = 0; i < subjects.length; i++) {
    const j = subjects[i]!
    const own = weight ? weight[j]! : 1
    squares += own * (own + 2 * totals[cluster[j]!]!)
    totals[cluster[j]!]! += own
    total += own
  }
  // Rounding keeps the stretch the same for two scores, which add up the same subjects in different orders.
  const degrees = Math.max(1, Math.round((total * total) / squares + 1e-6) - 1)
  const t = Math.sqrt(degrees * (1 / betaQuantile(0.05, degrees / 2, 0.5) - 1))
  return { byCluster: true, stretch: (t / normalQuantile(0.975)) * Math.sqrt((degrees + 2) / degrees) }
}

export const stretched = (
  { stretch }: Clustering,
  estimate: number,
  resampled: Float64Array,
): Float64Array =>
  stretch === 1 ? resampled : resampled.map((value) => estimate + stretch * (value - estimate))
