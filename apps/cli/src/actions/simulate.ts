import { join } from "node:path"
import {
  mergeSimulation,
  type SimulateOptions,
  type Simulation,
  simulateCohort,
  simulateShard,
  simulateStudy,
  type World,
  type WorldSource,
} from "@cupel/engine"
import type { Rate } from "@cupel/schema"
import { plural, shellWord } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { aligned, fixed } from "../text.ts"
import { simulationText } from "./simulation-text.ts"

interface WorldFlags extends CommonFlags {
  readonly prevalence?: number
  readonly sensitivity?: Rate
  readonly specificity?: Rate
  readonly auc?: ReadonlyArray<number>
  readonly scores?: number
}

const worldOf = (file: string | undefined, flags: WorldFlags, more: Partial<World> = {}): WorldSource => {
  const { prevalence, sensitivity, specificity, auc, scores } = flags
  const changes = { prevalence, scores: auc?.map((value) => ({ auc: value })) ?? scores, ...more }
  const rates = (sensitivity ?? specificity) === undefined ? undefined : { sensitivity, specificity }
  // Through JSON, which drops the flags that were not given.
  return { file, ...JSON.parse(JSON.stringify({ changes, rates })) }
}

export const cohortAction = (
  file: string | undefined,
  flags: WorldFlags & { out: string; subjects?: number; strata?: number },
): Promise<void> =>
  execute(
    flags,
    simulateCohort(worldOf(file, flags, { subjects: flags.subjects, strata: flags.strata }), flags),
    {
      text: ({ status, known, rates }) =>
        [
          `Wrote ${plural(status.length, "subject")} to ${flags.out}. In the population that they came from:`,
          aligned([
            ...known.map(({ score, metric, value }) => [`${metric}${score && ` of ${score}`}`, fixed(value)]),
            ...rates.flatMap(({ result, ...both }) =>
              Object.entries(both).map(([kind, value]) => [`${kind} of ${result}`, fixed(value)]),
            ),
          ]),
          `Next: cupel evaluate ${shellWord(join(flags.out, "study.yaml"))} --out results`,
        ].join("\n"),
      json: ({ status, known, rates }) => ({ subjects: status.length, known, rates }),
    },
  )

const showSimulation = (out: string | undefined) => ({
  text: (simulation: Simulation) => simulationText(simulation, out),
  json: ({ replicates, ...summary }: Simulation) => summary,
})

export const studyAction = (
  file: string | undefined,
  flags: WorldFlags & SimulateOptions & { shard?: { index: number; of: number } },
): Promise<void> => {
  const { shard, out } = flags
  if (!shard) return execute(flags, simulateStudy(worldOf(file, flags), flags), showSimulation(out))
  return execute(flags, simulateShard(worldOf(file, flags), { ...flags, shard }), {
    text: (cohorts) => `Wrote shard ${shard.index}/${shard.of}, of ${plural(cohorts, "cohort")}, to ${out}.`,
    json: (cohorts) => ({ shard, cohorts, out }),
  })
}

export const mergeAction = (
  shards: ReadonlyArray<string>,
  flags: CommonFlags & { out?: string },
): Promise<void> => execute(flags, mergeSimulation(shards, flags), showSimulation(flags.out))
