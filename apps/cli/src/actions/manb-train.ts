import { type ManbSummary, type TrainManbOptions, trainManb } from "@cupel/engine"
import { count, plural } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { aligned, fixed } from "../text.ts"

export const describeModel = (summary: ManbSummary, out: string | undefined): string => {
  const { classic, subjects, features, kept, expected, strongest, notes } = summary
  const rows = strongest.map(({ feature, arc, weight }) => [feature, fixed(arc), fixed(weight)])
  return [
    ...notes,
    `\n${classic ? "Classic MANB" : "MANB"} on ${plural(subjects, "subject")} and ${plural(features, "feature")}, with q = ${+expected.toPrecision(3)}.`,
    classic
      ? "Where features are linked, its probabilities are overconfident."
      : `The model keeps ${count(kept)} of them.`,
    ...(rows.length > 0
      ? [`\n${aligned([["feature", "P(arc)", "mean effect on the log odds"], ...rows])}`]
      : []),
    `\nWrote ${out}.`,
  ].join("\n")
}

export const runTrain = (data: Array<string>, flags: CommonFlags & TrainManbOptions): Promise<void> =>
  execute(flags, trainManb({ ...flags, data }), {
    text: ({ summary }) => describeModel(summary, flags.out),
    json: ({ summary }) => summary,
  })
