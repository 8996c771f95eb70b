// The CPU time of the checks alone, on one thread: on the carriers study, and as a cohort grows.
// With Node 24: node --conditions=cupel-source benchmarks/checks.js
import {
  assess,
  checkFit,
  fitModel,
  loadCohort,
  loadStudy,
  openPosterior,
  openWorld,
  surveyStudy,
} from "../packages/engine/src/index.ts"
import { run } from "../packages/engine/src/node/index.ts"
import { inRepository, table } from "./harness.js"

const once = (useCase) => run(useCase, { threads: 1 })
const row = table("Study", "Subjects", "Seconds of CPU")

const load = async (source, subjects) => {
  const loaded = await once(loadStudy(source))
  return { ...loaded, ...(await once(loadCohort(loaded, subjects))) }
}
const fit = async (inputs) => {
  const sampled = await once(fitModel(inputs, inputs.cohort))
  return { ...sampled, ...(await once(assess({ ...inputs, fitted: sampled.fitted, extent: "headline" }))) }
}
const time = async (name, inputs, results) => {
  const start = process.threadCpuUsage()
  await once(checkFit(surveyStudy(inputs), results))
  const { user, system } = process.threadCpuUsage(start)
  row(name, inputs.cohort.size, ((user + system) / 1e6).toFixed(2))
}

const carriers = await load(inRepository("examples/carriers/flexible.yaml"))
await time("carriers: 9 scores, 12 rates", carriers, await fit(carriers))

// One small fit serves every size, since the time of the checks does not depend on how good the draws are.
const tests = [{ sensitivity: { correct: 60, of: 100 }, specificity: 0.98 }]
const world = openWorld({ prevalence: 0.2, tests })
const results = await fit(await load(world.study, world.cohort(1).table))
for (const size of [10_000, 100_000, 1_000_000]) {
  const inputs = await load(world.study, world.cohort(1, size).table)
  const subjects = { risk: new Float64Array(size), posterior: new Float64Array(size) }
  openPosterior(results.fitted, inputs.cohort, inputs.registry).at(0, subjects.risk, subjects.posterior)
  await time("3 scores, 2 rates", inputs, { ...results, subjects })
}
