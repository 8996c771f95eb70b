// How often each finding is raised on simulated studies: sound ones (false alarms) and unsound ones (power).
// Usage: node --conditions=cupel-source validation/findings.js [COHORTS = 100] [WORDS IN A WORLD'S NAME]

import { table } from "../benchmarks/harness.js"
import { openWorld } from "../packages/engine/src/index.ts"
import { evaluate } from "../packages/engine/src/node/index.ts"
import { stream } from "../packages/numerics/src/index.ts"
import { tableFromColumns } from "../packages/tables/src/index.ts"

const [cohorts = 100, only = ""] = process.argv.slice(2)

const stated = { sensitivity: { correct: 60, of: 100 }, specificity: { correct: 196, of: 200 } }
const exact = { sensitivity: 0.6, specificity: 1 }
const reader = (sensitivity, specificity, more) => ({
  sensitivity: "unknown",
  specificity: "unknown",
  actual: { sensitivity, specificity },
  ...more,
})
const readers = (more) => [
  reader(0.7, 0.97, more),
  reader(0.8, 0.93, more),
  reader(0.9, 0.85, more),
  reader(0.75, 0.95, more),
]
const world = (tests, more) => ({ subjects: 2000, prevalence: 0.25, tests, ...more })

// Each of these alters a cohort's columns, and returns what the study must then say.
const verify = (columns, { status }, rng) => {
  const chosen = (j) => rng.uniform() < (columns.test1[j] === 1 ? 0.2 : 0.08)
  columns.biopsy = Array.from(status, (affected, j) => (chosen(j) ? affected : null))
  return { verified: "biopsy" }
}
const secondOpinion = (columns, _, rng) => {
  columns.test2 = Array.from(columns.test2, (call, j) =>
    columns.test1[j] === 1 || rng.uniform() < 0.2 ? call : null,
  )
}
const copying = (share) => (columns, _, rng) => {
  columns.test2 = Array.from(columns.test2, (call, j) => (rng.uniform() < share ? columns.test1[j] : call))
}
const hiddenRisk = (columns, { status }, rng) => {
  columns.clinic = Array.from(status, (affected) => +(rng.uniform() < (affected ? 0.45 : 0.25)))
  return { strata: ["clinic"] }
}

const sound = [
  ["One test with priors, four strata", world([stated], { strata: 4 })],
  ["One test known exactly", world([exact])],
  ["Risk levels off and bends", world([stated], { risk: { ceiling: 0.7, bend: 0.3 } })],
  ["A rare condition", world([exact], { prevalence: 0.03 })],
  ["200 subjects", world([stated], { subjects: 200 })],
  ["Three readers, rates unknown", world(readers().slice(1))],
  ["Four readers, no score", world(readers(), { scores: 0 })],
  ["A second opinion, mostly on positives", world([stated, reader(0.9, 0.9)]), secondOpinion],
  ["A tenth verified, mostly positives", world([stated]), verify],
]
const unsound = [
  ["One reader of four copies another on 30%", world(readers(), { scores: 0 }), copying(0.3)],
  ["Three readers' mistakes follow the scores", world(readers({ followsScores: 1 }).slice(1))],
  [
    "Sensitivity stated as 0.9, truly 0.6; a tenth verified",
    world([{ ...exact, sensitivity: 0.9, actual: exact }]),
    verify,
  ],
  [
    "Sensitivity stated as 90/100, truly 0.6; a tenth verified",
    world([{ ...exact, sensitivity: { correct: 90, of: 100 }, actual: exact }]),
    verify,
  ],
  [
    "Sensitivity stated as 40/100, truly 0.8",
    world([{ ...exact, sensitivity: { correct: 40, of: 100 }, actual: { sensitivity: 0.8 } }]),
  ],
  [
    "Sensitivity stated as 0.9, truly 0.6; none verified",
    world([{ ...exact, sensitivity: 0.9, actual: exact }]),
  ],
  [
    "One test's mistakes follow the scores; a tenth verified",
    world([{ ...stated, followsScores: 1 }]),
    verify,
  ],
  [
    "Linear pool of scores trained on the test",
    world([stated], {
      combiner: { name: "linear", select: false },
      scores: [{ trainedOnTest: true }, { trainedOnTest: true }],
    }),
  ],
  ["A stratum with risk that the scores miss", world([stated]), hiddenRisk],
  ["Scores that are noise", world([stated], { scores: [{ auc: 0.5 }, { auc: 0.5 }], auc: 0.7 })],
]

/** The findings' codes in each cohort. Short chains keep the study quick, and the checks need few draws. */
const codesIn = async (name, given, alter) => {
  const simulator = openWorld(given)
  const runs = []
  for (let i = 0; i < cohorts; i++) {
    const cohort = simulator.cohort([name, i])
    const columns = Object.fromEntries(cohort.columns)
    const study = {
      ...simulator.study,
      ...alter?.(columns, cohort, stream(name, "alter", i)),
      sampler: { chains: 2, draws: 500 },
    }
    const run = evaluate(study, { table: tableFromColumns(name, columns), seed: i, threads: 1 })
    runs.push(
      await run.then(
        ({ findings }) => findings.map(({ code }) => code),
        (error) => {
          if (error._tag !== "ConvergenceError") throw error
        },
      ),
    )
  }
  return runs.filter(Boolean)
}

for (const [title, worlds] of [
  ["Sound study", sound],
  ["Unsound study", unsound],
]) {
  const chosen = worlds.filter(([name]) => `${title} ${name}`.includes(only))
  const row = chosen.length > 0 && table(title, "Converged", "With a finding", "Findings")
  for (const [name, given, alter] of chosen) {
    const runs = await codesIn(name, given, alter)
    const counts = Object.entries(Object.groupBy(runs.flat(), String)).map(
      ([code, all]) => `${code} ${all.length}`,
    )
    row(name, runs.length, runs.filter((codes) => codes.length > 0).length, counts.join(", "))
  }
}
