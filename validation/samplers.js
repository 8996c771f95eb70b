// Simulation-based calibration of each sampler.
// Usage: node --conditions=cupel-source validation/samplers.js [replicates]
import { table } from "../benchmarks/harness.js"
import { cases, openCalibration, uniformity } from "./calibration.js"
import { resumable } from "./resumable.js"

const replicates = Number(process.argv[2] ?? 500)

const row = table("Sampler", "Quantities", "Smallest p-value", "p-value of the log likelihood", "Verdict")
for (const [name, choice] of Object.entries(cases)) {
  const settings = { subjects: 500, spacing: 10 }
  const ranks = await resumable({ choice, settings }, replicates, await openCalibration(choice, settings))
  const pValues = uniformity(ranks)
  const least = Math.min(...pValues)
  // Bonferroni's bound, at 5% for each sampler.
  const verdict = least * pValues.length > 0.05 ? "passes" : "**fails**"
  row(name, pValues.length, least.toPrecision(2), pValues.at(-1).toPrecision(2), verdict)
}
