import type { Files } from "@cupel/plugin"
import { attempt, type CupelError, decodeInput, InputError, inputError, type Problem } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { roleProblems } from "../cohort/roles.ts"
import { readStudyFile } from "../study/load.ts"
import { openWorld, type Simulator } from "./cohort.ts"
import { WORLD_VERSION, World } from "./world.ts"

/** A world, the path of a world file, or such a file with some of its keys overruled. */
export type WorldSource =
  string | World | { readonly file: string | undefined; readonly changes: Partial<World> }

export interface LoadedWorld {
  readonly world: World
  readonly simulator: Simulator
  /** What the paths of the world's plugins are relative to. */
  readonly file: string | undefined
}

const decodeWorld = (value: unknown): World => {
  const version = (value as { version?: unknown } | null)?.version
  if (typeof version !== "number" || version <= WORLD_VERSION) return decodeInput(World, value, {})
  const cause = `This world is in format ${version}, and this cupel reads up to format ${WORLD_VERSION}.`
  throw inputError({ key: "version", cause, remedy: "Upgrade cupel." })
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
  const { file, changes } =
    typeof source === "string"
      ? { file: source, changes: {} }
      : "changes" in source
        ? source
        : { file: undefined, changes: source }
  const { value, lineOf } = file === undefined ? { value: {}, lineOf: undefined } : yield* readStudyFile(file)
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    const cause = "This is not a world: it has no keys such as prevalence and tests."
    return yield* inputError({ file, cause, remedy: "See cupel simulate --help for an example." })
  }
  const place = (problem: Problem): Problem => ({ ...problem, file, row: lineOf?.(problem.key ?? "") })
  return yield* attempt(() => {
    const world = decodeWorld({ ...value, ...changes })
    const simulator = openWorld(world)
    refuseClashes(simulator)
    return { world, simulator, file }
  }).pipe(
    Effect.mapError((error) =>
      error instanceof InputError ? inputError(...error.problems.map(place)) : error,
    ),
  )
})
