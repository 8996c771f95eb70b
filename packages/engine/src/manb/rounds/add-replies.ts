import {
  addTallies,
  heldOutFolds,
  levelStarts,
  levelTotals,
  pairCount,
  regroup,
  type Tally,
  termBlocks,
} from "@cupel/manb"
import { inputError } from "@cupel/schema"
import { addTo } from "../arrays.ts"
import { featureName } from "../catalog.ts"
import type { Reply, StoredPlan } from "../stored/plan.ts"

/** Refuses replies that are not exactly one from each site of the plan. */
export const checkReplies = (plan: StoredPlan, replies: ReadonlyArray<Reply>): void => {
  const waiting = new Set(plan.sites.map(({ people }) => people))
  for (const { file, plan: answered, site } of replies) {
    if (answered !== plan.digest)
      throw inputError({
        file,
        cause: `It answers another plan than ${plan.file}.`,
        remedy: "Give the plan of this round.",
      })
    if (!waiting.delete(site.people))
      throw inputError({
        file,
        cause: "It repeats another file's site.",
        remedy: "Give each site's answer once.",
      })
  }
  if (waiting.size > 0)
    throw inputError({
      file: plan.file,
      cause: `The answers of ${waiting.size} of its ${plan.sites.length} sites are missing.`,
      remedy: "Every site that was counted must answer every round.",
    })
}

const changed = (plan: StoredPlan, what: string) =>
  inputError({
    file: plan.file,
    cause: `The answers do not fit the first round's counts of ${what}.`,
    remedy: "Each site must answer with all the files that it counted, unchanged.",
  })

export const addPairs = (plan: StoredPlan, replies: ReadonlyArray<Reply>): Array<Float64Array> => {
  const { shortlist } = plan
  const [total, ...others] = replies.map((reply) => reply.pairs(shortlist))
  for (const other of others) for (const [b, sums] of total!.entries()) addTo(sums, other[b]!)
  // A term's sum of squares is known from the counts, which shows whether the same data was read.
  const [starts, totals] = [levelStarts(shortlist.counts.features), levelTotals(shortlist.counts)]
  for (const [b, block] of termBlocks(shortlist).entries())
    for (const [i, { feature, values }] of block.entries())
      if (
        total![b]![pairCount(i + 1) - 1] !==
        values.reduce((squares, x, k) => squares + x * x * totals[starts[feature]! + k]!, 0)
      )
        throw changed(plan, `"${featureName(plan.catalog, feature)}"`)
  return total!
}

export const addScores = (plan: StoredPlan, replies: ReadonlyArray<Reply>): Tally => {
  const { counts } = plan.shortlist
  const { sizes, classes } = regroup(counts, (fold) => (fold < heldOutFolds(counts.folds) ? 0 : -1))
  const tally = addTallies(
    replies.map((reply) => reply.tally(classes)),
    classes,
  )
  const left = sizes.slice()
  for (const [at, size] of tally.subjects.entries()) left[at % classes]! -= size
  if (left.some((size) => size !== 0)) throw changed(plan, "the classes")
  return tally
}
