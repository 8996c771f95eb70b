import {
  type CountManbOptions,
  countManb,
  type ManbMerged,
  type MergeManbOptions,
  mergeManb,
} from "@cupel/engine"
import { plural } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { describeModel } from "./manb-train.ts"

const SUMMARIES = ["counts", "linkage", "tally of scores"]

export const runCount = (data: Array<string>, flags: CommonFlags & CountManbOptions): Promise<void> =>
  execute(flags, countManb({ ...flags, data }), {
    text: ({ round, subjects, features, notes }) =>
      [
        ...notes,
        `Wrote the ${SUMMARIES[round - 1]} of ${plural(subjects, "subject")} and ${plural(features, "feature")} to ${flags.out}.`,
      ].join("\n"),
    json: (counted) => counted,
  })

const describe = (merged: ManbMerged, { out, next }: MergeManbOptions): string => {
  if (merged.made === "model") return describeModel(merged.summary, out)
  if (merged.made === "predictions")
    return `Merged ${plural(merged.shards, "shard")}. Wrote ${plural(merged.subjects, "subject")} to ${out}.`
  return [
    `Wrote the plan for round ${merged.round} of 3, on ${plural(merged.features, "feature")}, to ${next}.`,
    `At each site, run the first round's command on all its files, without --shard, and add: --plan ${next}`,
    `Then: cupel manb merge ANSWERS --plan ${next} ${merged.round === 2 ? "--next PLAN" : "--out MODEL"}`,
  ].join("\n")
}

export const runMerge = (inputs: Array<string>, flags: CommonFlags & MergeManbOptions): Promise<void> =>
  execute(flags, mergeManb({ ...flags, inputs }), {
    text: (merged) => describe(merged, flags),
    json: (merged) => merged,
  })
