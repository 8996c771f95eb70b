import { Files } from "@cupel/plugin"
import { attempt } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { importPlugin } from "./import.ts"

/** Loads the plugins that the study file `from` names. */
export const loadPlugins = Effect.fnUntraced(function* (specifiers: ReadonlyArray<string>, from: string) {
  const files = yield* Files
  return yield* attempt(() => Promise.all(specifiers.map((path) => importPlugin(files.resolve(from, path)))))
})
