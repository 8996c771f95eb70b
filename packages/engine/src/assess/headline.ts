import { prevalence } from "@cupel/metrics"
import type { Registry } from "@cupel/plugin"
import { chooseMeasures, type MeasureKeys } from "./chosen.ts"
import { estimateOf } from "./figures.ts"
import { League, pairsOf } from "./ranking.ts"
import { counted, everyone, gather, having, inOrderOf, type Judged, sampleOf } from "./targets.ts"

/** Point estimates in all subjects. */
export interface Headline {
  readonly prevalence: number
  /** The metric that ranks the scores. */
  readonly rankBy: string
  /** Best first, as `assess` would rank them. Scores that predict one subtype are left out. */
  readonly scores: ReadonlyArray<{
    readonly score: string
    readonly brier: number
    readonly auc: number
    /** Its `rankBy` figure. */
    readonly value: number
  }>
}

/**
 * Sorts each score once, and returns a function from statuses to the headline figures. A status is a
 * subject's probability of the condition or a stand-in for it; a subject whose status is NaN is left out.
 */
export const prepareHeadline = (
  study: MeasureKeys,
  cohort: Pick<Judged, "size" | "scores" | "weight">,
  registry: Registry,
): ((statuses: Float64Array) => Headline) => {
  const { measures, rankBy } = chooseMeasures(study, registry, "headline")
  const [brier, auc] = ["brier", "auc"].map((name) => measures.find(({ metric }) => metric === name)!)
  const members = counted(cohort, everyone(cohort.size))
  const sorted = cohort.scores
    .filter(({ predicts }) => predicts === undefined)
    .map(({ name, values }) => ({ name, values, subjects: inOrderOf(values, having(members, values)) }))

  return (expected) => {
    const figuresOn = (values: Float64Array, subjects: Int32Array, wanted: typeof measures) => {
      const sample =
        subjects.length > 0 &&
        sampleOf({ weight: cohort.weight }, values, subjects, { expected, resamples: 0 })
      return wanted.map((chosen) => (sample ? estimateOf(chosen, sample) : Number.NaN))
    }
    const judged = sorted.map(({ name, values, subjects: all }) => {
      const subjects = having(all, expected)
      const figures = figuresOn(values, subjects, [brier!, auc!, rankBy])
      return {
        values,
        subjects,
        row: { score: name, brier: figures[0]!, auc: figures[1]!, value: figures[2]! },
      }
    })
    const entrants = judged.filter(({ row }) => !Number.isNaN(row.value))
    const valueOn = (entrant: number, some: Int32Array) => {
      const { values, subjects, row } = entrants[entrant]!
      return some === subjects ? [row.value] : figuresOn(values, some, [rankBy])
    }
    const league = new League(rankBy, entrants.length, 1)
    for (const { a, b, inA, inB } of pairsOf(entrants)) league.play(a, b, valueOn(a, inA), valueOn(b, inB))
    const ranked = league.standings(entrants.map(({ row }) => row.value)).map((i) => entrants[i]!)
    const known = having(members, expected)
    const weights = cohort.weight && gather(cohort.weight, known)
    return {
      prevalence:
        known.length > 0
          ? prevalence(new Float64Array(known.length), gather(expected, known), weights)
          : Number.NaN,
      rankBy: rankBy.metric,
      scores: [...new Set([...ranked, ...judged])].map(({ row }) => row),
    }
  }
}
