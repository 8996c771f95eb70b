import * as Result from "effect/Result"
import type * as Schema from "effect/Schema"
import type * as AST from "effect/SchemaAST"
import type { Issue } from "effect/SchemaIssue"
import * as SchemaParser from "effect/SchemaParser"
import { inputError } from "./errors.ts"
import { suggest } from "./nearest.ts"

export type KeyPath = ReadonlyArray<PropertyKey>

/** Where a value came from, for messages. */
export interface Origin {
  readonly file?: string | undefined
  /** The key that holds the whole value. */
  readonly key?: string | undefined
}

interface Fault {
  readonly path: KeyPath
  readonly cause: string
  readonly remedy: string
}

const nouns: Partial<Record<AST.AST["_tag"], string>> = {
  String: "text",
  Number: "a number",
  Boolean: "true or false",
  Null: "null",
  Arrays: "a list in brackets, as in [first, second]",
}

const keysOf = (ast: AST.AST): Array<string> =>
  ast._tag === "Objects" ? ast.propertySignatures.map(({ name }) => String(name)) : []

const expectation = (ast: AST.AST): string => {
  if (typeof ast.annotations?.expected === "string") return ast.annotations.expected
  if (ast._tag === "Literal") return JSON.stringify(ast.literal)
  if (ast._tag === "Objects") return `a mapping with keys such as ${keysOf(ast).slice(0, 3).join(", ")}`
  if (ast._tag !== "Union") return nouns[ast._tag] ?? "another value"
  return [...new Set(ast.types.filter(({ _tag }) => _tag !== "Undefined").map(expectation))].join(" or ")
}

const remedyFor = (path: KeyPath, value: unknown, expected: string): string => {
  // YAML reads {of:45} as one key with no value.
  if (value === null && String(path.at(-1)).includes(":")) return "Put a space after the colon."
  if (typeof value === "number" && expected.startsWith("text"))
    return `Write ${expected}. A name goes in quotation marks: "${value}".`
  return `Write ${expected}.`
}

const misfit = (path: KeyPath, value: unknown, expected: unknown): Array<Fault> => {
  const shown = value === null || value === undefined ? "An empty value" : JSON.stringify(value).slice(0, 60)
  return [{ path, cause: `${shown} does not fit here.`, remedy: remedyFor(path, value, String(expected)) }]
}

const child = (value: unknown, key: PropertyKey): unknown =>
  (value as Record<PropertyKey, unknown> | null | undefined)?.[key]

const faults = (issue: Issue, path: KeyPath, value: unknown): Array<Fault> => {
  switch (issue._tag) {
    case "Pointer":
      return faults(issue.issue, [...path, ...issue.path], issue.path.reduce(child, value))
    case "Composite":
      return issue.issues.flatMap((inner) => faults(inner, path, value))
    case "Encoding":
      return faults(issue.issue, path, value)
    case "Filter":
      return misfit(path, value, issue.filter.annotations?.expected ?? "another value")
    case "MissingKey":
      return [
        { path, cause: "This is missing.", remedy: `Add it. ${issue.annotations?.description ?? ""}`.trim() },
      ]
    case "UnexpectedKey":
      return issue.ast._tag === "Objects"
        ? [{ path, cause: "This key is not known.", remedy: suggest(String(path.at(-1)), keysOf(issue.ast)) }]
        : [{ path, cause: "The list is too long.", remedy: "Remove this item." }]
    case "AnyOf": {
      // The alternative with faults under the fewest keys is most likely the one that was meant.
      const tried = issue.issues.map((inner) => faults(inner, path, value))
      const keys = (found: Array<Fault>) => new Set(found.map((fault) => fault.path[path.length])).size
      return tried.sort((a, b) => keys(a) - keys(b))[0] ?? misfit(path, value, expectation(issue.ast))
    }
    case "InvalidType":
      return misfit(path, value, expectation(issue.ast))
    default:
      return misfit(path, value, "another value")
  }
}

const written = (path: KeyPath): string =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "")

/** Decodes what a user wrote, or throws an `InputError` with every fault in it, unknown keys included. */
export const decodeInput = <A>(schema: Schema.Codec<A, unknown>, value: unknown, origin: Origin): A => {
  const result = SchemaParser.decodeUnknownResult(schema)(value, { errors: "all", onExcessProperty: "error" })
  if (Result.isSuccess(result)) return result.success
  const found = faults(result.failure, origin.key ? [origin.key] : [], value)
  throw inputError(...found.map(({ path, ...why }) => ({ file: origin.file, key: written(path), ...why })))
}
