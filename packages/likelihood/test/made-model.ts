import { expit, stream } from "@cupel/numerics"
import { independentAssay, layoutOf } from "../src/index.ts"

const unknown = (index) => ({ index, known: 0 })
const rate = (name) => ({ name, prior: { beta: [2, 2] } })

/** Two tests of two subtypes. The first has two protocols and an uncertain specificity. */
const rates = {
  tests: [
    { detects: 1, sensitivity: [unknown(0), unknown(1)], specificity: [unknown(2), unknown(2)] },
    { detects: 2, sensitivity: [unknown(3)], specificity: [{ index: -1, known: 0.97 }] },
  ],
  parameters: ["a", "b", "c", "d"].map(rate),
}

const real = { kind: "real", terms: ["x", "y", "z"].map((name) => ({ name, prior: { normal: [0, 1] } })) }
const columns = ["x", "y", "z"]
const power = { name: "power", prior: { logNormal: [0, 1] } }
const mixture = (x, w) => w.reduce((sum, weight, m) => sum + weight * (m < 3 ? x[m] : 1 - x[m - 3]), 0)

/** Each structure, with its risk written out directly. */
export const structures = {
  logistic: [
    {
      weights: real,
      link: "logistic",
      parameters: [rate("top"), rate("bottom")],
      range: (t) => [t[0] * t[1], t[0]],
    },
    (x, t, w) => t[0] * (t[1] + (1 - t[1]) * expit(mixture(x, w))),
  ],
  simplex: [{ weights: { kind: "simplex", columns }, link: "identity" }, (x, _, w) => mixture(x, w)],
  selectable: [{ weights: { kind: "selectable", columns }, link: "identity" }, (x, _, w) => mixture(x, w)],
  "bounded link": [
    { weights: { kind: "simplex", columns }, parameters: [power], link: (u, t) => u ** t[0] },
    (x, t, w) => mixture(x, w) ** t[0],
  ],
  "real link": [
    { weights: real, parameters: [power], link: (u, t) => expit(u) ** t[0] },
    (x, t, w) => expit(mixture(x, w)) ** t[0],
  ],
  opaque: [{ parameters: [power], risk: (x, t) => x[0] ** t[0] }, (x, t) => x[0] ** t[0]],
}

export const madeModel = (structure, seed, size, weighted) => {
  const rng = stream(seed)
  const column = (draw) => Float64Array.from({ length: size }, draw)
  const model = {
    size,
    assay: independentAssay,
    assayState: rates,
    results: [column(() => rng.integer(5) - 1), column(() => rng.integer(3) - 1)],
    structure,
    design: columns.map(() => column(() => 0.02 + 0.96 * rng.uniform())),
    subtypes: ["first", "second"],
    subtypeDesign: [{ name: "group", values: column(() => rng.integer(3)) }],
    verified: Int8Array.from(column(() => (rng.uniform() < 0.7 ? -1 : rng.integer(5) - 2))),
    weight: weighted ? column(() => 2 * rng.uniform()) : undefined,
  }
  const layout = layoutOf(model)
  const position = Float64Array.from({ length: layout.size }, () => 0.1 + 0.8 * rng.uniform())
  const weights = position.subarray(layout.parameters.length)
  const total = weights.reduce((a, b) => a + b, 0)
  weights.set(weights.map((weight) => weight / total))
  return { model, layout, position }
}

/** Subject j's joint probability with each class, straight from the paper's equation 1. */
export const joint = ({ model, layout, position }, riskOf, j) => {
  const [a, b, c, d, intercept, slope] = position
  const row = model.design.map((values) => values[j])
  const risk = riskOf(row, position.slice(layout.linkAt, layout.weightsAt), [
    ...position.slice(layout.weightsAt),
  ])
  const share = expit(intercept + slope * model.subtypeDesign[0].values[j])
  const [first, second] = model.results.map((values) => values[j])
  const chance = (code, positive) => (code < 0 ? 1 : code % 2 ? positive : 1 - positive)
  return [
    (1 - risk) * chance(first, 1 - c) * chance(second, 0.03),
    risk * share * chance(first, first < 2 ? a : b) * chance(second, 0.03),
    risk * (1 - share) * chance(first, 1 - c) * chance(second, d),
  ].map((p, k) => ([-1, k, k > 0 ? -2 : -1].includes(model.verified[j]) ? p : 0))
}
