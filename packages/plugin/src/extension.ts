import type * as Schema from "effect/Schema"

/** What the five kinds of extension share. */
export interface Extension<Options = unknown> {
  /** The name that a study file uses. */
  readonly name: string
  readonly description: string
  /** A struct of the options that may stand beside `name`. Without one, there are none. */
  readonly options?: Schema.Codec<Options, unknown>
}
