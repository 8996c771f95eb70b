import { portable, type Rng, softplus } from "@cupel/numerics"
import type { Space } from "../space.ts"
import { type Charted, fold } from "./chart.ts"
import type { Site } from "./trajectory.ts"

/**
 * A beta prior with a shape below 1 has a spike at one end, which is a long thin tail on the logit scale.
 * Trajectories wander slowly in such a tail. This Metropolis move redraws one such parameter from its prior,
 * and so enters or leaves the tail at a stroke. It updates `site` in place.
 */
export const makeLeap = (space: Space, charted: Charted): ((site: Site, rng: Rng) => void) => {
  const spiked = space.coordinates.filter(({ kind, a, b }) => kind === "beta" && Math.min(a, b) < 1)
  const gradient = new Float64Array(space.size)
  return (site, rng) => {
    if (spiked.length === 0) return
    const { index, a, b } = spiked[rng.integer(spiked.length)]!
    const logProposal = (y: number) => -a * softplus(-y) - b * softplus(y)
    const before = site.logDensity - charted.unfold(site.z) - logProposal(charted.point[index]!)
    const point = charted.point.slice()
    point[index] = portable.log(rng.gamma(a) / rng.gamma(b))
    if (!(-rng.exponential() < space.logDensity(point, gradient) - logProposal(point[index]) - before)) return
    site.z.set(fold(charted.chart, point))
    charted.visit(site)
  }
}
