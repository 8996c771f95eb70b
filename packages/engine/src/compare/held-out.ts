import { type Classifier, type Model, makeClassifier } from "@cupel/likelihood"
import { mean, portable } from "@cupel/numerics"

/** Means over the draws, for each subject of a fold. */
export const PREDICTIONS = [
  "risk",
  /** The probability of the subject's results and verified status. */
  "density",
  /** The chance that any test that was done is positive. NaN if the assay model cannot say. */
  "positive",
  /** The probability of the condition given the results, but not the verified status. */
  "posterior",
] as const

export type Predictions = Readonly<Record<(typeof PREDICTIONS)[number], Float64Array>>

export const eachPrediction = (make: (kind: keyof Predictions) => Float64Array): Predictions =>
  Object.fromEntries(PREDICTIONS.map((kind) => [kind, make(kind)])) as Predictions

/** The result columns, had every test that was done been negative. */
const allNegative = ({ assay, assayState, results, size }: Model, tests: number) => {
  const columns = results.map((column) => column.slice())
  const pattern = new Float64Array(results.length)
  const calls = new Int8Array(tests)
  for (let j = 0; j < size; j++) {
    for (const [c, column] of results.entries()) pattern[c] = column[j]!
    assay.withCalls!(assayState, pattern, calls)
    for (const [c, column] of columns.entries()) column[j] = pattern[c]!
  }
  return columns
}

/** Gathers, draw by draw, what a model says of subjects whom it was not fitted to. */
export class HeldOut {
  private readonly sums: Predictions
  private readonly risk: Float64Array
  private readonly affected: Float64Array
  private readonly likelihood: Float64Array
  private readonly given: Classifier
  private readonly unverified: Classifier | undefined
  private readonly negative: Classifier | undefined
  private draws = 0

  constructor(model: Model, tests: number) {
    const blind = { ...model, verified: undefined }
    this.sums = eachPrediction(() => new Float64Array(model.size))
    this.risk = new Float64Array(model.size)
    this.affected = new Float64Array(model.size * Math.max(1, model.subtypes.length))
    this.likelihood = new Float64Array(model.size)
    this.given = makeClassifier(model)
    this.unverified = model.verified && makeClassifier(blind)
    this.negative = model.assay.withCalls && makeClassifier({ ...blind, results: allNegative(model, tests) })
  }

  /** Adds a draw. Returns the subjects' mean risk and log likelihood in it, by which mixing is judged. */
  add(position: Float64Array): readonly [meanRisk: number, logLikelihood: number] {
    const { sums, risk, affected, likelihood } = this
    const size = risk.length
    let logLikelihood = 0
    this.draws++
    this.given(position, risk, affected, likelihood)
    for (let j = 0; j < size; j++) {
      sums.risk[j]! += risk[j]!
      sums.density[j]! += likelihood[j]!
      logLikelihood += portable.log(likelihood[j]! + Number.MIN_VALUE)
    }
    this.unverified?.(position, risk, affected)
    // A draw that rules the results out says nothing of the class.
    for (let at = 0; at < affected.length; at++) sums.posterior[at % size]! += affected[at]! || 0
    if (this.negative) this.negative(position, risk, affected, likelihood)
    else likelihood.fill(Number.NaN)
    for (let j = 0; j < size; j++) sums.positive[j]! += Math.max(0, 1 - likelihood[j]!)
    return [mean(risk), logLikelihood]
  }

  means(): Predictions {
    return eachPrediction((kind) => this.sums[kind].map((total) => total / this.draws))
  }
}
