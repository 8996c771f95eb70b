import { reusableTally } from "@cupel/metrics"
import type { Registry } from "@cupel/plugin"
import { pick } from "../cohort/subset.ts"
import { chooseMeasures, type MeasureKeys } from "./chosen.ts"
import { estimateOf } from "./figures.ts"
import { League } from "./ranking.ts"
import { everyone, having, inOrderOf, type Judged } from "./targets.ts"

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

const weightedMean = (
  values: Float64Array,
  weight: Float64Array | undefined,
  subjects: Int32Array,
): number => {
  let [total, mass] = [0, 0]
  for (let i = 0; i < subjects.length; i++) {
    const share = weight ? weight[subjects[i]!]! : 1
    total += share * values[subjects[i]!]!
    mass += share
  }
  return total / mass
}

/**
 * Sorts each score once, and returns a function from statuses to the headline figures. A status is a
 * subject's probability of the condition or a stand-in for it; a subject whose status is NaN is left out.
 * With `rankOnly`, the Brier score and AUC are not computed, and are NaN.
 */
export const prepareHeadline = (
  study: MeasureKeys,
  { size, scores, weight }: Pick<Judged, "size" | "scores" | "weight">,
  registry: Registry,
): ((statuses: Float64Array, rankOnly?: boolean) => Headline) => {
  const { measures, rankBy } = chooseMeasures(study, registry, "headline")
  const [brier, auc] = ["brier", "auc"].map((name) => measures.find(({ metric }) => metric === name)!)
  const members = everyone(size)
  const entrantOf = (values: Float64Array, subjects: Int32Array) => ({
    values,
    subjects,
    scores: pick(values, subjects),
    weights: weight && pick(weight, subjects),
  })
  const sorted = scores
    .filter(({ predicts }) => predicts === undefined)
    .map(({ name, values }) => ({ name, all: entrantOf(values, inOrderOf(values, having(members, values))) }))
  type Entrant = ReturnType<typeof entrantOf>
  /** An entrant on those of its subjects for whom `others` is not NaN. */
  const among = (entrant: Entrant, others: Float64Array): Entrant => {
    const subjects = having(entrant.subjects, others)
    return subjects === entrant.subjects ? entrant : entrantOf(entrant.values, subjects)
  }
  const tallyOf = reusableTally(size)
  const inOrder = new Float64Array(size)

  return (expected, rankOnly = false) => {
    const known = having(members, expected)
    const statuses = { expected, resamples: 0 }
    const figuresOn = ({ subjects, scores, weights }: Entrant, wanted: typeof measures) => {
      if (subjects.length === 0) return wanted.map(() => Number.NaN)
      const tally = tallyOf(scores, pick(expected, subjects, inOrder), weights)
      const sample = { subjects, scores, weights, statuses, tally, byCluster: false, stretch: 1 }
      return wanted.map((chosen) => estimateOf(chosen, sample))
    }
    const judged = sorted.map(({ name, all }) => {
      const entrant = known === members ? all : among(all, expected)
      const [value, ...others] = figuresOn(entrant, rankOnly ? [rankBy] : [rankBy, brier!, auc!])
      const row = { score: name, brier: others[0] ?? Number.NaN, auc: others[1] ?? Number.NaN, value: value! }
      return { entrant, row }
    })
    const entrants = judged.filter(({ row }) => !Number.isNaN(row.value))
    /** One entrant's figure on the subjects that it shares with another. */
    const against = (own: number, other: number) => {
      const [{ entrant, row }, rival] = [entrants[own]!, entrants[other]!.entrant]
      return rival.subjects.length === known.length
        ? [row.value]
        : figuresOn(among(entrant, rival.values), [rankBy])
    }
    const league = new League(rankBy, entrants.length, 1)
    for (let a = 0; a < entrants.length; a++)
      for (let b = a + 1; b < entrants.length; b++) league.play(a, b, against(a, b), against(b, a))
    const ranked = league.standings(entrants.map(({ row }) => row.value)).map((i) => entrants[i]!)
    return {
      prevalence: weightedMean(expected, weight, known),
      rankBy: rankBy.metric,
      scores: [...new Set([...ranked, ...judged])].map(({ row }) => row),
    }
  }
}
