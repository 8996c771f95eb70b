import { dot, logAddExp, portable, type Rng } from "@cupel/numerics"

/** A point with its log density and gradient. `logLikelihood` is the approximate one. */
export interface Site {
  readonly z: Float64Array
  readonly gradient: Float64Array
  logDensity: number
  logLikelihood: number
}

/** A stretch of trajectory: the momenta at its ends, their sum along it, and the site drawn from it. */
interface Stretch {
  first: Float64Array
  last: Float64Array
  readonly sum: Float64Array
  readonly drawn: Site
  logWeight: number
}

export const emptySite = (size: number): Site => ({
  z: new Float64Array(size),
  gradient: new Float64Array(size),
  logDensity: Number.NaN,
  logLikelihood: Number.NaN,
})

export const copySite = (from: Site, to: Site): void => {
  to.z.set(from.z)
  to.gradient.set(from.gradient)
  to.logDensity = from.logDensity
  to.logLikelihood = from.logLikelihood
}

const MOST_DOUBLINGS = 10

/** A log weight below which a straight trajectory is tried again, in steps this many times finer. */
const HOPELESS = -15
const FINER = 4

/** Whether neither of two end momenta points against `a + b`. */
const onward = (start: Float64Array, end: Float64Array, a: Float64Array, b: Float64Array): boolean => {
  let atStart = 0
  let atEnd = 0
  for (let i = 0; i < a.length; i++) {
    atStart += start[i]! * (a[i]! + b[i]!)
    atEnd += end[i]! * (a[i]! + b[i]!)
  }
  return atStart > 0 && atEnd > 0
}

/**
 * The No-U-Turn transition with a unit metric, drawing from the trajectory in proportion to density.
 *
 * @see Hoffman and Gelman (2014); Betancourt (2017), appendix A.
 */
export class Trajectory {
  /** Of the last transition. */
  steps = 0
  acceptance = 0
  diverged = false
  /** Called after each step that has kept its energy, and so is nearly a draw. */
  onSoundStep: (() => void) | undefined

  /** Sets a site's density and gradient from its z. */
  private readonly visit: (site: Site) => void
  private readonly tips: ReadonlyArray<{ readonly site: Site; readonly momentum: Float64Array }>
  private readonly stretches: ReadonlyArray<Stretch>
  private startEnergy = 0

  constructor(size: number, visit: (site: Site) => void) {
    const vector = () => new Float64Array(size)
    this.visit = visit
    this.tips = [0, 1].map(() => ({ site: emptySite(size), momentum: vector() }))
    this.stretches = Array.from({ length: MOST_DOUBLINGS + 2 }, () => ({
      first: vector(),
      last: vector(),
      sum: vector(),
      drawn: emptySite(size),
      logWeight: Number.NaN,
    }))
  }

  /** The next site. It is overwritten by the next call. */
  next(start: Site, stepSize: number, rng: Rng): Site {
    const whole = this.stretches[MOST_DOUBLINGS]!
    const added = this.stretches[MOST_DOUBLINGS + 1]!
    this.launch(start, rng)
    this.begin(whole, start, this.tips[0]!.momentum, 0)
    for (let depth = 0, facing = 0; depth < MOST_DOUBLINGS; depth++) {
      const tip = rng.bits() & 1
      if (tip !== facing) [whole.first, whole.last, facing] = [whole.last, whole.first, tip]
      if (!this.grow(added, depth, tip, tip === 0 ? stepSize : -stepSize, rng)) break
      // Favouring the new half moves the chain further, and is still reversible.
      if (!this.join(whole, added, whole.logWeight, rng)) break
    }
    this.acceptance /= this.steps
    return whole.drawn
  }

  /**
   * The end of a trajectory of `steps` steps, or `start` if Metropolis's test refuses it. Every step carries the
   * chain further, where No-U-Turn spends about half of them on finding where to stop.
   */
  straight(start: Site, stepSize: number, steps: number, rng: Rng): Site {
    this.launch(start, rng)
    const logWeight = this.travel(0, stepSize, steps)
    if (!(logWeight > HOPELESS)) return this.retry(start, stepSize, steps, rng)
    return -rng.exponential() < logWeight ? this.tips[0]!.site : start
  }

  /**
   * After a hopeless trajectory, takes the same path in smaller steps, which gets through a narrow corner that the
   * warm-up never saw. To stay reversible, the way back in the usual steps must be hopeless too.
   *
   * @see Modi, Barnett and Carpenter (2024), Bayesian Analysis 19(3), 815-842.
   */
  private retry(start: Site, stepSize: number, steps: number, rng: Rng): Site {
    const [ghost, end] = [this.tips[0]!, this.tips[1]!]
    const logWeight = this.travel(1, stepSize / FINER, steps * FINER)
    // A path that the finer steps can follow does not count as a divergence.
    const { diverged } = this
    let taken = -rng.exponential() < logWeight
    if (taken) {
      copySite(end.site, ghost.site)
      ghost.momentum.set(end.momentum)
      this.startEnergy -= logWeight
      taken = !(this.travel(0, -stepSize, steps) > HOPELESS)
    }
    this.diverged = diverged
    return taken ? end.site : start
  }

  /** Moves a tip by some steps, or until it diverges, and returns its log weight. */
  private travel(tip: number, stepSize: number, steps: number): number {
    let logWeight = this.leapfrog(tip, stepSize)
    for (let left = steps - 1; left > 0 && !this.diverged; left--) logWeight = this.leapfrog(tip, stepSize)
    return logWeight
  }

  /** Puts both tips at `start`, with one fresh momentum. */
  private launch(start: Site, rng: Rng): void {
    const { momentum } = this.tips[0]!
    for (let i = 0; i < momentum.length; i++) momentum[i] = rng.normal()
    this.tips[1]!.momentum.set(momentum)
    for (const { site } of this.tips) copySite(start, site)
    this.startEnergy = dot(momentum, momentum) / 2 - start.logDensity
    this.steps = 0
    this.acceptance = 0
    this.diverged = false
  }

  private begin(stretch: Stretch, site: Site, momentum: Float64Array, logWeight: number): void {
    stretch.first.set(momentum)
    stretch.last.set(momentum)
    stretch.sum.set(momentum)
    copySite(site, stretch.drawn)
    stretch.logWeight = logWeight
  }

  /** Fills `stretch` with 2^depth leapfrog steps. False if it diverged or turned back on itself. */
  private grow(stretch: Stretch, depth: number, tip: number, step: number, rng: Rng): boolean {
    if (depth === 0) return this.sprout(stretch, tip, step)
    const second = this.stretches[depth]!
    return (
      this.grow(stretch, depth - 1, tip, step, rng) &&
      this.grow(second, depth - 1, tip, step, rng) &&
      this.join(stretch, second, logAddExp(stretch.logWeight, second.logWeight), rng)
    )
  }

  /** Moves a tip by one step, and returns how far its energy is below that at the start. */
  private leapfrog(tip: number, step: number): number {
    const { site, momentum } = this.tips[tip]!
    const { z, gradient } = site
    for (let i = 0; i < z.length; i++) {
      momentum[i]! += (step / 2) * gradient[i]!
      z[i]! += step * momentum[i]!
    }
    this.visit(site)
    for (let i = 0; i < z.length; i++) momentum[i]! += (step / 2) * gradient[i]!
    const logWeight = this.startEnergy + site.logDensity - dot(momentum, momentum) / 2
    this.steps++
    this.diverged = !(logWeight > -1000)
    return logWeight
  }

  /** Makes `stretch` the one site that a further step reaches. */
  private sprout(stretch: Stretch, tip: number, step: number): boolean {
    const { site, momentum } = this.tips[tip]!
    const logWeight = this.leapfrog(tip, step)
    if (this.diverged) return false
    if (Math.abs(logWeight) < 1.5) this.onSoundStep?.()
    this.acceptance += Math.min(1, portable.exp(logWeight))
    this.begin(stretch, site, momentum, logWeight)
    return true
  }

  /** Extends `stretch` by `next`, whose site is taken with odds of its weight to `logRival`. */
  private join(stretch: Stretch, next: Stretch, logRival: number, rng: Rng): boolean {
    if (rng.uniform() < portable.exp(next.logWeight - logRival)) copySite(next.drawn, stretch.drawn)
    stretch.logWeight = logAddExp(stretch.logWeight, next.logWeight)
    // The two checks across the seam catch turns that each half and the whole would miss.
    const straight =
      onward(stretch.first, next.last, stretch.sum, next.sum) &&
      onward(stretch.first, next.first, stretch.sum, next.first) &&
      onward(stretch.last, next.last, stretch.last, next.sum)
    for (let i = 0; i < next.sum.length; i++) stretch.sum[i]! += next.sum[i]!
    stretch.last.set(next.last)
    return straight
  }
}
