// The parts that study files, world files and their options are described with.
import * as Schema from "effect/Schema"

/** An optional key, with the text that editors show for it. */
export const described = <S extends Schema.Top>(description: string, schema: S) =>
  Schema.optional(schema.annotate({ description }))

export const numberBetween = (minimum: number, maximum: number) =>
  Schema.Finite.check(Schema.isBetween({ minimum, maximum }))

export const wholeBetween = (minimum: number, maximum: number) =>
  Schema.Int.check(Schema.isBetween({ minimum, maximum }))
