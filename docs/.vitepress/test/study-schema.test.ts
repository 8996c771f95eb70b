import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import Ajv from "ajv/dist/2020.js"
import { expect, test } from "vitest"
import { parse } from "yaml"
import { root } from "./examples.ts"

const read = (path) => readFileSync(join(root, path), "utf8")
const published = JSON.parse(read("docs/public/study.schema.json"))
const accepts = new Ajv({ strict: false }).compile(published)
const study = parse(read("examples/carriers/paper.yaml"), { merge: true })

test("the published schema is current (pnpm docs:schema rewrites it)", () => {
  const printed = execFileSync(process.execPath, [join(root, "apps/cli/bin.js"), "plugins", "--schema"])
  expect(published).toEqual(JSON.parse(printed))
})

test.each([
  [{}, true],
  [{ combiner: { name: "linear", select: false } }, true],
  [{ combiner: { name: "from-a-plugin", anything: 1 } }, true],
  [{ sampler: { chains: 2 } }, true],
  [{ sampler: { name: "nuts", chains: 2, acceptance: 0.9 } }, true],
  [{ scores: [{ model: { name: "logistic", intercept: 0, coefficients: { age: 1 } } }] }, true],
  [{ combiner: { name: "linear", selekt: false } }, false],
  [{ sampler: { name: "nuts", acceptance: 2 } }, false],
  [{ measures: [{ name: "net_benefit" }] }, false],
  [{ scores: [{ model: { name: "logistic" } }] }, false],
  [{ tests: [{ result: "r", sensitivity: 0.9 }] }, false],
  [{ stratas: [] }, false],
  [{ id: null }, false],
])("an editor judges %j valid: %s", (change, valid) => {
  expect(accepts({ ...study, ...change })).toBe(valid)
})
