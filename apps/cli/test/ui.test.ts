import { once } from "node:events"
import { createServer } from "node:net"
import { expect, test } from "vitest"
import { cupel } from "./cupel.ts"

test("a port that is taken exits 2 and says what to do", async () => {
  const taken = createServer().listen(0, "127.0.0.1")
  await once(taken, "listening")
  const { status, stderr } = cupel("ui", "--port", String(taken.address().port))
  taken.close()
  expect(status).toBe(2)
  expect(stderr).toContain("leave --port out")
})
