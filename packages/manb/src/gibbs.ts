import { clamp, portable, type Rng, sum } from "@cupel/numerics"
import type { Linkage } from "./linkage.ts"
import { CATEGORY, FAMILIES, TREND } from "./terms.ts"

const WARM_UP = 50

/** The prior weight of each slab, beside a weight of 1 for no arc. */
const SLAB_WEIGHT = 0.25

/** The share of explained variance that is taken out of the noise. The rest allows for the folds' own linkage. */
const TRUSTED = 0.8

export interface Evidence {
  /** Each term's z for the class. */
  readonly z: Float64Array
  readonly family: Uint8Array
  /** The terms that may have an arc. */
  readonly allowed: Int32Array
  /** The size of each family, counting the terms that were screened out: they are taken to have no arc. */
  readonly candidates: ReadonlyArray<number>
  readonly subjects: number
  /** The prior probability of a trend's arc, or without genotypes a category's, where it is not to be estimated. */
  readonly prior?: number | undefined
  /** How many sweeps to average. */
  readonly sweeps: number
}

export interface Averaged {
  /** The posterior mean of each term's effect, in units of z. */
  readonly effects: Float64Array
  /** The posterior probability of each term's arc. */
  readonly arcs: Float64Array
}

/** Draws each family's share of terms in each slab, and writes the prior odds times the Occam factor. */
const drawOdds = (
  rng: Rng,
  members: Float64Array,
  { candidates, prior }: Evidence,
  odds: Float64Array,
): void => {
  const slabs = members.length / FAMILIES
  for (let family = 0; family < FAMILIES; family++) {
    const own = members.subarray(family * slabs, (family + 1) * slabs)
    const drawn = own.map((size) => rng.gamma(size + SLAB_WEIGHT))
    const absent =
      prior === undefined || family !== (candidates[TREND]! > 0 ? TREND : CATEGORY)
        ? rng.gamma(candidates[family]! - sum(own) + 1)
        : (sum(drawn) * (1 - prior)) / prior
    for (let k = 0; k < slabs; k++) odds[family * slabs + k] = drawn[k]! / absent / (2 << k)
  }
}

/**
 * Averages over structures when terms are correlated, which has no closed form. The terms' z are normal with
 * mean Rβ and covariance σ²R, for correlations R. Each β is 0 (no arc), or comes from one of several normal
 * slabs with variance σ²(4ᵏ − 1). A Gibbs sampler draws each β given the rest, and then the share of terms in
 * each slab, which is how q is estimated. The averages are of conditional means, not of the draws.
 */
export const averageOverArcs = (linkage: Linkage, evidence: Evidence, rng: Rng): Averaged => {
  const { z, family, subjects, sweeps } = evidence
  const { residuals, slot, block } = linkage
  // The widest slab is for a term that explains a good part of the variance.
  const slabs = clamp(Math.floor(portable.log2(subjects) / 2) - 1, 2, 9)
  const shrink = Float64Array.from({ length: slabs }, (_, k) => 1 - 1 / (4 << (2 * k)))
  const widest = 4 << (2 * slabs - 2)
  const current = new Float64Array(z.length)
  const effects = new Float64Array(z.length)
  const arcs = new Float64Array(z.length)
  const members = new Float64Array(FAMILIES * slabs)
  const odds = new Float64Array(FAMILIES * slabs)
  const weight = new Float64Array(slabs)
  const noise = new Float64Array(linkage.blocks).fill(1)
  // The strongest terms go first, so that their weaker proxies do not start out with their effects.
  const order = evidence.allowed.toSorted((a, b) => Math.abs(z[b]!) - Math.abs(z[a]!) || a - b)
  for (let i = 0; i < z.length; i++) residuals[slot[i]!] = z[i]!

  const update = (i: number, keep: boolean): void => {
    const own = residuals[slot[i]!]! + current[i]!
    const variance = noise[block[i]!]!
    const first = family[i]! * slabs
    // Slab k has likelihood exp(−h/4ᵏ⁺¹) and no arc has exp(−h), so one exponential and squarings give them all.
    let likelihood = portable.exp(-Math.min(300, (own * own) / (2 * variance * widest)))
    let total = 0
    let shrunk = 0
    for (let k = slabs - 1; k >= 0; k--) {
      weight[k] = odds[first + k]! * likelihood
      total += weight[k]!
      shrunk += weight[k]! * shrink[k]!
      likelihood *= likelihood
      likelihood *= likelihood
    }
    const scale = 1 / (total + likelihood)
    if (keep) {
      effects[i]! += shrunk * scale * own
      arcs[i]! += total * scale
    }
    let left = rng.uniform() * (total + likelihood) - likelihood
    let next = 0
    if (left > 0) {
      let k = 0
      for (; k < slabs - 1 && left > weight[k]!; k++) left -= weight[k]!
      members[first + k]!++
      // The noise takes the sign of z, so that counting the other allele mirrors the chain and changes no result.
      next = shrink[k]! * own + Math.sqrt(shrink[k]! * variance) * rng.normal() * (z[i]! < 0 ? -1 : 1)
    }
    if (next !== current[i]) linkage.explain(i, next - current[i]!)
    current[i] = next
  }

  for (let sweep = 0; sweep < WARM_UP + sweeps; sweep++) {
    drawOdds(rng, members, evidence, odds)
    members.fill(0)
    for (let at = 0; at < order.length; at++) update(order[at]!, sweep >= WARM_UP)
    noise.fill(1)
    for (let at = 0; at < order.length; at++) {
      const i = order[at]!
      if (current[i] !== 0)
        noise[block[i]!]! -= (TRUSTED * current[i]! * (z[i]! + residuals[slot[i]!]!)) / subjects
    }
    for (let b = 0; b < noise.length; b++) noise[b] = clamp(noise[b]!, 1 - TRUSTED, 1)
  }
  return { effects: effects.map((total) => total / sweeps), arcs: arcs.map((total) => total / sweeps) }
}
