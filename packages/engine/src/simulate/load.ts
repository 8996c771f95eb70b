import type { Files } from "@cupel/plugin"
import { attempt, type CupelError, decodeInput, inputError } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { roleProblems } from "../cohort/roles.ts"
import { givenDocument, isMapping, readDocument, refuseNewer } from "../study/document.ts"
import { openWorld, type Simulator } from "./cohort.ts"
import { WORLD_VERSION, World, type WorldTest } from "./world.ts"

/** A world file, if there is one, with some of its keys overruled. */
export interface ChangedWorld {
  readonly file: string | undefined
  readonly changes: Partial<World>
  /** The rates of its one test, whose other keys stay. A world with no test or several gets just this one. */
  readonly rates?: Partial<Pick<WorldTest, "sensitivity" | "specificity">> | undefined
}

/** A world, or the path of a world file, or such a file with changes. */
export type WorldSource = string | World | ChangedWorld

export interface LoadedWorld {
  readonly world: World
  readonly simulator: Simulator
  /** What the paths of the world's plugins are relative to. */
  readonly file: string | undefined
}

const decodeWorld = (written: Readonly<Record<string, unknown>>, { changes, rates }: ChangedWorld): World => {
  refuseNewer({ ...written, ...changes }, "world", WORLD_VERSION)
  const only = Array.isArray(written.tests) && written.tests.length === 1 ? written.tests[0] : {}
  return decodeInput(World, { ...written, ...changes, ...(rates && { tests: [{ ...only, ...rates }] }) }, {})
}

/** The columns that a simulated cohort has besides its scores and results. */
const RESERVED = ["id", "group"]

const refuseClashes = ({ study }: Simulator): void => {
  const names = [
    ...(study.scores ?? []).map((name, m) => [String(name), `scores[${m}].name`] as const),
    ...study.tests.map(({ result }, t) => [result, `tests[${t}].result`] as const),
  ]
  const clashes = names
    .filter(([name]) => RESERVED.includes(name.toLowerCase()))
    .map(([name, key]) => ({
      key,
      cause: `The cohort has its own column "${name}".`,
      remedy: "Rename this.",
    }))
  const problems = [...roleProblems(study), ...clashes]
  if (problems.length > 0) throw inputError(...problems)
}

/** Reads and checks a world, and works out its population. */
export const loadWorld = Effect.fnUntraced(function* (
  source: WorldSource,
): Effect.fn.Return<LoadedWorld, CupelError, Files> {
  const changed: ChangedWorld =
    typeof source === "string"
      ? { file: source, changes: {} }
      : "changes" in source
        ? source
        : { file: undefined, changes: source }
  const { file } = changed
  const { value, locate } = file === undefined ? givenDocument({}) : yield* readDocument(file, "world")
  if (!isMapping(value)) {
    const cause = "This is not a world: it has no keys such as prevalence and tests."
    return yield* inputError({ file, cause, remedy: "See cupel simulate --help for an example." })
  }
  return yield* attempt(() => {
    const world = decodeWorld(value, changed)
    const simulator = openWorld(world)
    refuseClashes(simulator)
    return { world, simulator, file }
  }).pipe(locate)
})
