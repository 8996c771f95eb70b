import { Files } from "@cupel/plugin"
import { attempt, type CupelError, type Study } from "@cupel/schema"
import { writeCsv } from "@cupel/tables"
import * as Effect from "effect/Effect"
import type { KnownFigure, SimulatedCohort } from "./cohort.ts"
import { loadWorld, type WorldSource } from "./load.ts"

export interface MadeCohort extends SimulatedCohort {
  readonly study: Study
  readonly known: ReadonlyArray<KnownFigure>
}

/** Draws one cohort. `out` gets it and its study, with the truth in files of its own. */
export const simulateCohort = Effect.fnUntraced(function* (
  source: WorldSource,
  { out, seed = 1 }: { readonly out?: string | undefined; readonly seed?: number | undefined } = {},
): Effect.fn.Return<MadeCohort, CupelError, Files> {
  const { simulator, file = "world.yaml" } = yield* loadWorld(source)
  const { study, known, cohort } = simulator
  const made = cohort(seed)
  if (out !== undefined) {
    const { stringify } = yield* attempt(() => import("yaml"))
    const host = yield* Files
    const moved = (path: string) => `./${host.relative?.(`${out}/study.yaml`, host.resolve(file, path))}`
    const plugins = study.plugins?.map((name) => (name.startsWith(".") && host.relative ? moved(name) : name))
    const figures = [
      ...known,
      ...made.rates.flatMap(({ result, ...rates }) =>
        Object.entries(rates).map(([kind, value]) => ({ score: "", metric: `${kind}[${result}]`, value })),
      ),
    ]
    const files = {
      "study.yaml": `# A simulated study. Its truth is in truth.csv and population.csv.\n${stringify({ ...study, plugins })}`,
      [study.data]: writeCsv(made.columns),
      "truth.csv": writeCsv([made.columns[0]!, ["status", made.status], ["risk", made.risk]]),
      "population.csv": writeCsv(
        (["score", "metric", "value"] as const).map((key) => [key, figures.map((row) => row[key])] as const),
      ),
    }
    yield* host.writeFolder(out, files, { command: "simulate cohort" })
  }
  return { ...made, study, known }
})
