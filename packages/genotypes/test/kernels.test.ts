import { stream } from "@cupel/numerics"
import { expect, it } from "vitest"
import {
  callCounter,
  callScorer,
  exactlySummable,
  matchVariants,
  OUTCOMES,
  packVariants,
  sitesOf,
} from "../src/index.ts"

const ROWS = 21
const SIZES = [1, 63, 129, 1025, 33_001]

/** Fills a buffer, its spare bits and later rows included, and gives each row's copies. */
const fill = (buffer, samples, rng) => {
  const stride = Math.ceil(samples / 4)
  for (let at = 0; at < 40 * stride; at++) buffer[at] = rng.integer(256)
  const copies = (row, j) =>
    [2, -1, 1, 0][Math.floor(buffer[row * stride + Math.floor(j / 4)] / 4 ** (j % 4)) % 4]
  return Array.from({ length: ROWS }, (_, row) => Array.from({ length: samples }, (_, j) => copies(row, j)))
}

it.each(SIZES)("counts %i samples as a plain loop does", (samples) => {
  const rng = stream(samples)
  const groups = Int32Array.from({ length: samples }, () => rng.integer(4) - 1)
  const counter = callCounter(groups, 3)
  const expected = new Uint32Array(ROWS * 9)
  for (const [row, own] of fill(counter.buffer, samples, rng).entries())
    for (const [j, copies] of own.entries())
      if (copies >= 0 && groups[j] >= 0) expected[9 * row + 3 * copies + groups[j]]++
  expect(counter.count(ROWS)).toEqual(expected)
})

it.each(SIZES)("scores %i samples exactly as a plain loop does", (samples) => {
  const rng = stream(samples)
  const raw = Float64Array.from({ length: ROWS * 6 }, () => rng.normal())
  const weights = exactlySummable(raw, 2)
  expect(Math.max(...raw.map((x, i) => Math.abs(x - weights[i])))).toBeLessThan(1e-13)
  const scorer = callScorer(samples, 2)
  const expected = new Float64Array(2 * samples)
  for (const [row, own] of fill(scorer.buffer, samples, rng).entries())
    for (const [j, copies] of own.entries())
      for (const s of [0, 1]) if (copies >= 0) expected[2 * j + s] += weights[6 * row + 2 * copies + s]
  scorer.add(ROWS, weights)
  expect(scorer.take().every((sum, at) => sum === expected[at])).toBe(true)
})

it.each([
  ["1 a 5 A G", "chr1 b 5 a g", "same"],
  ["23 a 5 AT A", "chrX a 5 A AT", "swapped"],
  ["1 a 5 A .", "1 a 5 G A", "swapped"],
  ["1 a 5 A G", "1 a 5 C T", "flipped_and_swapped"],
  ["1 a 5 A G", "1 a 5 A C", "other_alleles"],
  ["1 a 5 A G", "2 a 5 A G", "absent"],
  ["0 a 0 A G", "0 a 0 A G", "same"],
  ["0 a 0 A G", "0 b 0 A G", "absent"],
])("looks for %s in %s: %s", (wanted, offered, outcome) => {
  const sites = (text) => {
    const [chromosome, id, position, allele, other] = text.split(" ")
    return sitesOf(packVariants([{ chromosome, id, position: Number(position), allele, other }]))
  }
  expect(OUTCOMES[matchVariants(sites(wanted), sites(offered)).outcomes[0]]).toBe(outcome)
})
