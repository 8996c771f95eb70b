import { mkdirSync, readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { cupel, scratch } from "./cupel.ts"

const { path, write } = scratch()

write(
  "cohort.csv",
  `score,result\n${Array.from({ length: 200 }, (_, j) => `${j / 200},${Number((j * 37) % 200 < j)}\n`).join("")}`,
)

const source = (link) => `import { isMainThread } from "node:worker_threads"
export default {
  name: "outside",
  combiners: [{
    name: "power",
    description: "A score raised to a power.",
    prepare: () => null,
    design: (_, { scores }) => [scores[0].values],
    structure: () => ({
      weights: { kind: "simplex", columns: ["score"] },
      parameters: [{ name: "power", prior: { logNormal: [0, 0.5] } }],
      link: (pooled, [power]) => ${link},
    }),
  }],
}
`
const study = (plugin) =>
  write(
    "study.yaml",
    `data: cohort.csv
scores: [score]
tests: [{ result: result, sensitivity: 0.9, specificity: 0.95 }]
combiner: power
plugins: ["${plugin}"]
`,
  )
const evaluate = (plugin, threads, out = "out") =>
  cupel("evaluate", study(plugin), "--out", path(out), "--threads", threads, "--quiet")

mkdirSync(path("node_modules/only-esm"), { recursive: true })
write(
  "node_modules/only-esm/package.json",
  JSON.stringify({ name: "only-esm", type: "module", exports: { import: "./lib.js" } }),
)
write("node_modules/only-esm/lib.js", source("pooled ** power"))
write("my #1 pool.mjs", source("pooled ** power"))

test("a path and a package both load from the study's folder, and threads change no draw", () => {
  expect(evaluate("./my #1 pool.mjs", "1", "one")).toMatchObject({ status: 0, stderr: "" })
  expect(evaluate("only-esm", "2", "two")).toMatchObject({ status: 0, stderr: "" })
  expect(readFileSync(path("two/draws.csv"), "utf8")).toBe(readFileSync(path("one/draws.csv"), "utf8"))
})

test("predict applies a plugin's combiner, and refuses one that has changed since the fit", () => {
  write("edited.mjs", source("pooled ** power"))
  evaluate("./edited.mjs", "1", "fitted")
  const predict = () =>
    cupel("predict", path("fitted"), write("new.csv", "score\n0\n1\n"), "--out", path("risks.csv"))
  expect(predict().status).toBe(0)
  expect(readFileSync(path("risks.csv"), "utf8")).toMatch(/^1,0,0,0\r?\n2,1,1,1\r?$/m)
  write("edited.mjs", source("1 - pooled ** power"))
  expect(predict()).toMatchObject({ status: 2, stderr: expect.stringContaining('"outside" has changed') })
})

test("an error in a worker names the plugin and its line, with no stack trace", () => {
  write("thrower.mjs", source("(isMainThread ? pooled : pooled.a.b)"))
  const { status, stderr } = evaluate("./thrower.mjs", "2")
  expect(stderr).toMatch(
    /^Plugin "outside" failed: its combiner "power" threw in link: .*\(thrower\.mjs:12\)\n$/,
  )
  expect(status).toBe(2)
})

test.each([
  ["./absent.js", undefined, /line 5, plugins\[0\]: The plugin "\.\/absent\.js" was not found/],
  ["absent-package", undefined, /Install that package in/],
  ["./syntax.mjs", "export default {", /Plugin "\.\/syntax\.mjs" could not be loaded/],
  ["./named.mjs", "export const plugin = {}", /Plugin "\.\/named\.mjs" is malformed.*default export/],
])("%s is refused by name", (name, content, message) => {
  if (content) write(name, content)
  expect(cupel("plugins", study(name))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) })
})

test("cupel plugins lists the built-ins with their options, and a study's plugins", () => {
  const { stdout } = cupel("plugins", study("only-esm"))
  expect(stdout).toMatch(/^ {2}linear\n.*\n +select \(true or false\): Let each/m)
  expect(stdout).toMatch(/power {2}\(from outside\)\n +A score raised to a power/)
  const listed = JSON.parse(cupel("plugins", path("node_modules/only-esm"), "--json").stdout)
  expect(listed).toContainEqual(
    expect.objectContaining({ point: "combiners", name: "power", plugin: "outside" }),
  )
})
