import { expect, it } from "vitest"
import { decodeInput, Study } from "../src/index.ts"

const test = { result: "pcr", sensitivity: 0.9, specificity: 1 }

it.each([
  [
    { sensitivity: { interval: [70, 80] } },
    {},
    /^tests\[0\]\.sensitivity\.interval\[0\]: 70 .* between 0 and 1/,
  ],
  [{ sensitivity: { "correct:30": null, "of:40": null } }, {}, /Put a space after the colon/],
  [{ sensitivity: { corect: 3, of: 4 } }, {}, /Did you mean "correct"/],
  [{ sensitivity: { sscp: 0.6, csge: 70 } }, {}, /^tests\[0\]\.sensitivity\.csge: 70/],
  [{}, { covariates: [2024] }, /quotation marks: "2024"/],
  [{}, { strata: "site" }, /a list in brackets/],
])("names the slip in %j %j", (rates, keys, message) =>
  expect(() => decodeInput(Study, { data: "d.csv", tests: [{ ...test, ...rates }], ...keys }, {})).toThrow(
    message,
  ),
)
