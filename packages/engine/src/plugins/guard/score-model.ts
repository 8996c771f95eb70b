import type { Scored, ScoreModel } from "@cupel/plugin"
import { attempt } from "@cupel/schema"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type { Watch } from "./watch.ts"

const SCORE = [(x: number) => !(x < 0 || x > 1), "a score from 0 to 1, or NaN where there is none"] as const

export const guardScoreModel = (watch: Watch, model: ScoreModel): Pick<ScoreModel, "score"> => {
  watch.methods(model, ["score"])
  return {
    score: (context, options) =>
      Effect.promise(async () => model.score({ ...context, calls: context.calls.slice() }, options)).pipe(
        Effect.flatMap((outcome) => (Effect.isEffect(outcome) ? outcome : Effect.succeed(outcome))),
        Effect.catchCause((cause) =>
          Cause.hasInterrupts(cause)
            ? Effect.failCause(cause)
            : Effect.fail(watch.blame("score", Cause.squash(cause))),
        ),
        Effect.flatMap((scored: Scored) =>
          attempt(() => ({
            values: watch.numbers("the values that score returns", scored?.values, context.table.size, SCORE),
            state: watch.json("score", scored.state),
          })),
        ),
      ),
  }
}
