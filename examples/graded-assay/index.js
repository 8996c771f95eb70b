import { detectsClass, independentAssay } from "@cupel/likelihood"
import { defineAssay, definePlugin } from "@cupel/plugin"
import * as Schema from "effect/Schema"

const [NOT_TESTED, UNSURE] = [-1, 1]

/** The study's entry for a test, but with "unsure" read as no call. */
const definite = (test, label) => ({ ...test, missing: [label, ...[test.missing ?? []].flat()] })

/**
 * A test first declines to make a call, with a chance that depends on the true status. Otherwise it is right
 * with the stated sensitivity or specificity, which are therefore rates among definite results. An unsure
 * result is evidence whenever those two chances differ.
 */
const gradedAssay = defineAssay({
  name: "graded",
  description: "Results are negative, unsure or positive. Tests err independently, given the true status.",
  options: Schema.Struct({
    unsure: Schema.optional(
      Schema.NonEmptyString.annotate({
        description: 'How an unsure result is written; "unsure" by default.',
      }),
    ),
  }),

  prepare: (context, { unsure: label = "unsure" }) => {
    const rates = independentAssay.prepare({
      ...context,
      tests: context.tests.map((test) => definite(test, label)),
    })
    return { label, rates }
  },

  // A pattern holds each test's definite result, and then whether each was unsure.
  decode: ({ label, rates }, table) => {
    const { columns, calls } = independentAssay.decode(rates, table)
    const grades = rates.tests.map(({ entry }, t) =>
      Float64Array.from(
        table.where(entry.result, [label]),
        (unsure, j) => unsure || Math.min(0, calls[t][j]),
      ),
    )
    return { columns: [...columns, ...grades], calls }
  },

  parameters: ({ rates }) => [
    ...rates.parameters,
    ...rates.tests.flatMap(({ entry }) =>
      ["unaffected", "affected"].map((status) => ({
        name: `unsure[${entry.result},${status}]`,
        prior: { beta: [1, 3] },
      })),
    ),
  ],

  probabilities: ({ rates }, parameters, pattern, out) => {
    independentAssay.probabilities(rates, parameters, pattern, out)
    for (const [t, test] of rates.tests.entries()) {
      const grade = pattern[rates.tests.length + t]
      if (grade === NOT_TESTED) continue
      for (let k = 0; k < out.length; k++) {
        const unsure = parameters[rates.parameters.length + 2 * t + Number(detectsClass(test, k))]
        out[k] *= grade === UNSURE ? unsure : 1 - unsure
      }
    }
  },
})

export default definePlugin({ name: "cupel-graded-assay", url: import.meta.url, assays: [gradedAssay] })
