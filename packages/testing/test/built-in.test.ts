import { builtIn } from "@cupel/engine"
import { expect, test } from "vitest"
import { checkPlugin } from "../src/index.ts"

const atThreshold = { options: { threshold: 0.2 } }

test("the built-ins conform", async () => {
  const verdicts = await checkPlugin(builtIn, {
    scoreModels: {
      column: { options: { column: "x" } },
      logistic: { options: { intercept: -1, coefficients: { x: 2, y: -1 } } },
    },
    combiners: { linear: [{}, { options: { select: false } }] },
    measures: Object.fromEntries(
      ["net_benefit", "sensitivity", "specificity", "ppv", "npv"].map((name) => [name, atThreshold]),
    ),
  })
  expect(verdicts).toContainEqual({ extension: 'combiner "flexible"', claim: "recovers known parameters" })
})
