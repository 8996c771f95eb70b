import type { Variant } from "./variants.ts"

/** The weights of a polygenic score. */
export interface ScoringFile {
  readonly build?: string | undefined
  /** `allele` is the effect allele. `other` is "." where the file gives none. */
  readonly variants: ReadonlyArray<Variant>
  /** For each variant, what 0, 1 and 2 copies of the effect allele add to the score. */
  readonly weights: Float64Array
  /** The rows that cannot be scored from genotypes, such as haplotypes, by reason. */
  readonly skipped: ReadonlyArray<{ readonly reason: string; readonly rows: number }>
}
