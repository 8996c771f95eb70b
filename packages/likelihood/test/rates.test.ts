import { describe, expect, it } from "vitest"
import { interpretRate, prepareRates } from "../src/index.ts"

describe("a stated rate", () => {
  it("adds half a count to each side", () => {
    expect(interpretRate({ correct: 27, of: 45 }, "")).toEqual([27.5, 18.5])
  })

  // The intervals are R 4.2's qbeta(c(0.025, 0.975), a, b).
  it.each([
    [[0.8280400692094, 0.9768265048632], 45, 4],
    [[0.003141890448198, 0.672475056586438], 0.8, 3],
    [[0.9784980381866, 0.9931756379882], 900, 12],
  ])("finds the beta distribution with the interval %j", (interval, a, b) => {
    const shapes = interpretRate({ interval }, "")
    expect(shapes[0] / a).toBeCloseTo(1, 6)
    expect(shapes[1] / b).toBeCloseTo(1, 6)
  })

  it.each([{ correct: 5, of: 4 }, { interval: [0.9, 0.8] }, { interval: [0.9, 1] }])("refuses %j", (rate) => {
    expect(() => interpretRate(rate, "tests[0].sensitivity")).toThrow(/tests\[0\]\.sensitivity/)
  })
})

describe("order constraints", () => {
  const prepare = (sensitivity, order, specificity = 1) =>
    prepareRates({ subtypes: [], tests: [{ result: "r", protocol: "p", sensitivity, specificity, order }] })

  it("carry known rates along a chain", () => {
    const { parameters } = prepare({ a: 0.4, b: "unknown", c: "unknown", d: 0.9 }, [["a", "b", "c", "d"]])
    expect(parameters.map(({ within }) => within)).toEqual([
      [0.4, 0.9],
      [0.4, 0.9],
    ])
    expect(parameters[1].above).toEqual([{ name: "sensitivity[r,b]", complement: false }])
  })

  it("keep a test better than chance", () => {
    expect(prepare({ a: "unknown" }, [], 0.75).parameters[0].within).toEqual([0.25, 1])
    expect(() => prepare({ a: 0.3 }, [], 0.6)).toThrow(/better than chance/)
  })

  it("name a circle", () => {
    const rates = { a: "unknown", b: "unknown", c: "unknown" }
    expect(() =>
      prepare(rates, [
        ["a", "b", "c"],
        ["c", "a"],
      ]),
    ).toThrow(/a < b and b < c and c < a/)
  })

  it("refuse known rates in the wrong order, however far apart", () => {
    expect(() => prepare({ a: 0.9, b: "unknown", c: 0.5 }, [["a", "b", "c"]])).toThrow(
      /No error rates can satisfy/,
    )
  })

  it("refuse a protocol that has no sensitivity", () => {
    expect(() => prepare({ sscp: "unknown", csge: 0.5 }, [["scp", "csge"]])).toThrow(/Did you mean "sscp"/)
  })
})
