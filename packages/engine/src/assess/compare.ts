import type { DifferenceRow, Interval, RankedScore } from "@cupel/schema"
import type { ChosenMeasure, ChosenMeasures } from "./chosen.ts"
import { type Figure, NO_FIGURE } from "./figures.ts"
import { intervalOf, within } from "./interval.ts"
import { type Entrant, League, pairsOf, shortfall } from "./ranking.ts"

/** A score that has been judged on its own subjects. */
export interface Contender extends Entrant {
  readonly name: string
  /** One for each measure. */
  readonly figures: ReadonlyArray<Figure>
  /** Its own `rankBy` figure. */
  readonly standing: Interval
  /** The figures on some of its subjects. */
  on(subjects: Int32Array): ReadonlyArray<Figure>
}

export const whyUndefined = ({ measure }: ChosenMeasure, estimate: number): string =>
  Number.isNaN(estimate)
    ? (measure.undefinedWhen ?? "The measure gave no finite value for these subjects.")
    : "It is undefined in most resamples, as happens when hardly anyone is affected, or hardly anyone is not."

const sameSubjects = (a: Int32Array, b: Int32Array): boolean =>
  a.length === b.length && a.every((subject, i) => subject === b[i])

/** How many of a score's latest subsets are remembered. Scores often lack the same subjects. */
const REMEMBERED = 4

const remembering = (contender: Contender): Contender["on"] => {
  let recent: Array<{ subjects: Int32Array; figures: ReadonlyArray<Figure> }> = []
  return (subjects) => {
    if (subjects === contender.subjects) return contender.figures
    if (subjects.length === 0) return contender.figures.map(() => NO_FIGURE)
    const known = recent.find((entry) => sameSubjects(entry.subjects, subjects))
    if (known) return known.figures
    recent = [{ subjects, figures: contender.on(subjects) }, ...recent.slice(0, REMEMBERED - 1)]
    return recent[0]!.figures
  }
}

/** The interval of how much worse the first figure is than the second. */
const deficit = (rankBy: ChosenMeasure, first: Figure, second: Figure): Interval => {
  const estimate = shortfall(rankBy, first.estimate) - shortfall(rankBy, second.estimate)
  if (rankBy.better === "lower") return within(intervalOf(estimate, first.resampled, second.resampled))
  if (rankBy.better === "higher") return within(intervalOf(estimate, second.resampled, first.resampled))
  const distances = ({ resampled }: Figure) => resampled.map((value) => shortfall(rankBy, value))
  return within(intervalOf(estimate, distances(first), distances(second)))
}

/**
 * The paired differences, and the ranking. Each pair meets on the subjects that it shares, and scores are
 * ordered by how many others they beat, which is the order of their figures when all share every subject.
 */
export const compareScores = (
  contenders: ReadonlyArray<Contender>,
  { measures, rankBy }: ChosenMeasures,
  place: { readonly stratum: string; readonly target: string },
  resamples: number,
): { readonly differences: Array<DifferenceRow>; readonly ranked: Array<RankedScore> } => {
  const ranked = contenders.filter(({ standing }) => !Number.isNaN(standing.estimate))
  const [overall, resampled] = [1, resamples].map((rounds) => new League(rankBy, ranked.length, rounds))
  const beaten = ranked.map((): Array<string> => [])
  const unmet = new Set<number>()
  const figuresOn = contenders.map(remembering)
  const differences: Array<DifferenceRow> = []
  for (const { a, b, inA, inB } of pairsOf(contenders)) {
    const [score, versus, n] = [contenders[a]!.name, contenders[b]!.name, inA.length]
    const [first, second] = [figuresOn[a]!(inA), figuresOn[b]!(inB)]
    for (const [m, chosen] of measures.entries()) {
      const estimate = first[m]!.estimate - second[m]!.estimate
      const interval = within(intervalOf(estimate, first[m]!.resampled, second[m]!.resampled))
      const row = { score, versus, ...place, metric: chosen.metric, ...interval, n }
      const note = n === 0 ? "No subject has both scores." : whyUndefined(chosen, estimate)
      differences.push(Number.isNaN(interval.estimate) ? { ...row, note } : row)
    }
    const [i, j] = [ranked.indexOf(contenders[a]!), ranked.indexOf(contenders[b]!)]
    if (i < 0 || j < 0) continue
    if (n === 0) unmet.add(i).add(j)
    const [x, y] = [first[measures.indexOf(rankBy)]!, second[measures.indexOf(rankBy)]!]
    overall!.play(i, j, [x.estimate], [y.estimate])
    resampled!.play(i, j, x.resampled, y.resampled)
    const { lower, upper } = deficit(rankBy, x, y)
    if (upper < 0) beaten[i]!.push(versus)
    if (lower > 0) beaten[j]!.push(score)
  }
  const chances = resampled!.sharesTopped()
  const standings = overall!.standings(ranked.map(({ standing }) => standing.estimate))
  return {
    differences,
    ranked: standings.map((i) => ({
      score: ranked[i]!.name,
      ...ranked[i]!.standing,
      n: ranked[i]!.subjects.length,
      // Nothing can be called best while the leader has a rival that it never meets.
      probabilityBest: unmet.has(standings[0]!) ? Number.NaN : Math.min(1, chances[i]!),
      clearlyBeats: beaten[i]!,
    })),
  }
}
