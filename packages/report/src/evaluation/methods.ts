import type { Choice, Evaluation, Rate, Rates, Study, TestEntry } from "@cupel/schema"
import { FEW_WEIGHTS, isOneRate } from "@cupel/schema"
import { count, decimal, listed, plural } from "@cupel/schema/words"
import { midSentence } from "../format.ts"
import { isPriorOnly, PRIOR_ONLY } from "./headline.ts"
import { diagnosed, distinct, labelOf, rankingOf } from "./lookup.ts"

const nameOf = (choice: Choice | undefined, usual: string): string =>
  typeof choice === "object" ? choice.name : (choice ?? usual)

const rateWords = (rate: Rate): string => {
  if (typeof rate === "number") return `fixed at ${rate}`
  if (rate === "unknown") return "uniform"
  if ("beta" in rate) return `Beta(${rate.beta.join(", ")})`
  if ("correct" in rate)
    return `Beta(${rate.correct + 0.5}, ${rate.of - rate.correct + 0.5}) (from ${rate.correct} of ${rate.of})`
  return `beta-distributed with a central 95% interval of ${rate.interval.join(" to ")}`
}

const ratesWords = (rates: Rates): string =>
  isOneRate(rates)
    ? rateWords(rates)
    : listed(Object.entries(rates).map(([protocol, rate]) => `${rateWords(rate)} for ${protocol}`))

const priorWords = ({ sensitivity, specificity, order = [] }: TestEntry): string => {
  const ordered =
    order.length > 0 ? `, constrained to ${listed(order.map((chain) => chain.join(" < ")))}` : ""
  return `sensitivity was ${ratesWords(sensitivity)}${ordered}; specificity was ${ratesWords(specificity)}.`
}

/** A sentence for each set of tests of which the same was stated. */
const testSentences = (tests: ReadonlyArray<TestEntry>): Array<string> =>
  distinct(tests.map(priorWords)).map((words) => {
    const names = tests.filter((test) => priorWords(test) === words).map(({ result }) => result)
    return `A priori, for ${names.length > 1 ? "each of " : ""}${listed(names)}, ${words}`
  })

const combiners = new Map([
  [
    "flexible",
    "a logistic regression on their logits, with a shrunken bend for each score and an estimated floor and ceiling",
  ],
  ["linear", "a linear pool with Dirichlet weights"],
  ["log", "a logarithmic pool, that is, a logistic regression"],
  ["manb", "model-averaged naive Bayes (Wei et al. 2011), calibrated out of fold"],
])

const assays = new Map([
  [
    "dependent",
    "Given the true status, the tests' mistakes could be correlated with each other, through a shared random effect (Qu et al. 1996).",
  ],
  [
    "varying",
    "Error rates varied with covariates on the logit scale, and the stated rates were those of a subject with average covariates.",
  ],
  ["independent", "Given the true status, the tests were taken to be independent of each other."],
])

const samplers = new Map([
  ["nuts", "Hamiltonian Monte Carlo (Neal 2011) with the No-U-Turn sampler (Hoffman and Gelman 2014)"],
  ["surrogate", "surrogate transitions (Liu 2001)"],
])

const cohortSentence = ({ cohort }: Evaluation): string => {
  const excluded = cohort.flow.reduce((total, step) => total + step.excluded, 0)
  const after = excluded > 0 ? `, after excluding ${count(excluded)}` : ""
  const verified = cohort.verified > 0 ? ` The true status of ${count(cohort.verified)} was verified.` : ""
  return `We analysed ${plural(cohort.subjects, "subject")}${after}; ${count(cohort.tested)} were tested and ${count(cohort.positive)} had a positive result.${verified}`
}

/** Where the scores came from, and what became of subjects who lack a value. */
const columnSentences = ({ cohort }: Evaluation, { scores = [] }: Study): Array<string | false> => [
  ...scores.map((score) => {
    if (typeof score === "string" || !score.model) return false
    const model = nameOf(score.model, "")
    return `The score ${score.name ?? model} was computed by the "${model}" score model.`
  }),
  [...cohort.scores, ...cohort.covariates].some(({ missing }) => missing > 0) &&
    "Subjects who lacked a score or covariate were kept, and each score was judged on those who had it.",
]

const shrinkageSentence = ({ cohort, fit }: Evaluation): string | false => {
  const scores = cohort.scores.length
  const others = fit.parameters.filter(({ parameter }) => parameter.startsWith("weight[")).length - scores
  const kinds = [
    ...(scores > FEW_WEIGHTS ? ["the scores' slopes", "their bends"] : []),
    ...(others > FEW_WEIGHTS ? ["the slopes of the covariates and indicators"] : []),
  ]
  return (
    kinds.length > 0 && `A joint prior shrank ${listed(kinds)} towards 0, by as much as the data suggested.`
  )
}

const modelSentences = (evaluation: Evaluation, study: Study): Array<string | false> => {
  const { cohort, fit } = evaluation
  const [combiner, assay] = [nameOf(study.combiner, "flexible"), nameOf(study.assay, "independent")]
  const inputs = [
    ...(cohort.scores.length > 0 ? [plural(cohort.scores.length, "score")] : []),
    ...(cohort.covariates.length > 0 ? [plural(cohort.covariates.length, "covariate")] : []),
  ]
  const source = cohort.scores.length > 0 ? "Iversen et al. 2007" : "Hui and Walter 1980"
  return [
    `Because the tests make mistakes, each subject's true status was treated as latent (${source}).`,
    cohort.subtypes.length > 1 &&
      `The subtypes ${listed(cohort.subtypes)} were exclusive, with shares from a multinomial logistic regression.`,
    assays.get(assay) ?? `The tests' mistakes followed the "${assay}" assay model.`,
    cohort.scores.length > 0 &&
      (assay === "independent" || assay === "dependent") &&
      "Their mistakes were taken to be unrelated to the scores.",
    inputs.length > 0 &&
      `Risk was modelled from ${listed(inputs)} by ${combiners.get(combiner) ?? `the "${combiner}" combiner`}.`,
    combiner === "flexible" && shrinkageSentence(evaluation),
    fit.terms.length > 0 &&
      "Each column was left out, included, or included as its complement by reversible jump (Green 1995).",
    ...testSentences(study.tests),
  ]
}

const samplingSentence = ({ fit }: Evaluation): string => {
  const { sampler, draws } = fit
  const { slowest, rhat } = diagnosed(fit)
  const quality = slowest[0]
    ? `; the largest rank-normalised R-hat was ${decimal(rhat)} and the smallest bulk effective sample size ${count(slowest[0].essBulk)} (Vehtari et al. 2021)`
    : ""
  return `The posterior was sampled by ${samplers.get(sampler) ?? `the "${sampler}" sampler`}, in ${plural(draws.chains, "chain")} of ${count(draws.length)} draws after warm-up${quality}.`
}

const assessmentSentences = ({ assessment }: Evaluation, study: Study): Array<string | false> => {
  const ranking = rankingOf(assessment)
  const clusters = study.cluster ? `, resampling whole groups of ${study.cluster}` : ""
  const measure =
    ranking &&
    midSentence(labelOf(assessment, ranking.metric)) + (ranking.metric === "brier" ? " (Brier 1950)" : "")
  return [
    `Estimates and 95% intervals combine posterior draws of the true status with the Bayesian bootstrap (Rubin 1981)${clusters}.`,
    study.weight !== undefined && `Subjects were weighted by ${study.weight}.`,
    assessment.designCorrected &&
      "The known probabilities of verification corrected every figure, by augmented inverse probability weighting (Robins et al. 1994).",
    ranking !== undefined &&
      (ranking.scores.length > 1
        ? `Scores were ranked by ${measure}, with differences paired on the subjects who had both scores.`
        : `The score was judged by ${measure}.`),
    assessment.curves.length > 0 &&
      "Calibration was assessed by decile and by isotonic regression (Dimitriadis et al. 2021), and usefulness by net benefit (Vickers and Elkin 2006).",
  ]
}

const checkSentences = ({ checks, uniform }: Evaluation): Array<string | false | undefined> => [
  !!checks?.ranges.length &&
    "The range of each figure spans its 95% intervals under two extremes: mistakes unrelated to the scores, and mistakes that follow them so closely that, given the results, the scores say nothing more of the status.",
  !!checks?.sweeps.length && "Error rates were varied one at a time to find where the conclusion changes.",
  !!checks?.predictive.length && "The model's fit was assessed by posterior predictive checks.",
  uniform && "The analysis was repeated with independent uniform priors on the sensitivities.",
]

/** A methods paragraph that says what this run did, and nothing that it did not. */
export const methodsParagraph = (evaluation: Evaluation): string => {
  const { study, productVersion, seed } = evaluation.provenance
  return [
    isPriorOnly(study) && PRIOR_ONLY,
    cohortSentence(evaluation),
    ...columnSentences(evaluation, study),
    ...modelSentences(evaluation, study),
    samplingSentence(evaluation),
    ...assessmentSentences(evaluation, study),
    ...checkSentences(evaluation),
    `The analysis used cupel ${productVersion}${study.plugins?.length ? `, extended by ${listed(study.plugins)},` : ""} with seed ${seed}.`,
  ]
    .filter(Boolean)
    .join(" ")
}
