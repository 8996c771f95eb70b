import { fitModel, loadCohort, loadStudy } from "@cupel/engine"
import { run } from "@cupel/engine/node"
import type { Registry } from "@cupel/plugin"
import type { Study, Table } from "@cupel/schema"
import * as Effect from "effect/Effect"
import { brief, claim } from "./trial.ts"

/** Posterior standard deviations. A sound model misses by this much about once in a million. */
const FARTHEST = 5

/** Fits a study as `cupel evaluate` would, and claims that the posterior covers each true value. */
export const claimRecovery = async (
  study: Omit<Study, "data">,
  table: Table,
  { registry, seed }: { readonly registry: Registry; readonly seed: number },
  truths: ReadonlyArray<readonly [name: string, value: number]>,
): Promise<void> => {
  const fitting = Effect.gen(function* () {
    const given = yield* loadStudy({ ...study, data: table.file, sampler: { draws: 500 } }, seed)
    const loaded = { ...given, registry }
    return yield* fitModel(loaded, (yield* loadCohort(loaded, table)).cohort)
  })
  const { fit, shortfalls } = await run(fitting, { threads: 1 })
  claim(shortfalls.length === 0, `The chains did not converge: ${shortfalls.slice(0, 3).join("; ")}.`)
  for (const [name, truth] of truths) {
    const p = fit.draws.parameters.indexOf(name)
    const { mean, sd } = fit.parameters[p]!
    const draws = fit.draws.values[p]!
    // A skewed posterior can hold the truth far out in its long tail.
    const spanned = draws.some((value) => value <= truth) && draws.some((value) => value >= truth)
    claim(
      spanned || Math.abs(mean - truth) <= FARTHEST * sd,
      `${name} was simulated as ${brief(truth)}, and estimated as ${brief(mean)} ± ${brief(sd)}.`,
    )
  }
}
