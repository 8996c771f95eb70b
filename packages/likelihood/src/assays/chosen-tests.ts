import { inputError, suggest, type TestEntry } from "@cupel/schema"
import * as Schema from "effect/Schema"

export const testsOption = (description: string) =>
  Schema.optional(Schema.NonEmptyArray(Schema.String).annotate({ description }))

/** Whether an assay model's option `tests` names each test. Without the option, all are named. */
export const chosenTests = (
  tests: ReadonlyArray<TestEntry>,
  names: ReadonlyArray<string> | undefined,
): Array<boolean> => {
  const results = tests.map(({ result }) => result)
  const stray = names?.find((name) => !results.includes(name))
  if (stray === undefined) return results.map((result) => names?.includes(result) ?? true)
  throw inputError({
    key: "assay.tests",
    cause: `"${stray}" is not the result column of a test.`,
    remedy: suggest(stray, results),
  })
}
