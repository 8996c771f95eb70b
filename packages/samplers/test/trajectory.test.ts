import { summarise } from "@cupel/diagnostics"
import { stream } from "@cupel/numerics"
import { expect, it } from "vitest"
import { copySite, emptySite, Trajectory } from "../src/nuts/trajectory.ts"

it("keeps the right share in a corner where straight trajectories must be tried again", () => {
  // Two half normals. Steps of 0.5 are unstable in the one below 0.
  const narrow = 0.15
  const visit = (site) => {
    const precision = site.z[0] < 0 ? 1 / narrow ** 2 : 1
    site.logDensity = (-precision * site.z[0] ** 2) / 2
    site.gradient[0] = -precision * site.z[0]
  }
  const [rng, trajectory, site] = [stream("corner"), new Trajectory(1, visit), emptySite(1)]
  visit(site)
  const inside = Float64Array.from({ length: 60_000 }, () => {
    copySite(trajectory.straight(site, 0.5, 1 + rng.integer(6), rng), site)
    return +(site.z[0] < 0)
  })
  const { mean, mcse, essBulk } = summarise([inside])
  expect(essBulk).toBeGreaterThan(5000)
  expect(Math.abs(mean - narrow / (1 + narrow))).toBeLessThan(4 * mcse)
})
