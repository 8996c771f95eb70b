import type { TestEntry } from "@cupel/schema"
import type { Values } from "@cupel/tables"

/** One way to use an extension. */
export interface Example {
  /** As they would stand beside `name` in a study file. */
  readonly options?: Readonly<Record<string, unknown>>
}

export interface AssayExample extends Example {
  /** Every way in which a result can be written; `negative` and `positive` by default. */
  readonly results?: ReadonlyArray<string | number>
  /** By default two tests, `first` and `second`, with uncertain rates. */
  readonly tests?: readonly [TestEntry, ...Array<TestEntry>]
  /** A few rows of any other columns that the model reads, such as protocols or covariates. */
  readonly columns?: Readonly<Record<string, Values>>
}

export interface ScoreModelExample extends Example {
  /** The subjects. By default 400, with a column `id` and three numeric columns `x`, `y` and `z` in [0, 1]. */
  readonly columns?: Readonly<Record<string, Values>>
  /** What paths in the options are relative to; the working folder by default. */
  readonly folder?: string
}

type ByName<E> = Readonly<Record<string, E | ReadonlyArray<E>>>

/** What the kit cannot guess, by point and then by name. An extension without an entry is given no options. */
export interface Examples {
  readonly scoreModels?: ByName<ScoreModelExample>
  readonly combiners?: ByName<Example>
  readonly assays?: ByName<AssayExample>
  readonly samplers?: ByName<Example>
  readonly measures?: ByName<Example>
  /** The seed of the simulated data; 1 by default. */
  readonly seed?: number
}
