import { type Groups, groupSubjects } from "@cupel/likelihood"
import { order } from "@cupel/numerics"
import { type AssayModel, type DecodedResults, priorCentre } from "@cupel/plugin"
import type { Cohort, Table } from "@cupel/schema"
import type { FreedRates, TestRateNames } from "./rates.ts"

/** Who was given which tests. */
export interface Testing {
  /** The tests' numbers, from the one done most often. */
  readonly order: ReadonlyArray<number>
  /** For each test, the tests that were done more or less often after its result: a second opinion, say. */
  readonly steers: ReadonlyArray<ReadonlyArray<number>>
  /** Whether every result is a plain call. If not, having no call may itself be a result, such as "unsure". */
  readonly yesOrNo: boolean
  /** Subjects who had the same first test and protocol. Such groups may differ in risk for any reason. */
  readonly sites: Groups
}

/** The chi-squared statistic that chance passes once in a thousand times. */
const ASSOCIATED = 10.83

const BANDS = 10

/** Each subject's tenth of the sum of the scores. Riskier subjects may be tested more whatever their results. */
const riskBands = ({ scores, size }: Cohort): Int32Array => {
  const total = new Float64Array(size)
  for (const { values } of scores) for (let j = 0; j < size; j++) total[j]! += values[j]! || 0
  const ascending = order(total)
  const bands = new Int32Array(size)
  for (let i = 1; i < size; i++) {
    const [j, previous] = [ascending[i]!, ascending[i - 1]!]
    bands[j] = total[j] === total[previous] ? bands[previous]! : Math.floor((BANDS * i) / size)
  }
  return bands
}

/** The Mantel-Haenszel statistic between one test's calls and having had another, within protocol and band. */
const association = (
  calls: Int8Array,
  { protocol, protocols }: TestRateNames,
  other: Int8Array,
  bands: Int32Array,
): number => {
  const counts = new Float64Array(4 * BANDS * Math.max(1, protocols.length))
  for (let j = 0; j < calls.length; j++)
    if (calls[j]! >= 0) counts[4 * (BANDS * protocol[j]! + bands[j]!) + 2 * calls[j]! + +(other[j]! >= 0)]!++
  let [excess, spread] = [0, 0]
  for (let at = 0; at < counts.length; at += 4) {
    const [a, b, c, d] = [counts[at]!, counts[at + 1]!, counts[at + 2]!, counts[at + 3]!]
    const n = a + b + c + d
    if (n < 2) continue
    excess += (a * d - b * c) / n
    spread += ((a + b) * (c + d) * (a + c) * (b + d)) / (n * n * (n - 1))
  }
  return spread > 0 ? (excess * excess) / spread : 0
}

/**
 * The patterns that some subjects would have had with other calls. `callOf` gives test t's call for the i-th
 * of them. A model that does not read its results with `table.binary` takes no notice.
 */
export const patternsWith = (
  assay: AssayModel,
  { tests, assay: { state } }: Cohort,
  table: Table,
  subjects: ReadonlyArray<number>,
  callOf: (t: number, i: number) => number,
): DecodedResults => {
  const chosen = table.select(subjects)
  return assay.decode(state, {
    ...chosen,
    binary: (column, coding) => {
      const t = tests.findIndex(({ result }) => result === column)
      return t < 0 ? chosen.binary(column, coding) : Int8Array.from(subjects, (_, i) => callOf(t, i))
    },
  })
}

/** Asks the model for each test's two calls alone, whose chances must then add up to 1 in every class. */
const isYesOrNo = ({ assay, cohort, parameters }: FreedRates, table: Table): boolean => {
  const done = cohort.tests.flatMap(({ calls }, t) => {
    const j = calls.findIndex((call) => call >= 0)
    return j < 0 ? [] : { t, j }
  })
  const callOf = (t: number, i: number) => (done[i >> 1]!.t === t ? i & 1 : -1)
  const { columns, calls } = patternsWith(
    assay,
    cohort,
    table,
    done.flatMap(({ j }) => [j, j]),
    callOf,
  )
  if (!calls.every((each, t) => each.every((call, i) => call === callOf(t, i)))) return false
  const rates = Float64Array.from(parameters, ({ prior }) => priorCentre(prior))
  return done.every((_, d) => {
    const [no, yes] = [2 * d, 2 * d + 1].map((i) => {
      const chances = new Float64Array(1 + Math.max(1, cohort.subtypes.length))
      assay.probabilities(
        cohort.assay.state,
        rates,
        Float64Array.from(columns, (column) => column[i]!),
        chances,
      )
      return chances
    })
    return no!.every((chance, k) => Math.abs(chance + yes![k]! - 1) < 1e-3)
  })
}

export const describeTesting = (freed: FreedRates, table: Table): Testing => {
  const { cohort, tests: names } = freed
  const yesOrNo = isYesOrNo(freed, table)
  const { tests, size } = cohort
  const done = tests.map(({ calls }) => calls.reduce((total, call) => total + +(call >= 0), 0))
  const ordered = [...tests.keys()].sort((a, b) => done[b]! - done[a]!)
  const partial = tests.length > 1 ? ordered.filter((t) => done[t]! < size) : []
  const bands = partial.length > 0 ? riskBands(cohort) : new Int32Array(0)
  const steers = tests.map(({ calls }, a) =>
    partial.filter((b) => b !== a && association(calls, names[a]!, tests[b]!.calls, bands) > ASSOCIATED),
  )
  const first = new Int32Array(size).fill(-1)
  for (const t of ordered.toReversed()) {
    const [{ calls }, { protocol }] = [tests[t]!, names[t]!]
    for (let j = 0; j < size; j++) if (calls[j]! >= 0) first[j] = t + tests.length * protocol[j]!
  }
  return { order: ordered, steers, yesOrNo, sites: groupSubjects(yesOrNo ? [first] : [], size) }
}
