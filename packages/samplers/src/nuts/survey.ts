import { dot, mean, sum, variance } from "@cupel/numerics"
import {
  average,
  balance,
  covariance,
  eigenvectors,
  factorise,
  multiply,
  times,
  transpose,
} from "../matrices.ts"
import type { Space } from "../space.ts"
import { axesOf, type Chart, linearChart, straighten, whiten } from "./chart.ts"
import { fitShears, shear, shearSlopes } from "./shear.ts"
import { draftRib, fitSpine, misfitOf, type Series, type SpineDraws, spineDraws } from "./spine.ts"
import { fitWarp, NO_WARP, steepness, warpedSlope } from "./warp.ts"

/** A warm-up draw, with the gradient of the log density there. */
export interface Sighting {
  readonly point: Float64Array
  readonly gradient: Float64Array
}

/** A logit with a smaller standard deviation than this is too narrow to be much skewed. */
const LOOSE = 0.6
/** The same when the prior has a spike, whose tail a warm-up may not have seen. */
const SPIKED = 0.2

const MOST_SIGHTINGS = 700

const seriesOf = (sightings: ReadonlyArray<Sighting>): Array<Series> =>
  Array.from(sightings[0]!.point, (_, i) => {
    const series = { values: new Float64Array(sightings.length), slopes: new Float64Array(sightings.length) }
    for (let s = 0; s < sightings.length; s++) {
      series.values[s] = sightings[s]!.point[i]!
      series.slopes[s] = sightings[s]!.gradient[i]!
    }
    return series
  })

const fitWarps = (space: Space, sightings: ReadonlyArray<Sighting>): Chart["warps"] =>
  seriesOf(sightings).flatMap(({ values, slopes }, index) => {
    const { kind, a, b } = space.coordinates[index] ?? { kind: "beta", a: 1, b: 1 }
    const skewed =
      kind === "beta" && variance(values) > (Math.min(a, b) < 1 ? SPIKED * SPIKED : LOOSE * LOOSE)
    return skewed ? { index, shape: fitWarp(values, slopes) } : []
  })

const withAxes = (chart: Chart, axes: Float64Array): Chart => ({
  ...chart,
  ...axesOf(axes, chart.centre.length),
})

/** The sightings in a chart's coordinates x. */
const whitenAll = (chart: Chart, sightings: ReadonlyArray<Sighting>): Array<Sighting> =>
  sightings.map(({ point, gradient }) => {
    const v = straighten(chart.warps, point)
    const slopes = gradient.slice()
    for (const { index, shape } of chart.warps)
      slopes[index] = warpedSlope(shape, v[index]!, gradient[index]!)
    return { point: whiten(chart, v), gradient: times(chart.axesTransposed, slopes) }
  })

/**
 * Warps, and a linear map that balances the covariance of the draws against that of their gradients. For a
 * normal posterior that is exact from very few draws. The previous chart's map is the first guess.
 */
const fitLinear = (space: Space, previous: Chart, sightings: ReadonlyArray<Sighting>): Chart => {
  const { size } = space
  const warps = fitWarps(space, sightings)
  const unit = (list: Chart["warps"], i: number) =>
    steepness(list.find(({ index }) => index === i)?.shape ?? NO_WARP, 0)
  const ratios = previous.centre.map((_, i) => unit(previous.warps, i) / unit(warps, i))
  const factor = previous.axes.map((value, at) => value * ratios[Math.floor(at / size)]!)
  const centre = average(sightings.map(({ point }) => straighten(warps, point)))
  const guess = { ...linearChart({ centre, factor }), warps }
  const seen = whitenAll(guess, sightings)
  const pseudo = 2 + size / 8
  const [points, gradients] = [seen.map(({ point }) => point), seen.map(({ gradient }) => gradient)]
  return withAxes(
    guess,
    multiply(
      factor,
      factorise(balance(covariance(points, pseudo), covariance(gradients, pseudo), size), size),
      size,
    ),
  )
}

/** Axes as rows: first `direction`, then those along which the posterior widens or narrows most with it. */
const flaringAxes = (
  series: ReadonlyArray<Series>,
  direction: Float64Array,
  spine: SpineDraws,
): Float64Array => {
  const size = direction.length
  const residuals = series.map((one) => draftRib(spine, one).residuals)
  const swollen = (values: Float64Array) =>
    values.map((value, s) => (value * spine.swells[s]!) / values.length)
  const flaring = new Float64Array(size * size)
  for (let i = 0; i < size; i++) {
    const [values, slopes] = [swollen(residuals[i]!), swollen(series[i]!.slopes)]
    for (let j = 0; j <= i; j++) {
      flaring[i * size + j] = dot(values, residuals[j]!) - dot(slopes, series[j]!.slopes)
      flaring[j * size + i] = flaring[i * size + j]!
    }
  }
  // A huge eigenvalue puts the direction first, and leaves the other axes square to it.
  return eigenvectors(
    flaring.map((value, at) => value + 1e6 * direction[at % size]! * direction[Math.floor(at / size)]!),
    size,
  )
}

const withSpine = (chart: Chart, seen: ReadonlyArray<Sighting>, direction: Float64Array) => {
  const size = direction.length
  const along = Float64Array.from(seen, ({ point }) => dot(point, direction))
  const sd = Math.sqrt(variance(along))
  const rows = flaringAxes(seriesOf(seen), direction, spineDraws(along.map((t) => t / sd)))
  const turned = seriesOf(
    seen.map(({ point, gradient }) => ({ point: times(rows, point), gradient: times(rows, gradient) })),
  )
  turned[0] = {
    values: turned[0]!.values.map((t) => t / sd),
    slopes: turned[0]!.slopes.map((slope) => slope * sd),
  }
  const { spine, misfit } = fitSpine(turned)
  const axes = multiply(chart.axes, transpose(rows, size), size).map((value, at) =>
    at % size === 0 ? value * sd : value,
  )
  return { chart: { ...withAxes(chart, axes), spine }, gain: sum(turned.map(misfitOf)) - misfit }
}

/** The projection onto those directions of x that do not change when only the `held` coordinates do. */
const blindTo = (
  { axesInverse, centre }: Chart,
  held: ReadonlyArray<number>,
): ((x: Float64Array) => Float64Array) => {
  const basis: Array<Float64Array> = []
  const project = (x: Float64Array): Float64Array => {
    const rest = x.slice()
    for (const unit of basis) {
      const along = dot(rest, unit)
      for (let i = 0; i < rest.length; i++) rest[i]! -= along * unit[i]!
    }
    return rest
  }
  for (const index of held) {
    const column = project(centre.map((_, i) => axesInverse[i * centre.length + index]!))
    const length = Math.sqrt(dot(column, column))
    basis.push(column.map((value) => value / length))
  }
  return project
}

/** A chart with no spine, the sightings in its coordinates, and how far they are from standard normal. */
const draftChart = (
  space: Space,
  previous: Chart,
  sightings: ReadonlyArray<Sighting>,
  shears: Chart["shears"],
) => {
  const unsheared = sightings.map(({ point, gradient }) => ({
    point: shear(shears, point.slice(), -1),
    gradient: shearSlopes(shears, point, gradient.slice()),
  }))
  const chart = fitLinear(space, previous, unsheared)
  const seen = whitenAll(chart, unsheared)
  // In a standard normal, point + gradient is 0.
  const surprises = seen.map(({ point, gradient }) => point.map((x, i) => x + gradient[i]!))
  return {
    chart: { ...chart, shears },
    seen,
    surprises,
    misfit: mean(surprises.map((surprise) => dot(surprise, surprise))),
  }
}

/** Fits a chart to warm-up draws. It is `awkward` when the posterior is far from normal under any linear map. */
export const survey = (
  space: Space,
  previous: Chart,
  all: ReadonlyArray<Sighting>,
): { chart: Chart; awkward: boolean } => {
  const { size } = space
  const sightings = all.filter((_, s) => (s * MOST_SIGHTINGS) % all.length < MOST_SIGHTINGS)
  const plain = draftChart(space, previous, sightings, [])
  if (plain.misfit < size / 3) return { chart: plain.chart, awkward: false }
  const warped = plain.chart.warps.map(({ index }) => index)
  const leads = warped.filter((index) => index < space.coordinates.length)
  const sheared = draftChart(space, plain.chart, sightings, fitShears(seriesOf(sightings), leads))
  const { chart: linear, seen, surprises } = sheared.misfit < plain.misfit / 2 ? sheared : plain
  // The spine is where the surprises are largest. It ignores the warped coordinates, because the others stop
  // following one of those once it is far out in its tail.
  const spread = covariance(surprises.map(blindTo(linear, warped)), 0)
  const { chart, gain } = withSpine(linear, seen, eigenvectors(spread, size).slice(0, size))
  return { chart: gain > size / 10 ? chart : linear, awkward: true }
}
