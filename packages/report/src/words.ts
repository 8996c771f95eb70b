/**
 * The answer as sentences, and the number formats.
 *
 * @module words
 */
import type { Assessment, Evaluation, Ranking } from "@cupel/schema"
import { decimal, digitsFor, listed, percent, span } from "@cupel/schema/words"
import { labelOf, metricsOf, rankingOf, TEST } from "./evaluation/lookup.ts"
import { chance, midSentence } from "./format.ts"

export { count, decimal, digitsFor, listed, percent, plural, span } from "@cupel/schema/words"
export { labelOf } from "./evaluation/lookup.ts"
export { chance } from "./format.ts"

type Results = Pick<Evaluation, "assessment" | "checks">

/** The true prevalence, beside the share who tested positive. */
export const prevalenceSentence = ({ assessment }: Results): string => {
  const truth = metricsOf(assessment)("", "prevalence")
  const test = metricsOf(assessment, TEST)("", "prevalence")
  if (!truth) return ""
  const interval = `95% interval ${percent(truth.lower)} to ${percent(truth.upper)}`
  const naive = test ? `; trusting the test would have said ${percent(test.estimate)}` : ""
  return `The true prevalence is ${percent(truth.estimate)} (${interval})${naive}.`
}

const onlyScoreSentence = (assessment: Assessment, { metric, scores }: Ranking): string => {
  const only = scores[0]!
  const digits = digitsFor(only.upper)
  const test = metricsOf(assessment, TEST)(only.score, metric)
  const naive = test ? `; trusting the test would have said ${decimal(test.estimate, digits)}` : ""
  const figure = `${decimal(only.estimate, digits)} (95% interval ${span(only)})`
  return `Against the true status, the ${midSentence(labelOf(assessment, metric))} of ${only.score} is ${figure}${naive}.`
}

/** Which score is best, how sure that is, and what trusting the test would have said. */
export const answerSentence = (results: Results): string => {
  const { assessment } = results
  const ranking = rankingOf(assessment)
  if (!ranking) return prevalenceSentence(results)
  const [best, ...others] = ranking.scores
  if (others.length === 0) return onlyScoreSentence(assessment, ranking)
  const { score, clearlyBeats, probabilityBest } = best!
  if (Number.isNaN(probabilityBest))
    return `The scores cannot be ranked on these subjects. ${prevalenceSentence(results)}`
  const rivals = others.map((other) => other.score).filter((name) => !clearlyBeats.includes(name))
  const measure = midSentence(labelOf(assessment, ranking.metric))
  const sureness = `(probability of being best: ${chance(probabilityBest)})`
  const verdict =
    rivals.length === 0
      ? `${score} is clearly best by ${measure} ${sureness}`
      : `${score} leads by ${measure} ${sureness} but is not clearly better than ${listed(rivals, 3)}`
  const naive = rankingOf(assessment, TEST)?.scores[0]?.score
  if (naive === undefined) return `${verdict}.`
  return `${verdict}; trusting the test would have picked ${naive === score ? "the same score" : `${naive} instead`}.`
}

/** How far the headline figures move if the tests' mistakes follow the scores. Empty when that was not asked. */
export const rangeSentence = ({ assessment, checks }: Results): string => {
  const ranking = rankingOf(assessment)
  const range = (score?: string, metric?: string) =>
    checks?.ranges.find((row) => row.score === score && row.metric === metric)
  const prevalence = range("", "prevalence")
  const best = range(ranking?.scores[0]?.score, ranking?.metric)
  const parts = [
    prevalence &&
      `the prevalence could be anywhere from ${percent(prevalence.lower)} to ${percent(prevalence.upper)}`,
    best && `the ${midSentence(labelOf(assessment, best.metric))} of ${best.score} could be ${span(best)}`,
  ].filter((part) => part !== undefined)
  if (parts.length === 0) return ""
  const rival = checks?.bestIfFollowing
  const upset = rival && rival !== ranking?.scores[0]?.score ? ` The best score would then be ${rival}.` : ""
  const caveat =
    "These ranges are not bounds and may not hold the truth: only verified subjects can show that (cupel plan)."
  return `If the test's mistakes follow the scores, ${parts.join(", and ")}.${upset} ${caveat}`
}
