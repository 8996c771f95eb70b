import { portable } from "@cupel/numerics"
import { type AssayContext, type AssayModel, profileColumn } from "@cupel/plugin"
import { inputError, type Table } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { chosenTests, testsOption } from "./chosen-tests.ts"
import { decodeResults, type ErrorRates, prepareRates, rateAt, withCalls } from "./error-rates.ts"
import { detectsClass } from "./independent.ts"

export interface VaryingOptions {
  readonly sensitivity?: ReadonlyArray<string> | undefined
  readonly specificity?: ReadonlyArray<string> | undefined
  readonly tests?: ReadonlyArray<string> | undefined
  readonly spread?: number | undefined
}

interface Covariate {
  readonly column: string
  readonly binary: boolean
  readonly centre: number
  readonly scale: number
}

/** A coefficient's place among the parameters, and its covariate's place in a pattern. */
type Slope = readonly [parameter: number, place: number]

export interface VaryingRates extends ErrorRates {
  readonly covariates: ReadonlyArray<Covariate>
  /** By test. */
  readonly slopes: ReadonlyArray<Readonly<Record<"sensitivity" | "specificity", ReadonlyArray<Slope>>>>
}

const valuesOf = (table: Table, column: string, binary: boolean): Float64Array =>
  binary
    ? Float64Array.from(table.binary(column), (call) => (call < 0 ? Number.NaN : call))
    : table.numbers(column)

const learnCovariate = (column: string, { table, tests }: AssayContext): Covariate => {
  if (tests.some(({ result }) => result.toLowerCase() === column.toLowerCase())) {
    const cause = `"${column}" is a test's result, so it cannot be a covariate too.`
    throw inputError({ key: "assay", cause, remedy: "For tests that err together, use the dependent model." })
  }
  const binary = table.kind(column) === "binary"
  const { mean, sd } = profileColumn({ name: column, values: valuesOf(table, column, binary) })
  if (sd > 0) return { column, binary, centre: mean, scale: binary ? 1 : sd }
  const cause = "This column does not vary, so no error rate can vary with it."
  throw inputError({ file: table.file, column, cause, remedy: "Leave it out of the assay model." })
}

const prepare = (context: AssayContext, options: VaryingOptions): VaryingRates => {
  const rates = prepareRates(context)
  const chosen = chosenTests(context.tests, options.tests)
  const columns = [...new Set([...(options.sensitivity ?? []), ...(options.specificity ?? [])])]
  const parameters = [...rates.parameters]
  const prior = { normal: [0, options.spread ?? 1] } as const
  const slopes = rates.tests.map((test, t) => {
    const of = (kind: "sensitivity" | "specificity"): Array<Slope> => {
      // No odds ratio can move a rate of exactly 0 or 1.
      const movable = test[kind].some(({ index, known }) => index >= 0 || (known > 0 && known < 1))
      return [...new Set(chosen[t] && movable ? options[kind] : [])].map((column) => [
        parameters.push({ name: `${kind}_slope[${test.entry.result},${column}]`, prior }) - 1,
        rates.tests.length + columns.indexOf(column),
      ])
    }
    return { sensitivity: of("sensitivity"), specificity: of("specificity") }
  })
  if (parameters.length === rates.parameters.length) {
    throw inputError({
      key: "assay",
      cause: "No error rate varies: no covariate is named for a rate that is other than exactly 0 or 1.",
      remedy: "Name some, as in { name: varying, sensitivity: [age] }.",
    })
  }
  return {
    ...rates,
    parameters,
    slopes,
    covariates: columns.map((column) => learnCovariate(column, context)),
  }
}

/** The results, then each covariate about its mean. A missing value counts as the mean. */
const decode: AssayModel<VaryingOptions, VaryingRates>["decode"] = (state, table) => {
  const { columns, calls } = decodeResults(state, table)
  const tested = new Uint8Array(table.size).map((_, j) => +calls.some((own) => own[j]! >= 0))
  // The untested need no covariates, and so share one pattern.
  const centred = ({ column, binary, centre, scale }: Covariate) =>
    tested.includes(1)
      ? valuesOf(table, column, binary).map((value, j) => (tested[j]! * (value - centre)) / scale || 0)
      : new Float64Array(table.size)
  return { columns: [...columns, ...state.covariates.map(centred)], calls }
}

/** For each test, at the last call of `product`: the subject's own rate. */
const rates: Array<number> = []

/** The probability of the pattern in class k. */
const product = (
  { tests, slopes }: VaryingRates,
  parameters: Float64Array,
  pattern: Float64Array,
  k: number,
) => {
  let probability = 1
  for (let t = 0; t < tests.length; t++) {
    const code = pattern[t]!
    if (code < 0) continue
    const present = detectsClass(tests[t]!, k)
    const own = present ? slopes[t]!.sensitivity : slopes[t]!.specificity
    const stated = rateAt((present ? tests[t]!.sensitivity : tests[t]!.specificity)[code >> 1]!, parameters)
    let shift = 0
    for (let m = 0; m < own.length; m++) shift += parameters[own[m]![0]]! * pattern[own[m]![1]]!
    const ratio = shift === 0 ? 1 : portable.exp(Math.min(30, Math.max(-30, shift)))
    const rate = (stated * ratio) / (1 - stated + stated * ratio)
    rates[t] = rate
    probability *= ((code & 1) === 1) === present ? rate : 1 - rate
  }
  return probability
}

const columnsOption = (rate: string) =>
  Schema.optional(
    Schema.Array(Schema.String).annotate({ description: `The columns with which ${rate} varies.` }),
  )

/** logit(a subject's rate) = logit(the stated rate) + Σ slope × covariate, with each covariate about its mean. */
export const varyingAssay: AssayModel<VaryingOptions, VaryingRates> = {
  name: "varying",
  description:
    "Error rates vary with covariates. Stated rates are those of a subject with average covariates.",
  options: Schema.Struct({
    sensitivity: columnsOption("sensitivity"),
    specificity: columnsOption("specificity"),
    tests: testsOption("The result columns of the tests whose rates vary; all by default."),
    spread: Schema.optional(
      Schema.Finite.check(Schema.isBetween({ minimum: 0.01, maximum: 5 })).annotate({
        description: "The prior standard deviation of each slope, a log odds ratio; 1 by default.",
      }),
    ),
  }),
  prepare,
  decode,
  withCalls,
  parameters: (state) => state.parameters,
  probabilities: (state, parameters, pattern, out) => {
    for (let k = 0; k < out.length; k++) out[k] = product(state, parameters, pattern, k)
  },
  gradient: (state, parameters, pattern, adjoint, out) => {
    const { tests, slopes } = state
    for (let k = 0; k < adjoint.length; k++) {
      const weight = adjoint[k]! * product(state, parameters, pattern, k)
      for (let t = 0; weight !== 0 && t < tests.length; t++) {
        const code = pattern[t]!
        if (code < 0) continue
        const present = detectsClass(tests[t]!, k)
        const own = present ? slopes[t]!.sensitivity : slopes[t]!.specificity
        const { index } = (present ? tests[t]!.sensitivity : tests[t]!.specificity)[code >> 1]!
        const perLogit = weight * (+(((code & 1) === 1) === present) - rates[t]!)
        if (index >= 0) out[index]! += perLogit / (parameters[index]! * (1 - parameters[index]!))
        for (let m = 0; m < own.length; m++) out[own[m]![0]]! += perLogit * pattern[own[m]![1]]!
      }
    }
  },
}
