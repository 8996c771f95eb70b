import { cholesky, choleskySolve, dot, expit, portable, stream } from "@cupel/numerics"
import { definePlugin, defineScoreModel } from "@cupel/plugin"
import { inputError } from "@cupel/schema"
import * as Schema from "effect/Schema"

const FOLDS = 10

const centreOf = (rows) => rows[0].map((_, m) => rows.reduce((sum, row) => sum + row[m], 0) / rows.length)

/**
 * Linear discriminant analysis: for two normal classes with means μ₀ and μ₁ and one covariance Σ, the log odds
 * are log(n₁ / n₀) + (x − (μ₀ + μ₁) / 2)ᵀ Σ⁻¹ (μ₁ − μ₀).
 */
const train = (subjects) => {
  const classes = [0, 1].map((call) =>
    subjects.filter((subject) => subject.call === call).map(({ row }) => row),
  )
  if (classes.some((rows) => rows.length < 2)) {
    throw inputError({
      key: "scores",
      cause: "Too few subjects test positive, or negative, to train a discriminant.",
      remedy: "Leave this score out.",
    })
  }
  const centres = classes.map(centreOf)
  const width = centres[0].length
  const covariance = new Float64Array(width * width)
  for (const { row, call } of subjects) {
    const offset = row.map((value, m) => value - centres[call][m])
    for (let at = 0; at < covariance.length; at++)
      covariance[at] += (offset[Math.floor(at / width)] * offset[at % width]) / (subjects.length - 2)
  }
  // A little ridge lets columns be constant, or repeat each other.
  for (let at = 0; at < covariance.length; at += width + 1) covariance[at] = covariance[at] * (1 + 1e-8) || 1
  const slopes = [
    ...choleskySolve(
      cholesky(covariance, width),
      centres[1].map((value, m) => value - centres[0][m]),
    ),
  ]
  const intercept = portable.log(classes[1].length / classes[0].length) - dot(slopes, centreOf(centres))
  return { intercept, slopes }
}

/** NaN, which means no score, for a subject who lacks one of the columns. */
const predict = ({ intercept, slopes }, row) => expit(intercept + dot(slopes, row))

const discriminant = defineScoreModel({
  name: "discriminant",
  description: "Linear discriminant analysis of numeric columns, trained out of fold on the test results.",
  options: Schema.Struct({
    columns: Schema.NonEmptyArray(Schema.String).annotate({ description: "The numeric columns to use." }),
  }),
  score: ({ table, ids, calls, cluster, seed, state }, { columns }) => {
    const values = columns.map((column) => table.numbers(column))
    const rows = ids.map((_, j) => values.map((column) => column[j]))
    if (state) return { values: Float64Array.from(rows, (row) => predict(state, row)), state }

    // No subject's score may depend on its own result, or on those of its cluster.
    const folds = ids.map((id, j) => stream(seed, "discriminant", cluster?.[j] ?? id).integer(FOLDS))
    const known = rows
      .map((row, j) => ({ row, call: calls[j], fold: folds[j] }))
      .filter(({ row, call }) => call >= 0 && !row.some(Number.isNaN))
    const models = Array.from({ length: FOLDS }, (_, held) =>
      train(known.filter(({ fold }) => fold !== held)),
    )
    return {
      values: Float64Array.from(rows, (row, j) => predict(models[folds[j]], row)),
      state: train(known),
    }
  },
})

export default definePlugin({
  name: "cupel-discriminant-score",
  url: import.meta.url,
  scoreModels: [discriminant],
})
