// Small, sound extensions of each kind. Tests break them in one place at a time.
const expit = (x) => 1 / (1 + Math.exp(-x))

export const structure = {
  weights: { kind: "real", terms: ["a", "b"].map((name) => ({ name, prior: { normal: [0, 1] } })) },
  link: expit,
}

export const combiner = {
  name: "mine",
  prepare: () => ({}),
  design: (_, { size, scores }) => [new Float64Array(size).fill(1), scores[0].values.map((x) => x || 0)],
  structure: () => structure,
}

const assay = {
  name: "mine",
  prepare: ({ tests }) => tests.map(({ result }) => result),
  decode: (results, table) => {
    const calls = results.map((result) => table.binary(result))
    return { calls, columns: calls.map((column) => Float64Array.from(column)) }
  },
  parameters: () => [{ name: "accuracy", prior: { beta: [40, 10] } }],
  probabilities: (_, [accuracy], pattern, out) => {
    for (const k of [0, 1])
      out[k] = pattern.reduce((p, call) => p * (call < 0 ? 1 : call === k ? accuracy : 1 - accuracy), 1)
  },
}

export const measure = {
  name: "mine",
  better: "lower",
  range: [0, 1],
  compute: (scores, statuses, weights) =>
    scores.reduce(
      (sum, score, j) => sum + weights[j] * (statuses[j] * (1 - score) + (1 - statuses[j]) * score),
      0,
    ),
}

const scoreModel = { name: "mine", score: ({ table }) => ({ values: table.numbers("x") }) }

const logPrior = ({ prior }, x) => {
  if (prior.beta) return (prior.beta[0] - 1) * Math.log(x) + (prior.beta[1] - 1) * Math.log(1 - x)
  if (prior.normal) return -0.5 * ((x - prior.normal[0]) / prior.normal[1]) ** 2
  if (prior.logNormal) return logPrior({ prior: { normal: prior.logNormal } }, Math.log(x)) - Math.log(x)
  const [degrees, location, scale] = prior.studentT
  return (-(degrees + 1) / 2) * Math.log1p(((x - location) / scale) ** 2 / degrees)
}

/** Random-walk Metropolis, one coordinate at a time. */
export const walk = (target, logLikelihood = (position) => target.logLikelihood(position)) => {
  const density = (x) =>
    target.parameters.reduce((sum, parameter, i) => sum + logPrior(parameter, x[i]), 0) + logLikelihood(x)
  const step = (state, rng) => {
    let position = state
    for (let i = 0; i < position.length; i++) {
      const next = position.with(i, position[i] + rng.normal() * (target.parameters[i].prior.beta ? 0.2 : 1))
      if (-rng.exponential() < density(next) - density(position)) position = next
    }
    return { state: position, position, statistics: {} }
  }
  return {
    init: () => new Float64Array(target.size).fill(0.7),
    adapt: (state, rng) => Array.from({ length: 50 }).reduce((at) => step(at, rng).state, state),
    step,
  }
}

const sampler = {
  name: "mine",
  supports: ({ simplex, parameters }) =>
    !simplex && parameters.every(({ above, within }) => !above?.length && !within),
  bind: (target) => walk(target),
}

/** One sound extension for each point. */
export const sound = {
  combiners: combiner,
  assays: assay,
  samplers: sampler,
  measures: measure,
  scoreModels: scoreModel,
}
