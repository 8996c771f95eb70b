// Simulation-based calibration (Talts and others 2018; Modrák and others 2025). Parameters are drawn from the
// prior and data from the model, both written out here. A sound sampler ranks the truth uniformly among its draws.
import { openSampling } from "../packages/engine/src/fit/chain.ts"
import { buildModel, specify } from "../packages/engine/src/fit/specification.ts"
import { loadCohort, loadStudy, openWorld } from "../packages/engine/src/index.ts"
import { run } from "../packages/engine/src/node/index.ts"
import { layoutOf } from "../packages/likelihood/src/index.ts"
import { chiSquaredTail, expit, stream, sum } from "../packages/numerics/src/index.ts"

const fixedTerms = { name: "linear", select: false }

export const cases = {
  "NUTS, flexible pool": { combiner: "flexible", sampler: "nuts" },
  "NUTS, linear pool": { combiner: fixedTerms, sampler: "nuts" },
  "Surrogate transitions, linear pool": { combiner: fixedTerms, sampler: "surrogate" },
  "Reversible jump, linear pool": { combiner: "linear", sampler: "surrogate" },
}

const fromPrior = (prior, rng) => {
  if (prior.beta) return rng.beta(...prior.beta)
  if (prior.normal) return prior.normal[0] + prior.normal[1] * rng.normal()
  const [degrees, location, scale] = prior.studentT
  return location + (scale * rng.normal()) / Math.sqrt((2 * rng.gamma(degrees / 2)) / degrees)
}

/** Dirichlet weights. With selection, each column is out, in or in as its complement, and some column is in. */
const fromSimplex = ({ columns, selectable }, rng) => {
  const weights = new Array(selectable ? 2 * columns : columns).fill(0)
  for (let m = 0; m < columns; m++) {
    const role = selectable ? rng.integer(3) : 0
    if (role < 2) weights[role * columns + m] = rng.exponential()
  }
  const total = sum(weights)
  return total > 0 ? weights.map((weight) => weight / total) : fromSimplex({ columns, selectable }, rng)
}

/** A position starts with the sensitivity and specificity, whose sum is above 1. */
const drawPosition = (layout, rng) => {
  const position = layout.parameters.map(({ prior }) => fromPrior(prior, rng))
  if (position[0] + position[1] <= 1) return drawPosition(layout, rng)
  return [...position, ...(layout.simplex ? fromSimplex(layout.simplex, rng) : [])]
}

const riskOf = ({ design }, { simplex, linkAt, weightsAt, size }, position, j) => {
  let mixture = 0
  for (let m = 0; m < size - weightsAt; m++)
    mixture += position[weightsAt + m] * (m < design.length ? design[m][j] : 1 - design[m - design.length][j])
  if (simplex) return mixture
  const [ceiling, floor] = [position[linkAt], position[linkAt + 1]]
  return ceiling * (floor + (1 - floor) * expit(mixture))
}

/** The kept draws. With the truth they make 50 ranks, in 10 bins. */
const DRAWS = 49
const BINS = 10

/**
 * Gives a function from a replicate's number to the rank of each parameter and of the log likelihood. `spoil`
 * changes the true sensitivity behind the model's back, to show that the check can fail.
 */
export const openCalibration = async (choice, { subjects, spacing, spoil = (rate) => rate }) => {
  const tests = [{ sensitivity: { beta: [12, 6] }, specificity: { beta: [18, 2] } }]
  const simulator = openWorld({ prevalence: 0.3, subjects, tests, ...choice })
  const loaded = await run(loadStudy(simulator.study), { threads: 1 })
  const { study, registry } = loaded
  const { cohort } = await run(loadCohort(loaded, simulator.cohort(1).table), { threads: 1 })
  const notes = { seed: 1 }
  const model = buildModel(specify(cohort, study.combiner, notes, registry), cohort, notes, registry)
  const layout = layoutOf(model)
  const positive = (position, j) => {
    const risk = riskOf(model, layout, position, j)
    return risk * position[0] + (1 - risk) * (1 - position[1])
  }
  return (replicate) => {
    const rng = stream("calibration", JSON.stringify(choice), subjects, replicate)
    const truth = drawPosition(layout, rng)
    const actual = truth.with(0, spoil(truth[0]))
    const calls = new Float64Array(subjects).map((_, j) => +(rng.uniform() < positive(actual, j)))
    const quantities = (position) => [
      ...position,
      sum(calls.map((call, j) => Math.log(call ? positive(position, j) : 1 - positive(position, j)))),
    ]
    const sampling = openSampling({ ...model, results: [calls] }, cohort, study, registry)
    const { positions } = sampling.advance(sampling.start(["chain", replicate]), DRAWS * spacing)
    const draws = Array.from({ length: DRAWS }, (_, d) => {
      const end = (d + 1) * spacing * layout.size
      return quantities(positions.subarray(end - layout.size, end))
    })
    // An excluded term's weight is exactly 0, so ties are common. They are broken at random.
    return quantities(truth).map((value, q) => {
      const ties = draws.filter((draw) => draw[q] === value).length
      return draws.filter((draw) => draw[q] < value).length + rng.integer(ties + 1)
    })
  }
}

/** For each quantity, the p-value of Pearson's test that its ranks are uniform. */
export const uniformity = (ranks) =>
  ranks[0].map((_, q) => {
    const counts = new Array(BINS).fill(0)
    for (const row of ranks) counts[Math.floor((row[q] * BINS) / (DRAWS + 1))]++
    const expected = ranks.length / BINS
    return chiSquaredTail(
      sum(counts.map((count) => (count - expected) * (count - expected))) / expected,
      BINS - 1,
    )
  })
