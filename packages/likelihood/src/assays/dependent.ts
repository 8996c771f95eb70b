import { normalQuantile, sum } from "@cupel/numerics"
import type { AssayContext, AssayModel } from "@cupel/plugin"
import { inputError, Rate } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { chosenTests, testsOption } from "./chosen-tests.ts"
import { decodeResults, type ErrorRates, prepareRates, rateAt, type Slot, withCalls } from "./error-rates.ts"
import { detectsClass } from "./independent.ts"
import { normalDensity, normalTail } from "./normal.ts"
import { interpretRate } from "./rates.ts"

export interface DependentOptions {
  readonly tests?: ReadonlyArray<string> | undefined
  readonly correlation?: Rate | undefined
  readonly separate?: boolean | undefined
}

export interface DependentRates extends ErrorRates {
  /** Whether each test feels the effect that they share. */
  readonly linked: ReadonlyArray<boolean>
  /** By class. */
  readonly correlation: ReadonlyArray<Slot>
}

/** Up to here, the nodes are close enough to hold each test's marginal rates to six decimals. */
const MOST_CORRELATION = 0.9

// The trapezoid rule, which suits a steep integrand far better than Gauss-Hermite nodes do.
const COUNT = 31
const NODES = new Float64Array(COUNT).map((_, q) => (q - 15) / 3)
const WEIGHTS = NODES.map((u) => normalDensity(u) / sum(NODES.map(normalDensity)))

const prepare = (context: AssayContext, options: DependentOptions): DependentRates => {
  const rates = prepareRates(context)
  const linked = chosenTests(context.tests, options.tests)
  if (linked.filter(Boolean).length < 2) {
    const cause = "Mistakes can be correlated only between two or more tests."
    throw inputError({ key: "assay", cause, remedy: "Name more tests, or use the independent model." })
  }
  const beta = interpretRate(options.correlation ?? { beta: [1, 2] }, "assay.correlation")
  if (typeof beta === "number" && beta > MOST_CORRELATION) {
    const cause = `A correlation may be at most ${MOST_CORRELATION}.`
    throw inputError({ key: "assay.correlation", cause, remedy: "Treat tests so alike as one test." })
  }
  const parameters = [...rates.parameters]
  const slot = (name: string): Slot =>
    typeof beta === "number"
      ? { index: -1, known: beta }
      : { index: parameters.push({ name, prior: { beta }, within: [0, MOST_CORRELATION] }) - 1, known: 0 }
  const unaffected = slot(options.separate ? "correlation[unaffected]" : "correlation")
  const affected = options.separate ? slot("correlation[affected]") : unaffected
  const correlation = [unaffected, ...new Array(Math.max(1, context.subtypes.length)).fill(affected)]
  return { ...rates, parameters, linked, correlation }
}

/** One rate of one test in one class. Each array has a negative result at every node, then a positive one. */
interface Response {
  readonly rate: Slot
  readonly correlation: Slot
  /** Whether the correct result is positive. */
  readonly present: boolean
  readonly chances: Float64Array
  /** The derivatives of the chances' logarithms. */
  readonly byRate: Float64Array
  readonly byCorrelation: Float64Array
}

const tail = new Float64Array(2)

/** P(correct | u) = Φ((Φ⁻¹(rate) ± √r u) / √(1 − r)), whose mean over a standard normal u is the rate. */
const respond = (response: Response, parameters: Float64Array): void => {
  const { present, chances, byRate, byCorrelation } = response
  const [rate, r] = [rateAt(response.rate, parameters), rateAt(response.correlation, parameters)]
  const [right, wrong] = present ? [COUNT, 0] : [0, COUNT]
  if (!(rate > 0 && rate < 1)) {
    chances.fill(rate, right, right + COUNT).fill(1 - rate, wrong, wrong + COUNT)
    byRate.fill(0)
    byCorrelation.fill(0)
    return
  }
  const z = normalQuantile(rate)
  const scale = 1 / Math.sqrt(1 - r)
  const loading = present ? Math.sqrt(r) : -Math.sqrt(r)
  const perRate = scale / normalDensity(z)
  const perNode = r > 0 ? scale / (2 * loading) : 0
  for (let q = 0; q < COUNT; q++) {
    const x = (z + loading * NODES[q]!) * scale
    normalTail(x, tail)
    const correct = x > 0 ? 1 - tail[0]! : tail[0]!
    const mistaken = x > 0 ? tail[0]! : 1 - tail[0]!
    const perCorrelation = NODES[q]! * perNode + (x * scale * scale) / 2
    const rise = tail[1]! / correct
    const fall = -tail[1]! / mistaken
    chances[right + q] = correct
    chances[wrong + q] = mistaken
    byRate[right + q] = rise * perRate
    byRate[wrong + q] = fall * perRate
    byCorrelation[right + q] = rise * perCorrelation
    byCorrelation[wrong + q] = fall * perCorrelation
  }
}

/** By class, test and protocol. */
type Responses = ReadonlyArray<ReadonlyArray<ReadonlyArray<Response>>>

const emptyResponses = ({ tests, linked, correlation }: DependentRates): Responses =>
  correlation.map((shared, k) =>
    tests.map((test, t) => {
      const present = detectsClass(test, k)
      return (present ? test.sensitivity : test.specificity).map((rate) => ({
        rate,
        present,
        correlation: linked[t] ? shared : { index: -1, known: 0 },
        chances: new Float64Array(2 * COUNT),
        byRate: new Float64Array(2 * COUNT),
        byCorrelation: new Float64Array(2 * COUNT),
      }))
    }),
  )

/** Every pattern is asked about at the same parameters, so the last ones' responses are kept. */
const remembered = new WeakMap<DependentRates, { at: Float64Array | undefined; responses: Responses }>()

const responsesAt = (state: DependentRates, parameters: Float64Array): Responses => {
  if (!remembered.has(state)) remembered.set(state, { at: undefined, responses: emptyResponses(state) })
  const memo = remembered.get(state)!
  let current = memo.at !== undefined
  for (let i = 0; current && i < parameters.length; i++) current = memo.at![i] === parameters[i]
  if (current) return memo.responses
  memo.at = parameters.slice()
  for (const tests of memo.responses)
    for (const protocols of tests) for (const response of protocols) respond(response, parameters)
  return memo.responses
}

const masses = new Float64Array(COUNT)

/** Sets `masses` to the joint probability of each node and the pattern, in one class. */
const weigh = (tests: Responses[number], pattern: Float64Array): void => {
  masses.set(WEIGHTS)
  for (let t = 0; t < tests.length; t++) {
    const code = pattern[t]!
    if (code < 0) continue
    const { chances } = tests[t]![code >> 1]!
    for (let q = 0, at = (code & 1) * COUNT; q < COUNT; q++) masses[q]! *= chances[at++]!
  }
}

/**
 * Within each class, a normal effect of the subject pushes all tests towards a positive or a negative result.
 * It is written so that each sensitivity and specificity is still the rate over all subjects.
 *
 * @see Qu, Tan and Kutner (1996), Biometrics 52, 797-810.
 */
export const dependentAssay: AssayModel<DependentOptions, DependentRates> = {
  name: "dependent",
  description: "Tests tend to err on the same subjects. Stated rates are those over all subjects.",
  options: Schema.Struct({
    tests: testsOption("The result columns of the tests that err together; all by default."),
    correlation: Schema.optional(
      Rate.annotate({
        description: "The tests' tetrachoric correlation in a class; { beta: [1, 2] } by default.",
      }),
    ),
    separate: Schema.optional(
      Schema.Boolean.annotate({ description: "Give the affected and the unaffected a correlation each." }),
    ),
  }),
  prepare,
  decode: decodeResults,
  withCalls,
  parameters: (state) => state.parameters,
  probabilities: (state, parameters, pattern, out) => {
    const responses = responsesAt(state, parameters)
    for (let k = 0; k < out.length; k++) {
      weigh(responses[k]!, pattern)
      out[k] = sum(masses)
    }
  },
  gradient: (state, parameters, pattern, adjoint, out) => {
    const responses = responsesAt(state, parameters)
    for (let k = 0; k < adjoint.length; k++) {
      const tests = responses[k]!
      weigh(tests, pattern)
      for (let t = 0; t < tests.length; t++) {
        const code = pattern[t]!
        if (code < 0) continue
        const { rate, correlation, byRate, byCorrelation } = tests[t]![code >> 1]!
        let perRate = 0
        let perCorrelation = 0
        for (let q = 0, at = (code & 1) * COUNT; q < COUNT; q++, at++) {
          perRate += masses[q]! * byRate[at]!
          perCorrelation += masses[q]! * byCorrelation[at]!
        }
        if (rate.index >= 0) out[rate.index]! += adjoint[k]! * perRate
        if (correlation.index >= 0) out[correlation.index]! += adjoint[k]! * perCorrelation
      }
    }
  },
}
