import { mean, order, quantileSorted, variance } from "@cupel/numerics"
import { effectiveSize, scaleReduction, spreadOf } from "./mixing.ts"
import { fold, normalScores, type Ranked } from "./normal-scores.ts"

/** One parameter's draws, a chain each. The chains have equal lengths. */
export type Chains = ReadonlyArray<ArrayLike<number>>

/** What is known of one parameter. NaN stands for undefined, and `note` then says why. */
export interface Summary {
  readonly mean: number
  readonly sd: number
  /** The 2.5% quantile. */
  readonly lower: number
  /** The 97.5% quantile. */
  readonly upper: number
  readonly essBulk: number
  readonly essTail: number
  readonly rhat: number
  /** The Monte Carlo standard error of the mean. */
  readonly mcse: number
  readonly note?: string
}

/** Each half of a chain needs three draws to have an autocorrelation. */
const FEWEST_DRAWS = 6

const UNDIAGNOSED = { essBulk: Number.NaN, essTail: Number.NaN, rhat: Number.NaN, mcse: Number.NaN }

const join = (chains: Chains, length: number): Float64Array => {
  if (chains.some((chain) => chain.length !== length)) throw new RangeError("The chains differ in length.")
  const draws = new Float64Array(chains.length * length)
  for (const [c, chain] of chains.entries()) draws.set(chain, c * length)
  return draws
}

/** Without the middle draw of each chain, so that chains of odd length split evenly. */
const withoutMiddles = (draws: Float64Array, length: number): Float64Array =>
  draws.filter((_, i) => i % length !== length >> 1)

const rank = (draws: Float64Array): Ranked => {
  const places = order(draws)
  const sorted = new Float64Array(draws.length)
  for (let i = 0; i < draws.length; i++) sorted[i] = draws[places[i]!]!
  return { sorted, places }
}

const atOrBelow = (draws: Float64Array, limit: number): Float64Array => {
  const marks = new Float64Array(draws.length)
  for (let i = 0; i < draws.length; i++) marks[i] = +(draws[i]! <= limit)
  return marks
}

const diagnose = (draws: Float64Array, length: number, all: Ranked) => {
  const half = length >> 1
  const split = length % 2 === 0 ? draws : withoutMiddles(draws, length)
  const ranked = split === draws ? all : rank(split)
  const bulk = spreadOf(normalScores(ranked), half)
  const folded = spreadOf(normalScores(fold(ranked, quantileSorted(all.sorted, 0.5))), half)
  const essAt = (p: number) => effectiveSize(spreadOf(atOrBelow(split, quantileSorted(all.sorted, p)), half))
  return {
    essBulk: effectiveSize(bulk),
    essTail: Math.min(essAt(0.05), essAt(0.95)),
    // Two values in equal numbers are all one distance from their median, which leaves nothing to fold.
    rhat: Math.max(scaleReduction(bulk), scaleReduction(folded) || 0),
    essMean: effectiveSize(spreadOf(split.slice(), half)),
  }
}

/** Names the chains that never move. One is stuck if another never takes its value, unlike a rare indicator. */
const constantChains = (draws: Float64Array, length: number) => {
  const chains = Array.from({ length: draws.length / length }, (_, c) =>
    draws.subarray(c * length, (c + 1) * length),
  )
  const constant = chains.filter((chain) => chain.every((x) => x === chain[0]))
  if (constant.length === 0) return undefined
  const numbers = constant.map((chain) => chains.indexOf(chain) + 1).join(", ")
  return {
    subject: constant.length === 1 ? `Chain ${numbers} is` : `Chains ${numbers} are`,
    stuck: constant.some((chain) => chains.some((other) => !other.includes(chain[0]!))),
  }
}

const countNonFinite = (draws: Float64Array): number => {
  let count = 0
  for (let i = 0; i < draws.length; i++) if (!Number.isFinite(draws[i])) count++
  return count
}

/**
 * Summarises one parameter, with the rank-normalised split R-hat and the bulk and tail effective sample
 * sizes. The draws are sorted once for all of them.
 *
 * @see Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), Bayesian Analysis 16(2), 667-718.
 */
export const summarise = (chains: Chains): Summary => {
  const length = chains[0]?.length ?? 0
  const draws = join(chains, length)
  const bad = countNonFinite(draws)
  if (bad > 0 || length === 0) {
    const note = bad > 0 ? `${bad} of ${draws.length} draws are missing or infinite.` : "There are no draws."
    return { mean: Number.NaN, sd: Number.NaN, lower: Number.NaN, upper: Number.NaN, ...UNDIAGNOSED, note }
  }
  const all = rank(draws)
  const [lower, upper] = [quantileSorted(all.sorted, 0.025), quantileSorted(all.sorted, 0.975)]
  if (draws.length > 1 && all.sorted[0] === all.sorted.at(-1)) {
    return { mean: lower, sd: 0, lower, upper, ...UNDIAGNOSED, note: "Constant: every draw is the same." }
  }
  const moments = { mean: mean(draws), sd: Math.sqrt(variance(draws)), lower, upper }
  if (length < FEWEST_DRAWS) {
    return { ...moments, ...UNDIAGNOSED, note: `Too few draws: each chain needs at least ${FEWEST_DRAWS}.` }
  }
  const { essMean, ...mixing } = diagnose(draws, length, all)
  const summary = { ...moments, ...mixing, mcse: moments.sd / Math.sqrt(essMean) }
  const constant = constantChains(draws, length)
  if (constant?.stuck) {
    const note = `${constant.subject} stuck at a value that another chain never takes.`
    return { ...moments, ...UNDIAGNOSED, rhat: mixing.rhat, note }
  }
  const notes = [
    constant &&
      `${constant.subject} constant, as a rare indicator can be: judge it by its Monte Carlo error.`,
    Number.isNaN(mixing.essTail) && "No tail ESS: at least 5% of the draws share the largest value.",
  ].filter(Boolean)
  return notes.length > 0 ? { ...summary, note: notes.join(" ") } : summary
}

/** The larger of the split R-hats of the ranks and of the folded ranks. Near 1 when the chains agree. */
export const rhat = (chains: Chains): number => summarise(chains).rhat

/** The effective sample size of the rank-normalised draws. */
export const essBulk = (chains: Chains): number => summarise(chains).essBulk

/** The smaller of the effective sample sizes of the 5% and 95% quantiles. */
export const essTail = (chains: Chains): number => summarise(chains).essTail

/** The Monte Carlo standard error of the mean. */
export const mcse = (chains: Chains): number => summarise(chains).mcse
