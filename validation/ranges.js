// How often the 95% interval and the range hold the truth when a test's mistakes do follow the scores.
// Usage: node --conditions=cupel-source validation/ranges.js [COHORTS = 100]

import { table } from "../benchmarks/harness.js"
import { openWorld } from "../packages/engine/src/index.ts"
import { evaluate } from "../packages/engine/src/node/index.ts"

const cohorts = Number(process.argv[2] ?? 100)
const FIGURES = ["prevalence", "brier", "auc"]

const stated = { sensitivity: { correct: 60, of: 100 }, specificity: { correct: 196, of: 200 } }
const reader = {
  sensitivity: "unknown",
  specificity: "unknown",
  actual: { sensitivity: 0.8, specificity: 0.93 },
}

const row = table(
  "Tests",
  "Log odds ratio per SD of risk",
  ...FIGURES.map((metric) => `${metric}: interval, range`),
)
for (const [name, given, followsScores] of [
  ["One, with priors", [stated], 0.5],
  ["One, with priors", [stated], 1],
  ["Three, rates unknown", [reader, reader, reader], 1],
]) {
  const tests = given.map((test) => ({ ...test, followsScores }))
  const world = openWorld({
    subjects: 2000,
    prevalence: 0.25,
    scores: 1,
    tests,
    sampler: { chains: 2, draws: 500 },
  })
  const held = FIGURES.map(() => [0, 0])
  for (let seed = 0; seed < cohorts; seed++) {
    const { assessment, checks } = await evaluate(world.study, {
      table: world.cohort(seed).table,
      seed,
      threads: 1,
    })
    const intervals = assessment.metrics.filter(({ target }) => target === "truth")
    for (const [f, wanted] of FIGURES.entries()) {
      const { score, value } = world.known.find(({ metric }) => metric === wanted)
      for (const [kind, rows] of [intervals, checks.ranges].entries()) {
        const { lower, upper } = rows.find((each) => each.score === score && each.metric === wanted)
        held[f][kind] += +(lower <= value && value <= upper)
      }
    }
  }
  row(name, followsScores, ...held.map((pair) => `${pair.join(", ")} of ${cohorts}`))
}
