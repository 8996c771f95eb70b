import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

/** One thing wrong with the user's input: where it is, why it is wrong, and what to do. */
export const Problem = Schema.Struct({
  file: Schema.optional(Schema.String),
  /** The row as a spreadsheet numbers it or, beside a `key`, the line of the study file. */
  row: Schema.optional(Schema.Int),
  column: Schema.optional(Schema.String),
  /** A place in the study file, such as `tests[0].sensitivity`. */
  key: Schema.optional(Schema.String),
  cause: Schema.String,
  remedy: Schema.String,
})
export type Problem = typeof Problem.Type

export const describeProblem = ({ file, row, column, key, cause, remedy }: Problem): string => {
  const place = [file, row && `${key ? "line" : "row"} ${row}`, column && `column "${column}"`, key]
    .filter(Boolean)
    .join(", ")
  return `${place ? `${place}: ` : ""}${cause} ${remedy}`
}

/** The input cannot be used as it is. Holds every problem that was found. */
export class InputError extends Schema.TaggedError<InputError>()("InputError", {
  problems: Schema.Array(Problem),
}) {
  override get message(): string {
    return this.problems.map(describeProblem).join("\n")
  }
}

export const inputError = (...problems: ReadonlyArray<Problem>): InputError => new InputError({ problems })

/** A plugin could not be loaded, threw, or broke its contract. */
export class PluginError extends Schema.TaggedError<PluginError>()("PluginError", {
  plugin: Schema.String,
  reason: Schema.String,
}) {
  override get message(): string {
    return `Plugin "${this.plugin}" ${this.reason}`
  }
}

/** The machine let the run down: a full disk, a dead worker. */
export class HostError extends Schema.TaggedError<HostError>()("HostError", { reason: Schema.String }) {
  override get message(): string {
    return this.reason
  }
}

/** The chains did not converge, so there is no answer to give. */
export class ConvergenceError extends Schema.TaggedError<ConvergenceError>()("ConvergenceError", {
  /** A sentence for each quantity that fell short. */
  shortfalls: Schema.Array(Schema.String),
  remedy: Schema.String,
}) {
  override get message(): string {
    return ["The chains did not converge.", ...this.shortfalls.map((s) => `  ${s}`), this.remedy].join("\n")
  }
}

/** Every failure that a caller can act on. Anything else that is thrown is a bug. */
export const CupelError = Schema.Union([InputError, PluginError, HostError, ConvergenceError])
export type CupelError = typeof CupelError.Type

export const isCupelError: (value: unknown) => value is CupelError = Schema.is(CupelError)

const failOrDie = (thrown: unknown): Effect.Effect<never, CupelError> =>
  isCupelError(thrown) ? Effect.fail(thrown) : Effect.die(thrown)

/** Runs plain code, which may be asynchronous, and turns a thrown {@link CupelError} into a failure. */
export const attempt = <A>(run: (signal: AbortSignal) => A | Promise<A>): Effect.Effect<A, CupelError> =>
  Effect.tryPromise({ try: async (signal) => run(signal), catch: (thrown) => thrown }).pipe(
    Effect.catch(failOrDie),
  )

/** Gathers the problems of many checks, so that the user hears of them all at once. */
export class Problems {
  readonly found: Array<Problem> = []

  add(problem: Problem): void {
    this.found.push(problem)
  }

  /** The check's value, or undefined when it threw an {@link InputError}, whose problems are kept. */
  check<A>(run: () => A): A | undefined {
    try {
      return run()
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown
      this.found.push(...thrown.problems)
      return undefined
    }
  }

  throwIfAny(): void {
    const distinct = new Map(this.found.map((problem) => [describeProblem(problem), problem]))
    if (distinct.size > 0) throw inputError(...distinct.values())
  }
}
