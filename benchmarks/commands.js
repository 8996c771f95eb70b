// Time and peak memory of each command that works on a cohort, and of the library call, on fresh simulated data.
// Usage: node benchmarks/commands.js [--huge]   (--huge adds 100,000 and a million subjects)
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { enlargeCarriers } from "./enlarge.js"
import { cupel, inRepository, repeated, scratch, table, timed } from "./harness.js"

const at = (...parts) => join(scratch, ...parts)
const oneTest = [{ sensitivity: { correct: 120, of: 200 }, specificity: { correct: 495, of: 500 } }]
const reader = {
  sensitivity: "unknown",
  specificity: "unknown",
  actual: { sensitivity: 0.8, specificity: 0.9 },
}

const simulate = (shape, seed) => {
  writeFileSync(
    at("world.json"),
    JSON.stringify({ prevalence: 0.2, subjects: 3000, scores: 3, tests: oneTest, ...shape }),
  )
  return cupel("simulate", "cohort", at("world.json"), "--out", at("cohort"), "--seed", seed)
}
const evaluate = (study, seed) => cupel("evaluate", study, "--out", at("results"), "--seed", seed)

const library = `
  import { evaluate } from "${pathToFileURL(inRepository("packages/engine/dist/node/index.js"))}"
  await evaluate(${JSON.stringify(at("cohort", "study.yaml"))})`

/** Each uses what those before it wrote. */
const commands = {
  "`simulate cohort`": (seed, subjects) => simulate({ subjects }, seed),
  "`init`": (seed) => cupel("init", at("cohort", "cohort.csv"), "--out", at(`draft-${seed}.yaml`)),
  "`evaluate`": (seed) => evaluate(at("cohort", "study.yaml"), seed),
  "`evaluate()` from the library, writing nothing": () =>
    timed(process.execPath, ["--input-type=module", "-e", library]),
  "`predict`": () => cupel("predict", at("results"), at("cohort", "cohort.csv"), "--out", at("risks.csv")),
  "`plan`": (seed) => cupel("plan", at("results"), "--budget", 100, "--out", at("plan.csv"), "--seed", seed),
  "`diagnose`": () => cupel("diagnose", at("results", "draws.csv"), "--out", at("diagnostics.csv")),
  "`compare`": (seed) =>
    cupel("compare", at("cohort", "study.yaml"), "--out", at("comparison"), "--seed", seed),
  "`simulate study`, 20 replicates": (seed) =>
    cupel(
      "simulate",
      "study",
      at("world.json"),
      "--replicates",
      20,
      "--out",
      at("simulation"),
      "--seed",
      seed,
    ),
}

const shown = ({ seconds, megabytes }) =>
  `${seconds.toFixed(seconds < 1 ? 2 : 1)} s, ${megabytes.toFixed(0)} MB`

const sizes = [300, 3000, 30_000]
const cells = Object.fromEntries(Object.keys(commands).map((name) => [name, []]))
for (const subjects of sizes) {
  for (const [name, run] of Object.entries(commands)) {
    const slow = subjects > 3000 && /compare|study/.test(name)
    cells[name].push(shown(await repeated(slow ? 1 : 3, (seed) => run(seed, subjects))))
  }
}
const bySize = table(
  "Three scores, one test",
  ...sizes.map((size) => `${size.toLocaleString("en")} subjects`),
)
for (const [name, row] of Object.entries(cells)) bySize(name, ...row)

const byShape = table("Run", "Time and memory")
byShape("`node -e 0`", shown(await repeated(15, () => timed(process.execPath, ["-e", "0"]))))
byShape("`cupel --help`", shown(await repeated(15, () => cupel("--help"))))
for (const name of ["flexible", "linear", "paper"]) {
  byShape(
    `\`examples/carriers/${name}.yaml\``,
    shown(await repeated(9, (seed) => evaluate(inRepository(`examples/carriers/${name}.yaml`), seed))),
  )
}
const shapes = {
  "50 scores": { scores: 50 },
  "20 strata": { strata: 20 },
  "Five tests of unknown accuracy": { tests: new Array(5).fill(reader) },
  "A prevalence of 1%": { prevalence: 0.01 },
  ...(process.argv.includes("--huge") && {
    "100,000 subjects": { subjects: 1e5 },
    "1,000,000 subjects": { subjects: 1e6 },
  }),
}
for (const [name, shape] of Object.entries(shapes)) {
  const run = async (seed) => {
    await simulate(shape, seed)
    return evaluate(at("cohort", "study.yaml"), seed)
  }
  byShape(name, shown(await repeated(shape.subjects ? 1 : 3, run)))
}
for (const subjects of [33_420, ...(process.argv.includes("--huge") ? [1e5, 1e6] : [])]) {
  enlargeCarriers(subjects, at("carriers"))
  const once = await repeated(1, (seed) => evaluate(at("carriers", "flexible.yaml"), seed))
  byShape(`The carriers study with ${subjects.toLocaleString("en")} subjects`, shown(once))
}
