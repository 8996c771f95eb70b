import type { Content } from "@cupel/plugin"
import { rowsCsv } from "../evaluate/files.ts"
import { productVersion } from "../version.ts"
import { ANALYSES } from "./replicate.ts"
import type { Simulation } from "./study.ts"

const SIMULATION_VERSION = 1

export const SIMULATION_FILES = ["summary.csv", "ranking.csv", "replicates.csv", "simulation.json"]

const SCENARIO = ["subjects", "verified"] as const
const FIGURE = ["score", "metric", "analysis", "truth"] as const

/** A failed replicate has one row, which says why. */
const replicateRows = ({ replicates, known }: Simulation) =>
  replicates.flatMap(({ figures, winners, ...replicate }) =>
    replicate.failure !== undefined
      ? [replicate]
      : known.flatMap(({ score, metric, value: truth }, f) =>
          ANALYSES.map((analysis) => ({
            ...replicate,
            score,
            metric,
            truth,
            analysis,
            ...figures[f]![analysis],
          })),
        ),
  )

export const simulationFiles = (simulation: Simulation): Record<string, Content> => {
  const { replicates, ...record } = simulation
  const { scenarios } = simulation
  return {
    "summary.csv": rowsCsv(
      scenarios.flatMap(({ performance, verdicts, ...place }) =>
        performance.map((row) => ({ ...place, ...row })),
      ),
      [
        ...SCENARIO,
        ...FIGURE,
        "bias",
        "rmse",
        "coverage",
        "coverageError",
        "width",
        "answered",
        "replicates",
      ],
    ),
    "ranking.csv": rowsCsv(
      scenarios.flatMap(({ performance, verdicts, ...place }) =>
        verdicts.map((row) => ({ ...place, ...row })),
      ),
      [...SCENARIO, "analysis", "rankedFirst", "clearlyFirst", "clearlyWrong", "failed", "replicates"],
    ),
    "replicates.csv": rowsCsv(replicateRows(simulation), [
      ...SCENARIO,
      "replicate",
      "seed",
      ...FIGURE,
      "estimate",
      "lower",
      "upper",
      "failure",
    ]),
    "simulation.json": `${JSON.stringify({ formatVersion: SIMULATION_VERSION, productVersion, ...record }, null, 2)}\n`,
  }
}
