import { Workers } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { workersLayer } from "../src/index.ts"

/** How many of eight threads a job of twenty tasks starts. Each is a mock that echoes its input. */
const threadsUsed = async (memory, bytes) => {
  let started = 0
  const spawn = () => {
    let reply = () => {}
    started++
    return {
      send: ({ kind, id, input }) => kind === "run" && setTimeout(() => reply({ id, output: input })),
      listen: (receive) => {
        reply = receive
      },
      onDeath: () => {},
      stop: () => {},
    }
  }
  const inputs = [...new Array(20).keys()]
  const outputs = await Effect.gen(function* () {
    const team = yield* (yield* Workers).start({ name: "test/echo" }, undefined, { bytes })
    return yield* team.map("echo", inputs)
  }).pipe(Effect.scoped, Effect.provide(workersLayer({ threads: 8, memory, spawn })), Effect.runPromise)
  expect(outputs).toEqual(inputs)
  return started
}

it("uses as many threads as memory has room for, and always one", async () => {
  expect(await threadsUsed(100, undefined)).toBe(8)
  expect(await threadsUsed(undefined, 30)).toBe(8)
  expect(await threadsUsed(100, 30)).toBe(3)
  expect(await threadsUsed(100, 300)).toBe(1)
})
