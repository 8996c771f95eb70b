import { concatenate, dot, sum, variance } from "@cupel/numerics"
import {
  average,
  balance,
  blend,
  centred,
  congruent,
  eigenvectors,
  factorise,
  identity,
  invert,
  multiply,
  scatter,
  transpose,
} from "../matrices.ts"
import type { Space } from "../space.ts"
import { axesOf, type Chart, linearChart } from "./chart.ts"
import { fitShears, shear, shearSlopes } from "./shear.ts"
import { alongAxes, changed, countOf, type Series, type Sightings, seriesOf } from "./sightings.ts"
import { draftRib, fitSpine, misfitOf, type SpineDraws, spineDraws } from "./spine.ts"
import { fitWarp, NO_WARP, steepness, unwarp, warpedSlope } from "./warp.ts"

/** A logit with a smaller standard deviation than this is too narrow to be much skewed. */
const LOOSE = 0.6
/** The same when the prior has a spike, whose tail a warm-up may not have seen. */
const SPIKED = 0.2

const fitWarps = (space: Space, sightings: Sightings): Chart["warps"] =>
  seriesOf(sightings).flatMap((series, index) => {
    const { kind, a, b } = space.coordinates[index] ?? { kind: "beta", a: 1, b: 1 }
    const skewed =
      kind === "beta" && variance(series.values) > (Math.min(a, b) < 1 ? SPIKED * SPIKED : LOOSE * LOOSE)
    return skewed ? { index, shape: fitWarp(series) } : []
  })

/**
 * Warps, and a linear map that balances the covariance of the draws against that of their gradients. For a
 * normal posterior that is exact from very few draws. The previous chart's map is the first guess. Gives the
 * sightings in the new chart's coordinates x too.
 */
const fitLinear = (space: Space, previous: Chart, sightings: Sightings) => {
  const { size } = space
  const warps = fitWarps(space, sightings)
  const straight = changed(sightings, (point, gradient) => {
    for (const { index, shape } of warps) {
      point[index] = unwarp(shape, point[index]!)
      gradient[index] = warpedSlope(shape, point[index], gradient[index]!)
    }
  })
  const unit = (list: Chart["warps"], i: number) =>
    steepness(list.find(({ index }) => index === i)?.shape ?? NO_WARP, 0)
  const ratios = identity(size)
  for (let i = 0; i < size; i++) ratios[i * (size + 1)] = unit(previous.warps, i) / unit(warps, i)
  const guess = axesOf(multiply(ratios, previous.axes, size), size)
  // As if a few more sightings had borne the guess out.
  const pseudo = 2 + size / 8
  const total = countOf(sightings) + pseudo
  const covariance = (rows: Float64Array, map: Float64Array) =>
    blend(1 / total, congruent(map, scatter(rows, size), size), pseudo / total, identity(size))
  const correction = balance(
    covariance(straight.points, guess.axesInverse),
    covariance(straight.gradients, guess.axesTransposed),
    size,
  )
  const centre = average(straight.points, size)
  const factor = multiply(guess.axes, factorise(correction, size), size)
  const chart = { ...linearChart({ centre, factor }), warps }
  const seen = alongAxes({ ...straight, points: centred(straight.points, centre) }, factor, chart.axesInverse)
  return { chart, seen }
}

/** Axes as rows: first `direction`, then those along which the posterior widens or narrows most with it. */
const flaringAxes = (seen: Sightings, direction: Float64Array, spine: SpineDraws): Float64Array => {
  const { size } = seen
  const count = countOf(seen)
  const swollen = (rows: Float64Array) => {
    const weighed = rows.slice()
    for (let at = 0; at < rows.length; at++) weighed[at]! *= spine.swells[at % count]!
    return multiply(weighed, transpose(rows, count), count)
  }
  const residuals = concatenate(seriesOf(seen).map((series) => draftRib(spine, series).residuals))
  const flaring = blend(1 / count, swollen(residuals), -1 / count, swollen(transpose(seen.gradients, size)))
  // A huge eigenvalue puts the direction first, and leaves the other axes square to it.
  return eigenvectors(blend(1, flaring, 1e6, multiply(direction, direction, 1)), size)
}

const scaled = ({ values, slopes }: Series, sd: number): Series => ({
  values: values.map((t) => t / sd),
  slopes: slopes.map((slope) => slope * sd),
})

const withSpine = (chart: Chart, seen: Sightings, direction: Float64Array) => {
  const { size } = seen
  const along = multiply(seen.points, direction, size)
  const sd = Math.sqrt(variance(along))
  const rows = flaringAxes(seen, direction, spineDraws(along.map((t) => t / sd)))
  const turn = transpose(rows, size)
  const turned = seriesOf(alongAxes(seen, turn, rows))
  turned[0] = scaled(turned[0]!, sd)
  const { spine, misfit } = fitSpine(turned)
  const axes = multiply(chart.axes, turn, size)
  for (let i = 0; i < size; i++) axes[i * size]! *= sd
  return { chart: { ...chart, ...axesOf(axes, size), spine }, gain: sum(turned.map(misfitOf)) - misfit }
}

/** The projection onto those directions of x that do not change when only the `held` coordinates do. */
const blindTo = ({ axesInverse, centre }: Chart, held: ReadonlyArray<number>): Float64Array => {
  const size = centre.length
  if (held.length === 0) return identity(size)
  const moves = concatenate(held.map((index) => centre.map((_, i) => axesInverse[i * size + index]!)))
  const columns = transpose(moves, size)
  const fit = multiply(invert(multiply(moves, columns, size), held.length), moves, held.length)
  return blend(1, identity(size), -1, multiply(columns, fit, held.length))
}

/** A chart with no spine, the sightings in its coordinates, and how far they are from standard normal. */
const draftChart = (space: Space, previous: Chart, sightings: Sightings, shears: Chart["shears"]) => {
  const unsheared =
    shears.length === 0
      ? sightings
      : changed(sightings, (point, gradient) => {
          shearSlopes(shears, point, gradient)
          shear(shears, point, -1)
        })
  const { chart, seen } = fitLinear(space, previous, unsheared)
  // In a standard normal, point + gradient is 0.
  const surprises = blend(1, seen.points, 1, seen.gradients)
  return { chart: { ...chart, shears }, seen, surprises, misfit: dot(surprises, surprises) / countOf(seen) }
}

/** Fits a chart to warm-up draws. It is `awkward` when the posterior is far from normal under any linear map. */
export const survey = (
  space: Space,
  previous: Chart,
  sightings: Sightings,
): { chart: Chart; awkward: boolean } => {
  const { size } = space
  const plain = draftChart(space, previous, sightings, [])
  if (plain.misfit < size / 3) return { chart: plain.chart, awkward: false }
  const warped = plain.chart.warps.map(({ index }) => index)
  const leads = warped.filter((index) => index < space.coordinates.length)
  const sheared = draftChart(space, plain.chart, sightings, fitShears(sightings, leads))
  const { chart: linear, seen, surprises } = sheared.misfit < plain.misfit / 2 ? sheared : plain
  // The spine is where the surprises are largest. It ignores the warped coordinates, because the others stop
  // following one of those once it is far out in its tail.
  const spread = congruent(blindTo(linear, warped), scatter(surprises, size), size)
  const { chart, gain } = withSpine(linear, seen, eigenvectors(spread, size).slice(0, size))
  return { chart: gain > size / 10 ? chart : linear, awkward: true }
}
