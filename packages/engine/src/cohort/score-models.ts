import { expit } from "@cupel/numerics"
import { defineScoreModel, type ScoreModel } from "@cupel/plugin"
import { inputError, Problems, type Table } from "@cupel/schema"
import * as Schema from "effect/Schema"

const Range = Schema.Tuple([Schema.Finite, Schema.Finite])

const outOfRange = (
  table: Table,
  column: string,
  values: Float64Array,
  range: typeof Range.Type | undefined,
) => {
  const [low, high] = range ?? [0, 1]
  const outside = (value: number) => value < Math.min(low, high) || value > Math.max(low, high)
  const first = values.findIndex(outside)
  if (first < 0) return undefined
  const count = values.filter(outside).length
  const percentages = !range && count > 1 && !values.some((value) => value < 0 || value > 100)
  return inputError({
    file: table.file,
    row: table.rows[first],
    column,
    cause: `The score ${values[first]} is not between ${low} and ${high}${count > 1 ? `, nor are ${count - 1} more` : ""}.`,
    remedy: percentages
      ? `If these are percentages, list the score as { column: ${column}, range: [0, 100] }; for another scale, give its ends.`
      : `Correct the cell, or give the scale's ends, as in { column: ${column}, range: [0, 45] }.`,
  })
}

const columnModel = defineScoreModel({
  name: "column",
  description: "A score that is already a column of the table.",
  options: Schema.Struct({
    column: Schema.String,
    range: Schema.optional(
      Range.annotate({ description: "The values that stand for a risk of 0 and of 1." }),
    ),
  }),
  score: ({ table }, { column, range }) => {
    const values = table.numbers(column)
    const [low, high] = range ?? [0, 1]
    if (low === high)
      throw inputError({ column, cause: "The two ends of its range are equal.", remedy: "Correct them." })
    const error = outOfRange(table, column, values, range)
    if (error) throw error
    return { values: range ? values.map((value) => Math.abs((value - low) / (high - low))) : values }
  },
})

const logisticModel = defineScoreModel({
  name: "logistic",
  description: "A published logistic formula: expit(intercept + Σ coefficient × column).",
  options: Schema.Struct({
    intercept: Schema.Finite,
    coefficients: Schema.Record(Schema.String, Schema.Finite).annotate({ description: "By column." }),
  }),
  score: ({ table }, { intercept, coefficients }) => {
    const problems = new Problems()
    const logOdds = new Float64Array(table.size).fill(intercept)
    for (const [column, coefficient] of Object.entries(coefficients)) {
      problems.check(() => {
        const binary = table.kind(column) === "binary"
        const values = binary ? table.binary(column) : table.numbers(column)
        for (let j = 0; j < table.size; j++)
          logOdds[j]! += binary && values[j]! < 0 ? Number.NaN : coefficient * values[j]!
      })
    }
    problems.throwIfAny()
    return { values: logOdds.map(expit) }
  },
})

export const tableScoreModels: ReadonlyArray<ScoreModel> = [columnModel, logisticModel]
