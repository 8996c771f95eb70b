import { Files } from "@cupel/plugin"
import { attempt, type CupelError, type TableOptions, tableOptionsOf } from "@cupel/schema"
import { readTable } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { noSubjects } from "../cohort/exclusions.ts"
import { type RoleSuggestion, suggestRoles } from "./roles.ts"

export { type Role, type RoleSuggestion, suggestRoles } from "./roles.ts"

export interface InitOptions extends TableOptions {
  /** Where to write the study. A file that is already there is never replaced. */
  readonly out?: string | undefined
}

export interface Draft {
  /** The study, as YAML. */
  readonly study: string
  readonly subjects: number
  readonly roles: ReadonlyArray<RoleSuggestion>
}

/** A study may hold hours of the user's work, so only an empty file counts as an earlier output. */
const NOTHING = /^$/

/** Drafts a study from a table's columns, and leaves the error rates for the user. */
export const init = (
  path: string,
  { out, ...given }: InitOptions = {},
): Effect.Effect<Draft, CupelError, Files> =>
  Effect.gen(function* () {
    const files = yield* Files
    const options = tableOptionsOf(given)
    const source = yield* files.open(path)
    const table = yield* attempt(() => readTable(source, options))
    if (table.size === 0) return yield* noSubjects(table)
    const roles = suggestRoles(table)
    const { draftStudy } = yield* Effect.promise(() => import("./draft.ts"))
    const data = (out !== undefined && files.relative?.(out, path)) || path
    const study = draftStudy(data, roles, options)
    if (out !== undefined) yield* files.writeFile(out, study, NOTHING)
    return { study, subjects: table.size, roles }
  }).pipe(Effect.scoped)
