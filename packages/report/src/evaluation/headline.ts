import type { Evaluation, Study } from "@cupel/schema"
import { capitalised, decimal, digitsFor, percent, span } from "@cupel/schema/words"
import { type Block, type Fact, text } from "../parts/blocks.ts"
import { answerSentence, rangeSentence } from "../words.ts"
import { distinct, labelOf, metricsOf, rankingOf, TEST } from "./lookup.ts"

type Results = Pick<Evaluation, "assessment" | "checks" | "findings" | "provenance">

const facts = ({ assessment }: Results): Array<Fact> => {
  const [truth, test] = [metricsOf(assessment), metricsOf(assessment, TEST)]
  const fact = (label: string, score: string, metric: string): Array<Fact> => {
    const row = truth(score, metric)
    if (!row) return []
    const digits = digitsFor(row.upper)
    const shown = (value: number) => (score ? decimal(value, digits) : percent(value))
    const interval = score ? span(row) : `${shown(row.lower)} to ${shown(row.upper)}`
    const naive = shown(test(score, metric)?.estimate ?? NaN)
    return [
      { label, value: shown(row.estimate), detail: `95% interval ${interval}\nTrusting the test: ${naive}` },
    ]
  }
  const ranking = rankingOf(assessment)
  if (!ranking) return []
  const best = ranking.scores[0]!.score
  return [
    ...distinct([ranking.metric, "auc"]).flatMap((metric) =>
      fact(`${capitalised(labelOf(assessment, metric))} of ${best}`, best, metric),
    ),
    ...fact("True prevalence", "", "prevalence"),
  ]
}

export const isPriorOnly = ({ sampler }: Study): boolean =>
  typeof sampler === "object" && sampler.priorOnly === true

export const PRIOR_ONLY =
  "The parameters were drawn from the prior alone, so these figures are a check of the prior, and no answer."

/** The answer in a sentence, and its figures. */
export const headline = (evaluation: Results): Array<Block> => [
  {
    kind: "answer",
    text: isPriorOnly(evaluation.provenance.study) ? PRIOR_ONLY : answerSentence(evaluation),
  },
  ...text(rangeSentence(evaluation)),
  { kind: "facts", facts: facts(evaluation) },
]

export const findingBlocks = ({ findings, checks }: Results): Array<Block> =>
  findings.length > 0 ? [{ kind: "findings", findings }] : text(checks && "No check raised a concern.")
