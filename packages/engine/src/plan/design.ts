import { dot, mean, order, type Rng, solveRising, sum } from "@cupel/numerics"

/**
 * How much there is to learn from verifying a subject whose posterior probability is p. The first term is the
 * standard deviation of the status, as in Neyman's allocation. The others guard against a model that is sure
 * and wrong, most of all about cases.
 */
const worth = (p: number): number => Math.sqrt(p * (1 - p)) + 0.1 * p + 0.002

/**
 * The share of the budget that is spread without regard to the model. Where a test's mistakes follow the scores,
 * the missed cases lie among the subjects of least worth, and a sample that meets none of them is both off and
 * sure of itself. With this share, nobody has under a third of the chance that a random sample would give.
 */
const EVEN_SHARE = 1 / 3

/** Each subject's claim on the budget, up to a common factor. */
const claimsOf = ({ posterior, weight }: Candidates): Float64Array => {
  const worths = posterior.map(worth)
  const typical = weight ? dot(worths, weight) / sum(weight) : mean(worths)
  return worths.map((own, j) => ((1 - EVEN_SHARE) * own + EVEN_SHARE * typical) * (weight?.[j] ?? 1))
}

export interface Candidates {
  /** Each subject's probability of the condition, without its own verified status. */
  readonly posterior: Float64Array
  /** Sampling weights. A subject who stands for more people is worth more. */
  readonly weight?: Float64Array | undefined
  /** An earlier round: who was verified, and the chance that each subject had. */
  readonly earlier?: { readonly verified: Uint8Array; readonly probability: Float64Array } | undefined
}

export interface Design {
  /** Each subject's chance of being verified, in this round or an earlier one. */
  readonly probability: Float64Array
  /** 1 for the subjects to verify now. */
  readonly selected: Uint8Array
}

/**
 * The pivotal method (Deville and Tillé 1998). Each subject is chosen with exactly its chance, and the count
 * is the sum of the chances. Neighbours in `sequence` compete, which spreads the sample evenly along it.
 */
const pivotal = (chances: Float64Array, sequence: Int32Array, rng: Rng): Uint8Array => {
  const selected = new Uint8Array(chances.length)
  let [holder, held] = [-1, 0]
  for (const j of sequence) {
    const chance = chances[j]!
    if (chance === 1) selected[j] = 1
    if (chance === 0 || chance === 1) continue
    const total = held + chance
    if (total < 1) {
      if (rng.uniform() * total < chance) holder = j
      held = total
      continue
    }
    const holderWins = rng.uniform() * (2 - total) < 1 - chance
    selected[holderWins ? holder : j] = 1
    if (holderWins) holder = j
    held = total - 1
  }
  // What is left is 0 or 1, but for rounding.
  if (held > 0.5) selected[holder] = 1
  return selected
}

/**
 * Chooses `budget` subjects, with chances in proportion to their claims and capped at 1. After an earlier round,
 * the new one tops each subject's chance up from q to π, by choosing the unverified with chance (π − q) / (1 − q).
 */
export const designVerification = (candidates: Candidates, budget: number, rng: Rng): Design => {
  const { posterior, earlier } = candidates
  const claims = claimsOf(candidates)
  const before = (j: number) => earlier?.probability[j] ?? 0
  const overall = (scale: number, j: number) => Math.max(before(j), Math.min(1, scale * claims[j]!))
  const now = (scale: number) =>
    claims.map((_, j) => (earlier?.verified[j] ? 0 : (overall(scale, j) - before(j)) / (1 - before(j))))
  const everyone = 2 / claims.reduce((least, value) => Math.min(least, value))
  const scale =
    sum(now(everyone)) <= budget ? everyone : solveRising((tried) => sum(now(tried)), budget, 0, everyone)
  // Ties are broken at random, so that the order of the file plays no part.
  const shuffled = rng.shuffle(new Int32Array(claims.length).map((_, j) => j))
  const sequence = order(Float64Array.from(shuffled, (j) => posterior[j]!)).map((i) => shuffled[i]!)
  return {
    probability: claims.map((_, j) => overall(scale, j)),
    selected: pivotal(now(scale), sequence, rng),
  }
}
