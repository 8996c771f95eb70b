import * as Effect from "effect/Effect"

/** Records the seconds that each stage of a run takes. */
export const makeStopwatch = () => {
  const timings: Record<string, number> = {}
  const timed = <A, E, R>(stage: string, effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.suspend(() => {
      const start = performance.now()
      return Effect.tap(effect, () =>
        Effect.sync(() => Object.assign(timings, { [stage]: Math.round(performance.now() - start) / 1000 })),
      )
    })
  return { timings, timed }
}
