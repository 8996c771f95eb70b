import { auc, brier } from "@cupel/metrics"
import { mean } from "@cupel/numerics"
import { Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, type Study } from "@cupel/schema"
import { memorySource, readTable } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { loadCohort } from "../cohort/load.ts"
import { evaluate, FOLDER } from "../evaluate/evaluate.ts"
import { type Evaluated, evaluationFiles } from "../evaluate/files.ts"
import type { KnownFigure } from "../simulate/cohort.ts"
import { loadStudy } from "../study/load.ts"
import { demoStudy } from "./study.ts"

export interface Demo {
  readonly evaluation: Evaluated
  /** The headline figures against the simulated true statuses. `score` is empty for the prevalence. */
  readonly known: ReadonlyArray<KnownFigure>
}

/** Evaluates a simulated study in which trusting the test picks the wrong score. `out` gets its inputs too. */
export const demo = Effect.fnUntraced(function* ({
  out,
  seed,
}: {
  readonly out?: string | undefined
  readonly seed?: number | undefined
} = {}): Effect.fn.Return<Demo, CupelError, Host> {
  const { study: text, cohort: csv, truth } = demoStudy()
  const { study, table } = yield* attempt(async () => ({
    study: (await import("../study/yaml.ts")).parseYaml(new TextEncoder().encode(text), "study.yaml")
      .value as Study,
    table: await readTable(memorySource("cohort.csv", csv)),
  }))
  const evaluation = yield* evaluate(study, { table, seed })
  if (out !== undefined) {
    const outputs = yield* attempt(() => evaluationFiles(evaluation))
    yield* (yield* Files).writeFolder(out, { ...outputs, "study.yaml": text, "cohort.csv": csv }, FOLDER)
  }
  const { cohort } = yield* loadCohort(yield* loadStudy(study), table)
  const known = cohort.scores.flatMap(({ name, values }) => [
    { score: name, metric: "brier", value: brier(values, truth) },
    { score: name, metric: "auc", value: auc(values, truth) },
  ])
  return { evaluation, known: [{ score: "", metric: "prevalence", value: mean(truth) }, ...known] }
})
