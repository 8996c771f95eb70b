import fc from "fast-check"
import { expect, test } from "vitest"
import { openShared } from "../src/host/files.ts"

test("any sequence of reads gives the file's own bytes, even when a reader writes over what it was given", async () => {
  const bytes = Buffer.from(new Uint8Array(3_000_000).map((_, i) => i % 251))
  const length = fc.oneof(fc.nat(500), fc.nat(600_000))
  const reads = fc.array(fc.tuple(fc.nat(bytes.length + 10), length, fc.boolean()), { maxLength: 12 })
  const property = fc.asyncProperty(reads, async (sequence) => {
    const source = await openShared(new File([bytes], "x.bed"))
    for (const [offset, size, given] of [...sequence, ...sequence]) {
      const read = await source.read(offset, size, given ? new Uint8Array(size) : undefined)
      expect(bytes.subarray(offset, offset + size).equals(read)).toBe(true)
      read.fill(0)
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 30 })
})
