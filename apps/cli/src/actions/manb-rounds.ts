import {
  type CountManbOptions,
  countManb,
  type ManbMerged,
  type MergeManbOptions,
  mergeManb,
} from "@cupel/engine"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { describeModel } from "./manb-train.ts"

const SUMMARIES = ["counts", "linkage", "tally of scores"]

export const runCount = (data: Array<string>, flags: CommonFlags & CountManbOptions): Promise<void> =>
  execute(flags, countManb({ ...flags, data }), {
    text: ({ round, subjects, features, notes }) =>
      [
        ...notes,
        `Wrote the ${SUMMARIES[round - 1]} of ${subjects} subjects and ${features} features to ${flags.out}.`,
      ].join("\n"),
    json: (counted) => counted,
  })

const describe = (merged: ManbMerged, { out, next }: MergeManbOptions): string => {
  if (merged.made === "model") return describeModel(merged.summary, out)
  if (merged.made === "predictions")
    return `Merged ${merged.shards} shards. Wrote ${merged.subjects} subjects to ${out}.`
  return [
    `Wrote the plan for round ${merged.round} of 3, on ${merged.features} features, to ${next}.`,
    `At each site, run the first round's command on all its files, without --shard, and add: --plan ${next}`,
    `Then: cupel manb merge ANSWERS --plan ${next} ${merged.round === 2 ? "--next PLAN" : "--out MODEL"}`,
  ].join("\n")
}

export const runMerge = (inputs: Array<string>, flags: CommonFlags & MergeManbOptions): Promise<void> =>
  execute(flags, mergeManb({ ...flags, inputs }), {
    text: (merged) => describe(merged, flags),
    json: (merged) => merged,
  })
