import { Files } from "@cupel/plugin"
import { attempt, type ByteSource } from "@cupel/schema"
import * as Effect from "effect/Effect"

/** Opens a file, decodes it and closes it. */
export const readWith = <A>(path: string, decode: (source: ByteSource) => Promise<A>) =>
  Effect.gen(function* () {
    const source = yield* (yield* Files).open(path)
    return yield* attempt(() => decode(source))
  }).pipe(Effect.scoped)
