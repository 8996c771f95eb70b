/** Why a single-chain diagnostic cannot be computed, if it cannot. */
export const whyUnusable = (chain: Float64Array, fewest: number): string | undefined => {
  if (!chain.every(Number.isFinite)) return "Some draws are missing or infinite."
  if (chain.length < fewest) return `Too few draws: the chain needs at least ${fewest}.`
  return chain.every((x) => x === chain[0]) ? "The chain is constant." : undefined
}
