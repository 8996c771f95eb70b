// What study files and world files share: YAML with a version, whose problems are told by line.
import { Files } from "@cupel/plugin"
import {
  attempt,
  type CupelError,
  InputError,
  inputError,
  type Problem,
  type Provenance,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import { fingerprint } from "./fingerprint.ts"

export interface Document {
  readonly value: unknown
  readonly inputs: Provenance["inputs"]
  /** Gives the file and line to each problem that names only a key. */
  readonly locate: <A, R>(effect: Effect.Effect<A, CupelError, R>) => Effect.Effect<A, CupelError, R>
}

const MOST_BYTES = 1 << 20

/** A value that came from a program, and so has no lines. */
export const givenDocument = (value: unknown): Document => ({ value, inputs: [], locate: (effect) => effect })

export const readDocument = Effect.fnUntraced(function* (file: string, kind: "study" | "world") {
  const source = yield* (yield* Files).open(file)
  if (source.size > MOST_BYTES) {
    const cause = `A ${kind} file may be at most 1 MB.`
    return yield* inputError({ file, cause, remedy: `Give the ${kind}, not the data.` })
  }
  return yield* attempt(async (): Promise<Document> => {
    const [{ parseYaml }, bytes] = await Promise.all([import("./yaml.ts"), source.read(0, source.size)])
    const { value, lineOf } = parseYaml(bytes, file)
    const place = (problem: Problem): Problem =>
      problem.key && !problem.file ? { ...problem, file, row: lineOf(problem.key) } : problem
    const locate: Document["locate"] = Effect.mapError((error) =>
      error instanceof InputError ? inputError(...error.problems.map(place)) : error,
    )
    return { value, locate, inputs: [await fingerprint(source)] }
  })
}, Effect.scoped)

export const isMapping = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null && !Array.isArray(value)

export const refuseNewer = (
  { version }: Readonly<Record<string, unknown>>,
  kind: string,
  newest: number,
): void => {
  if (typeof version !== "number" || version <= newest) return
  const cause = `This ${kind} is in format ${version}, and this cupel reads up to format ${newest}.`
  throw inputError({ key: "version", cause, remedy: "Upgrade cupel." })
}
