import type { Problem, Rate } from "@cupel/schema"
import { isOneRate } from "@cupel/schema"
import {
  type ColumnSummary,
  columnNames,
  columnOf,
  conditionsOf,
  type Draft,
  sameName,
  valuesOf,
} from "./draft.ts"

export const RATES = ["sensitivity", "specificity"] as const
export const STUDY_FILE = "study.yaml"

export const numbersOf = (rate: Rate | undefined): Array<number> =>
  rate === "unknown" ? [] : typeof rate === "object" ? Object.values(rate).flat() : [rate ?? NaN]

/** Every rate that the form shows, with its key in the study. */
const ratesOf = ({ tests }: Draft): Array<readonly [string, Rate | undefined]> =>
  tests.flatMap((test, i) =>
    RATES.flatMap((name) => {
      const [key, rates] = [`tests[${i}].${name}`, test[name]]
      return isOneRate(rates)
        ? [[key, rates] as const]
        : Object.entries(rates).map(([protocol, rate]) => [`${key}.${protocol}`, rate] as const)
    }),
  )

const rateProblems = ([key, rate]: readonly [string, Rate | undefined]): Array<Problem> => {
  const numbers = numbersOf(rate)
  if (numbers.some(Number.isNaN))
    return [
      { key, cause: "This is not filled in.", remedy: "Say what you know, or choose “Nothing is known”." },
    ]
  const percentages = typeof rate === "number" || (typeof rate === "object" && "interval" in rate)
  if (percentages && numbers.some((p) => p < 0 || p > 1))
    return [{ key, cause: "A percentage lies between 0 and 100.", remedy: "" }]
  return []
}

/** What the form can tell is unfinished, in the form's own words. The engine checks the rest. */
export const unfinished = (draft: Draft): Array<Problem> => [
  ...(draft.tests.length > 0
    ? []
    : [{ key: "tests", cause: "No column is a test result.", remedy: "Give one that role above." }]),
  ...ratesOf(draft).flatMap(rateProblems),
  ...(draft.exclude ?? [])
    .flatMap(conditionsOf)
    .filter((condition) => valuesOf(condition).length === 0)
    .map(({ column }) => ({
      key: "exclude",
      cause: `The rule on ${column} has no value.`,
      remedy: "Choose one.",
    })),
]

export const ELSEWHERE = "elsewhere"
export const columnPlace = (column: string): string => `column ${column}`

const columnAt = (draft: Draft, key: string): string | undefined => {
  const [, list, index] = /^(scores|covariates|strata)\[(\d+)\]/.exec(key) ?? []
  const single = /^(id|verified|cluster|weight)$/.exec(key)?.[0]
  return columnOf(list ? draft[list as "scores"]?.[Number(index)] : draft[single as "id"])
}

/** Where in the form a problem is shown: beside the rate, test, option or column that caused it. */
const placeOf = ({ key = "", column }: Problem, draft: Draft, names: ReadonlyArray<string>): string => {
  const fields = [
    ...ratesOf(draft).map(([place]) => place),
    ...draft.tests.flatMap((test, i) => [
      ...(test.order?.length ? [`tests[${i}].order`] : []),
      `tests[${i}]`,
    ]),
    "tests",
    "assay",
    "exclude",
    "subtypeCovariates",
    "rankBy",
    "combiner",
    "sampler",
    "verified.probability",
  ]
  const field = fields.find((place) => [".", "["].some((next) => `${key}.`.startsWith(place + next)))
  const blamed = names.find((name) => sameName(column ?? columnAt(draft, key), name))
  return field ?? (blamed === undefined ? ELSEWHERE : columnPlace(blamed))
}

export const placeProblems = (
  problems: ReadonlyArray<Problem>,
  draft: Draft,
  columns: ReadonlyArray<ColumnSummary>,
) => {
  const names = columnNames(draft, columns)
  const placed = problems.map((problem) => {
    const place = placeOf(problem, draft, names)
    // The study file's line numbers mean nothing to someone who is looking at the form.
    const file = place === ELSEWHERE ? problem.key : undefined
    return { place, problem: problem.file === STUDY_FILE ? { ...problem, file, row: undefined } : problem }
  })
  return (place: string) => placed.filter((entry) => entry.place === place).map(({ problem }) => problem)
}
