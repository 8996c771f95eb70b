/** Every kept draw. `values[p]` holds parameter `p`, chain after chain. */
export interface Draws {
  readonly parameters: ReadonlyArray<string>
  readonly chains: number
  /** Draws per chain. */
  readonly length: number
  readonly values: ReadonlyArray<Float64Array>
}

export interface ParameterRow {
  readonly parameter: string
  readonly mean: number
  readonly sd: number
  readonly lower: number
  readonly upper: number
  readonly essBulk: number
  readonly essTail: number
  readonly rhat: number
  /** The Monte Carlo standard error of the mean. */
  readonly mcse: number
  /** Why a diagnostic is undefined. */
  readonly note?: string | undefined
}

/** An error rate's stated prior, to set beside its posterior. */
export interface RatePrior {
  readonly parameter: string
  readonly beta: readonly [number, number]
  readonly mean: number
  readonly lower: number
  readonly upper: number
}

/** How often a term of the linear pool is in, and its weight when it is. */
export interface TermRow {
  readonly term: string
  readonly included: number
  readonly meanGivenIncluded: number
  readonly sdGivenIncluded: number
}

/** What the sampler found. */
export interface Fit {
  readonly sampler: string
  readonly draws: Draws
  readonly parameters: ReadonlyArray<ParameterRow>
  readonly priors: ReadonlyArray<RatePrior>
  /** Empty unless the combiner selects its terms. */
  readonly terms: ReadonlyArray<TermRow>
  /** The sampler's own figures, averaged over all kept draws. */
  readonly statistics: Readonly<Record<string, number>>
}

/** The flexible pool shrinks the weights of a kind together when it has more than this many. */
export const FEW_WEIGHTS = 12
