/** What a fitted model says of each subject, draw by draw. */
export interface Posterior {
  /** The number of kept draws, over all chains. */
  readonly draws: number
  /** 1 + the number of subtypes, or 2. */
  readonly classes: number
  /**
   * For one draw, sets `risk[j]` to subject j's combined score, and `affected[(k − 1) × subjects + j]` to the
   * probability of class k ≥ 1 given the test results but not the subject's own verified status.
   */
  at(draw: number, risk: Float64Array, affected: Float64Array): void
}
