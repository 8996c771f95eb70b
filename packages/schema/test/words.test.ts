import { expect, it } from "vitest"
import { count, decimal, examples, listed, percent, plural } from "../src/words.ts"

it("writes numbers as Intl does", () => {
  for (const n of [0, 999, 1000, 123456, -1234567]) expect(count(n)).toBe(n.toLocaleString("en"))
})

it("gives a rare share its figures, and zero no sign", () => {
  expect([percent(0.25), percent(0.00123), decimal(-0.0001), decimal(-0.5, 1)]).toEqual([
    "25.0%",
    "0.12%",
    "0.000",
    "−0.5",
  ])
})

it("agrees in number", () => {
  expect([plural(1, "row"), plural(1200, "row"), plural(0, "family", "families")]).toEqual([
    "1 row",
    "1,200 rows",
    "0 families",
  ])
})

it("lists names, and counts those that do not fit", () => {
  expect(
    [[], ["a"], ["a", "b"], ["a", "b", "c"], ["a", "b", "c", "d"]].map((names) => listed(names, 3)),
  ).toEqual(["", "a", "a and b", "a, b and c", "a, b and 2 others"])
  expect(examples(["a\u001b", "b"])).toBe('"a\\u001b" and "b"')
})
