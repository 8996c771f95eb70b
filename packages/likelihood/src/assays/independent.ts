import { type AssayModel, defineAssay } from "@cupel/plugin"
import {
  decodeResults,
  type ErrorRates,
  prepareRates,
  rateAt,
  type TestRates,
  withCalls,
} from "./error-rates.ts"

/** Whether a test should be positive in class k. */
export const detectsClass = ({ detects }: TestRates, k: number): boolean =>
  detects === 0 ? k > 0 : k === detects

/** The probability in class k of the results of every test but `skipped`. */
const product = (
  tests: ReadonlyArray<TestRates>,
  parameters: Float64Array,
  pattern: Float64Array,
  k: number,
  skipped: number,
): number => {
  let probability = 1
  for (let t = 0; t < tests.length; t++) {
    const code = pattern[t]!
    if (code < 0 || t === skipped) continue
    const test = tests[t]!
    const present = detectsClass(test, k)
    const correct = rateAt((present ? test.sensitivity : test.specificity)[code >> 1]!, parameters)
    probability *= ((code & 1) === 1) === present ? correct : 1 - correct
  }
  return probability
}

/** @see Iversen, Parmigiani and Chen (2007), equation 2, here with any specificity. */
export const independentAssay: AssayModel<unknown, ErrorRates> = defineAssay({
  name: "independent",
  description: "Given the true status, each test errs independently of the others and of the scores.",
  prepare: prepareRates,
  decode: decodeResults,
  withCalls,
  parameters: (rates) => rates.parameters,
  probabilities: ({ tests }, parameters, pattern, out) => {
    for (let k = 0; k < out.length; k++) out[k] = product(tests, parameters, pattern, k, -1)
  },
  gradient: ({ tests }, parameters, pattern, adjoint, out) => {
    for (let t = 0; t < tests.length; t++) {
      const code = pattern[t]!
      if (code < 0) continue
      const test = tests[t]!
      for (let k = 0; k < adjoint.length; k++) {
        const present = detectsClass(test, k)
        const { index } = (present ? test.sensitivity : test.specificity)[code >> 1]!
        if (index < 0) continue
        const slope = adjoint[k]! * product(tests, parameters, pattern, k, t)
        out[index]! += ((code & 1) === 1) === present ? slope : -slope
      }
    }
  },
})
