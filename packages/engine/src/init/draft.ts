import type { TableOptions } from "@cupel/schema"
import { listed, quoted } from "@cupel/schema/words"
import { stringify } from "yaml"
import type { Role, RoleSuggestion } from "./roles.ts"

const COMMENT_COLUMN = 34
const RATES = [
  "# The tests that the scores are checked against. Fill in each one's error rates, as one of:",
  "#   { correct: 27, of: 45 }       the counts from a validation study",
  "#   { interval: [0.85, 0.97] }    a central 95% interval",
  "#   { beta: [73.5, 43.5] }        a beta prior",
  "#   0.99                          known exactly",
  "#   unknown                       a uniform prior",
  "# If the tests find different subtypes of the condition, add to each:  detects: NAME",
]

/** Any text as one line of YAML, which is safe in a list in brackets too. */
const scalar = (value: unknown): string =>
  typeof value === "string" && /^[\p{L}\w][\p{L}\w ./-]*$/u.test(value)
    ? stringify(value, { lineWidth: 0 }).trim()
    : JSON.stringify(value)

const noted = (line: string, comment: string): string =>
  `${line.padEnd(COMMENT_COLUMN - 1)} # ${comment.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}`

const scoreLines = ({ column, reason, observed }: RoleSuggestion): Array<string> =>
  observed
    ? [
        noted(`  - column: ${scalar(column)}`, reason),
        noted("    range:", "FILL IN the ends of its scale, such as [0, 100] for percentages"),
      ]
    : [noted(`  - ${scalar(column)}`, reason)]

const testLines = ({ column, reason, protocol, unsettled }: RoleSuggestion): Array<string> => [
  noted(`  - result: ${scalar(column)}`, reason),
  ...(unsettled
    ? [
        noted("    positive: []", `FILL IN: put ${listed(unsettled.map(quoted))} in these lists`),
        "    negative: []",
        "    missing: []",
      ]
    : []),
  ...(protocol?.levels.length
    ? [
        `    protocol: ${scalar(protocol.column)}`,
        noted("    sensitivity:", "one for each protocol, or one for all"),
        ...protocol.levels.map((level) => noted(`      ${scalar(level)}:`, "FILL IN")),
      ]
    : [noted("    sensitivity:", "FILL IN")]),
  noted("    specificity:", "FILL IN"),
]

const SINGLES = {
  id: "one for each subject",
  verified: "the true status, where it is known",
  cluster: "kept together in folds and in the bootstrap",
  weight: "sampling weights",
} as const

/** A commented study file. Error rates are left empty, so that it cannot be run until they are given. */
export const draftStudy = (
  data: string,
  roles: ReadonlyArray<RoleSuggestion>,
  options: TableOptions = {},
): string => {
  const having = (wanted: Role) => roles.filter(({ role }) => role === wanted)
  const section = (heading: ReadonlyArray<string>, lines: ReadonlyArray<string>) =>
    lines.length > 0 ? ["", ...heading, ...lines] : []
  const tests = having("test").flatMap(testLines)
  const noTest = [
    noted("  - result:", "FILL IN: no column looks like a test result"),
    ...testLines({ column: "", role: "test", reason: "" }).slice(1),
  ]
  return [
    "# A draft. Each column's role is a guess: check them all, and complete the lines marked FILL IN.",
    "version: 1",
    `data: ${scalar(data)}`,
    ...Object.entries(options).map(([key, value]) => `${key}: ${scalar(value)}`),
    ...Object.entries(SINGLES).flatMap(([role, meaning]) =>
      having(role as Role).map(({ column }) => noted(`${role}: ${scalar(column)}`, meaning)),
    ),
    ...section(["# The risk scores to judge.", "scores:"], having("score").flatMap(scoreLines)),
    ...section([...RATES, "tests:"], tests.length > 0 ? tests : noTest),
    ...section(
      [
        "# Uncomment the columns that help to predict the true status. Move any test result under tests.",
        "# covariates:",
      ],
      having("covariate").map(({ column, reason }) => noted(`#   - ${scalar(column)}`, reason)),
    ),
    ...section(["# To judge the scores within groups too, name their columns."], ["# strata: []"]),
    ...section(
      ["# Not used:"],
      having("unused").map(({ column, reason }) => noted(`#   ${scalar(column)}`, reason)),
    ),
    "",
  ].join("\n")
}
