import {
  independentAssay,
  Likelihood,
  layoutOf,
  type Model,
  makeClassifier,
  reportingOf,
} from "@cupel/likelihood"
import { dot, expit, mean, stream, variance } from "@cupel/numerics"
import type { Training } from "@cupel/plugin"
import type { Column, Predictors } from "@cupel/schema"
import { tableFromColumns } from "@cupel/tables"
import type { Example } from "./examples.ts"
import { drawPosition } from "./prior.ts"
import { claimRecovery } from "./recovery.ts"
import { type Claims, claimClose, claimRepeatable, slopeAt, type Trial } from "./trial.ts"

const SIZE = 800
const test = { result: "result", sensitivity: 0.9, specificity: 0.97 }

/** Two scores, of which one has gaps, and a covariate. They share a risk, which stands in for a pilot's labels. */
const madeTraining = (seed: number): Training => {
  const rng = stream(seed, "subjects")
  const logOdds = Float64Array.from({ length: SIZE }, () => 1.5 * rng.normal() - 1)
  const glimpse = () => logOdds.map((x) => expit(x + 0.7 * rng.normal()))
  return {
    size: SIZE,
    seed,
    scores: [
      { name: "whole", values: glimpse() },
      { name: "partial", values: glimpse().map((x) => (rng.uniform() < 0.1 ? Number.NaN : x)) },
    ],
    covariates: [{ name: "group", values: glimpse().map((x) => Number(x > 0.3)) }],
    softLabels: logOdds.map(expit),
  }
}

const reshaped = (
  { scores, covariates }: Predictors,
  change: (values: Float64Array) => Float64Array,
): Predictors => {
  const changed = (columns: ReadonlyArray<Column>) =>
    columns.map(({ name, values }) => ({ name, values: change(values) }))
  return { size: change(scores[0]!.values).length, scores: changed(scores), covariates: changed(covariates) }
}

const risksAt = (model: Model, position: Float64Array): Float64Array => {
  const risk = new Float64Array(model.size)
  makeClassifier(model)(position, risk, risk.slice())
  return risk
}

export const combinerClaims = (trial: Trial<"combiners", Example>): Claims => {
  const { extension, options, choice, seed } = trial
  const made = madeTraining(seed)
  const training = extension.pilot === undefined ? { ...made, softLabels: undefined } : made
  const prepare = () => JSON.parse(JSON.stringify(extension.prepare(training, options)))

  const modelOf = (
    subjects: Predictors,
    results: ArrayLike<number> = new Int8Array(subjects.size),
  ): Model => {
    const table = tableFromColumns("simulated", { result: results })
    const assayState = independentAssay.prepare({ tests: [test], subtypes: [], table }, {})
    const state = prepare()
    return {
      size: subjects.size,
      assay: independentAssay,
      assayState,
      results: independentAssay.decode(assayState, table).columns,
      structure: extension.structure(state),
      design: extension.design(state, subjects),
      subtypes: [],
      subtypeDesign: [],
    }
  }
  const positions = (count: number) => {
    const layout = layoutOf(modelOf(training))
    return Array.from({ length: count }, (_, i) => drawPosition(layout, stream(seed, "position", i)))
  }
  const resultsFor = (risks: Float64Array) => {
    const rng = stream(seed, "results")
    return risks.map((risk) =>
      Number(rng.uniform() < risk * test.sensitivity + (1 - risk) * (1 - test.specificity)),
    )
  }

  return {
    // The guards do the judging here.
    "gives risks from 0 to 1, also for scores of 0, 1 or none": () => {
      const odd = reshaped(training, (values) =>
        Float64Array.of(...values.subarray(0, 200), 0, 1, Number.NaN),
      )
      const model = modelOf(odd)
      for (const position of positions(40)) risksAt(model, position)
    },

    "gives the same answer twice": () =>
      claimRepeatable("prepare, design and the risk", () => [
        prepare(),
        risksAt(modelOf(training), positions(1)[0]!),
      ]),

    "gives a subject the same risk whoever else is predicted": () => {
      const position = positions(1)[0]!
      const pick = (values: Float64Array) => values.slice(0, 7).reverse()
      const among = pick(risksAt(modelOf(training), position))
      for (const [j, apart] of risksAt(modelOf(reshaped(training, pick)), position).entries())
        claimClose(apart, among[j]!, 1e-9, "A risk among a few subjects")
    },

    "is smooth enough for its gradient to match finite differences": () => {
      for (const position of positions(3)) {
        const likelihood = new Likelihood(modelOf(training, resultsFor(risksAt(modelOf(training), position))))
        const gradient = new Float64Array(position.length)
        likelihood.approximate(position, gradient)
        const wanted = position.map((_, i) =>
          slopeAt((point) => likelihood.logLikelihood(point), position, i),
        )
        const tolerance = 0.5 + 0.1 * Math.sqrt(dot(wanted, wanted))
        const { names } = reportingOf(modelOf(training))
        for (const [i, slope] of gradient.entries())
          claimClose(slope, wanted[i]!, tolerance, `The log likelihood's slope by ${names[i]}`)
      }
    },

    "reports its weights by a linear map": () => {
      const { values, names } = reportingOf(modelOf(training))
      const [a, b] = positions(2) as [Float64Array, Float64Array]
      const [atA, atB, between] = [a, b, a.map((x, i) => (x + b[i]!) / 2)].map((position) => {
        const out = new Float64Array(names.length)
        values(position, out)
        return out
      })
      for (const i of a.keys())
        claimClose(between![i]!, (atA![i]! + atB![i]!) / 2, 1e-6, `Half way, ${names[i]}`)
    },

    "recovers known parameters": () => {
      const model = modelOf(training)
      // Parameters that give everyone the same risk would be recovered by a model that ignored the scores.
      const spread = (position: Float64Array) => variance(risksAt(model, position))
      const position = positions(10).toSorted((a, b) => spread(b) - spread(a))[0]!
      const { names, values } = reportingOf(model)
      const reported = new Float64Array(names.length)
      values(position, reported)
      // What a combiner learns from a pilot depends on the results, so it has no parameters to simulate from.
      const risks = training.softLabels ?? risksAt(model, position)
      const truths = training.softLabels
        ? []
        : Array.from(position, (_, i) => [names[i]!, reported[i]!] as const)
      const columns = [...training.scores, ...training.covariates].map(
        ({ name, values }) => [name, values] as const,
      )
      return claimRecovery(
        { scores: ["whole", "partial"], covariates: ["group"], tests: [test], combiner: choice },
        tableFromColumns("simulated", [...columns, ["result", resultsFor(risks)]]),
        trial,
        [...truths, ["mean_risk", mean(risks)]],
      )
    },
  }
}
