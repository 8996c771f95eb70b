import { pairCount } from "@cupel/manb"
import { stream } from "@cupel/numerics"
import { memorySource } from "@cupel/tables"
import { expect, it } from "vitest"
import { pairsJob } from "../src/manb/jobs.ts"
import { tilesOf } from "../src/manb/pairs.ts"

it.each([
  [1, 0, 3],
  [5000, 4900, 30_001],
  [801, 790, 1_000_003],
  [64, 64, 20_000_000],
])("covers %i terms on %i rows of %i subjects once, in small tiles", (terms, rows, subjects) => {
  let [subject, term] = [0, 0]
  for (const { from, to, first, end } of tilesOf(terms, rows, subjects)) {
    expect([from, first, from % 4]).toEqual([subject, term, 0])
    expect((rows * (to - from)) / 4).toBeLessThan(70e6)
    expect(8 * (pairCount(end) - pairCount(first))).toBeLessThan(10e6)
    ;[subject, term] = end === terms ? [to, 0] : [from, end]
  }
  expect([subject, term]).toEqual([subjects, 0])
})

it("sums a tile's products as a plain loop does", async () => {
  const [samples, stride, rng] = [2311, 578, stream(1)]
  const bed = Uint8Array.from({ length: 3 + 6 * stride }, () => rng.integer(256))
  const groups = Int32Array.from({ length: samples }, () => rng.integer(5) - 1)
  const codes = groups.map(() => rng.integer(4) - 1)
  const terms = [0, 1, 1, 2, 3, 4, undefined].map((row) => ({
    values: Int16Array.from([0, 1, 2], () => rng.integer(4095) - 2047),
    ...(row === undefined ? { codes } : { row }),
  }))
  const wanted = Int32Array.of(0, 1, 3, 4, 5)
  const termAt = ({ values, row }, j) =>
    values[
      row === undefined
        ? codes[j]
        : [2, -1, 1, 0][(bed[3 + wanted[row] * stride + (j >> 2)] >> (2 * (j & 3))) & 3]
    ] ?? 0
  const { pairs } = await pairsJob.open(
    { samples, groups, files: [{ path: "x.bed", layout: { samples } }] },
    { open: async () => memorySource("x.bed", bed) },
  )
  const batch = { size: 5, runs: [{ file: 0, part: { first: 0, size: 6 }, wanted }] }
  for (const [from, to, first, end] of [
    [0, 1100, 0, 3],
    [0, 1100, 3, 7],
    [1100, samples, 5, 7],
  ]) {
    const subjects = [...groups.keys()].filter((j) => j >= from && j < to && groups[j] >= 0)
    const expected = terms
      .slice(first, end)
      .flatMap((a, i) =>
        terms
          .slice(0, first + i + 1)
          .map((b) => subjects.reduce((sum, j) => sum + termAt(a, j) * termAt(b, j), 0)),
      )
    expect([...(await pairs({ ...batch, block: 0, terms: terms.slice(0, end), first, from, to }))]).toEqual(
      expected,
    )
  }
})
