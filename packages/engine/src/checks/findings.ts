import { betaCdf, clamp, normalCdf, normalQuantile } from "@cupel/numerics"
import type { Checks, Finding } from "@cupel/schema"
import { count, decimal, digitsFor, listed, percent, plural, span } from "@cupel/schema/words"
import type { CountKind } from "./counts.ts"
import { type Evidence, overall } from "./evidence.ts"
import type { PredictiveCheck } from "./predictive.ts"
import { isErrorRate, isVague } from "./rates.ts"

/** The chance, at most, that one family of checks alarms a sound study. Its members share it equally. */
const ALARM = 0.01

const MOST_DIVERGENT = 0.01
const FEWEST_RESULTS = 10
const FEWEST_CLUSTERS = 20

const VERIFY = "verify some subjects (cupel plan chooses them)"

const finding = (code: string, message: string, nextStep: string): Array<Finding> => [
  { code, message, nextStep },
]

const unsettledRates = ({ identification: { unsettled }, cohort }: Evidence) => {
  if (unsettled.length === 0) return []
  const [it, leans] = unsettled.length > 1 ? ["them", "They lean"] : ["it", "It leans"]
  const support =
    cohort.scores.length + cohort.covariates.length > 0 ? "the combiner's shape" : "a vague prior"
  return finding(
    "rate-unidentified",
    `No informative prior, further test or verified row settles ${listed(unsettled, 4)}. ${leans} on ${support}, and so do the statuses of the subjects concerned.`,
    `State what is known of ${it}, or ${VERIFY}. The sweeps in the report show how much the answer depends on ${it}.`,
  )
}

/** Populations identify a rate only if they differ in prevalence, which only the fit can tell. */
const alikePopulations = ({
  identification: { unsettled, unsettledAlone },
  cohort,
  assessment,
}: Evidence) => {
  const leaning = unsettledAlone.filter((name) => isErrorRate(name) && !unsettled.includes(name))
  const differ =
    assessment.oddsRatios.some(({ lower, upper, note }) => lower > 1 || upper < 1 || note !== undefined) ||
    assessment.metrics.some(
      ({ metric, stratum, lower, upper }) =>
        metric === "auc" && stratum === "all" && (lower > 0.5 || upper < 0.5),
    )
  return leaning.length > 0 && !differ
    ? finding(
        "populations-alike",
        `Only differences in prevalence between subjects could settle ${listed(leaning, 4)}, and no ${cohort.scores.length > 0 ? "score or " : ""}covariate clearly marks any. The answer rests on vague priors.`,
        `State what is known of the tests, add a further test, or ${VERIFY}.`,
      )
    : []
}

/**
 * On the scale where the prior is standard normal, a posterior with variance v has a mean that varies by
 * 1 − v between studies whose true rate is drawn from that prior.
 */
const overruledPriors = ({ model, fit, summary, study }: Evidence) => {
  const stated = model.assay.parameters(model.assayState).filter((p) => isErrorRate(p.name) && !isVague(p))
  const conflicts = fit.priors.flatMap((prior) => {
    if (!stated.some(({ name }) => name === prior.parameter)) return []
    const posterior = fit.parameters.find(({ parameter }) => parameter === prior.parameter)!
    const [low, high] = [posterior.lower, posterior.upper].map((x) => betaCdf(x, ...prior.beta))
    const [from, to] = [clamp(low!, 1e-15, 1 - 1e-14), clamp(high!, 1e-14, 1 - 1e-15)].map(normalQuantile)
    const sd = (to! - from!) / 3.92
    const z = (from! + to!) / 2 / Math.sqrt(Math.max(0.25, 1 - sd * sd))
    if (2 * normalCdf(-Math.abs(z)) >= ALARM / stated.length) return []
    return `${prior.parameter} is stated as ${span(prior)} but comes out at ${span(posterior)}`
  })
  if (conflicts.length === 0) return []
  const rigid = summary.scores.length > 0 && study.combiner !== "flexible"
  return finding(
    "prior-overruled",
    `The data${summary.verified > 0 ? ", with the verified rows," : ""} contradict what is stated of the tests: ${listed(conflicts, 4)} (95% intervals).`,
    `Check that the stated rates fit this cohort and these protocols, and widen them if they were borrowed.${rigid ? " A rigid combiner can overrule a sound prior, so try combiner: flexible." : ""}`,
  )
}

const MISFITS: Readonly<Record<CountKind, readonly [code: string, lead: string, nextStep: string]>> = {
  verified: [
    "verified-conflict",
    "The verified rows contradict the stated error rates or the model.",
    "Check the verified statuses, and give any rate that is stated exactly a prior. If the tests' mistakes follow the scores, only a design-corrected answer is safe: verify by cupel plan.",
  ],
  agreement: [
    "tests-dependent",
    "The tests do not agree with each other as the assay model expects, so its error rates and intervals are too confident.",
    `Let their mistakes be correlated (assay: dependent), or ${VERIFY}.`,
  ],
  positives: [
    "positives-misfit",
    "The model cannot reproduce how often a test is positive.",
    "Check that test's stated rates and which result is positive. If protocols were used in different populations, list the population under covariates.",
  ],
  risk: [
    "risk-misfit",
    "Positive results do not rise with the scores as the model expects.",
    `Check the stated rates, and use combiner: flexible if you do not already. If the misfit stays, the tests' mistakes may follow the scores: ${VERIFY}.`,
  ],
  stratum: [
    "stratum-misfit",
    "The model does not fit every stratum, so the figures within strata are biased.",
    "List the stratum's column under covariates. If the tests work differently there, let their rates vary too (assay: varying).",
  ],
}

/** One finding for each kind of count, which quotes the one furthest out. */
const misfits = ({ assessment }: Evidence, checks: ReadonlyArray<PredictiveCheck>) =>
  Object.entries(MISFITS).flatMap(([kind, [code, lead, nextStep]]) => {
    const family = checks.filter((check) => check.kind === kind)
    const failed = family.filter(({ pValue }) => pValue < ALARM / 2 / family.length)
    const gap = ({ observed, lower, upper }: PredictiveCheck) => Math.max(observed - upper, lower - observed)
    const worst = failed.sort((a, b) => gap(b) - gap(a))[0]
    if (!worst) return []
    const others = failed.length > 1 ? `, and ${plural(failed.length - 1, "other count")} like it failed` : ""
    return finding(
      code,
      `${lead} ${worst.statistic}: ${count(worst.observed)} seen, ${count(Math.floor(worst.lower))} to ${count(Math.ceil(worst.upper))} expected${others}.`,
      assessment.designCorrected
        ? "The figures against the truth are design-corrected, and hold all the same. Do not rely on the fitted error rates, or on the probabilities in subjects.csv."
        : nextStep,
    )
  })

/** The model uses more of the data, so its distance from the cross-check varies less than the cross-check does. */
const disagreement = ({ assessment, model }: Evidence, crossCheck: Checks["crossCheck"]) => {
  // With further parameters, the stated rates need not be the ones that hold for these subjects.
  if (!model.assay.parameters(model.assayState).every(({ name }) => isErrorRate(name))) return []
  const ranking = assessment.rankings.find(({ stratum, target }) => stratum === "all" && target === "truth")
  const widening = normalQuantile(1 - ALARM / 4) / normalQuantile(0.975)
  const clash = crossCheck.find(({ score, metric, estimate, lower, upper, modelled = estimate }) => {
    const headline = score === "" || (score === ranking?.scores[0]?.score && metric === ranking.metric)
    const reach = modelled < estimate ? estimate - lower : upper - estimate
    return headline && Math.abs(modelled - estimate) > widening * reach + 1e-9
  })
  if (!clash) return []
  const label = assessment.measures.find(({ metric }) => metric === clash.metric)?.label
  const digits = digitsFor(clash.upper)
  return finding(
    "cross-check-disagrees",
    `The model puts the ${clash.score ? `${label} of ${clash.score}` : "prevalence"} at ${decimal(clash.modelled!, digits)}, but the stated error rates alone put it at ${decimal(clash.estimate, digits)} (${span(clash)}) in the same ${plural(clash.n!, "subject")}.`,
    `Either the combiner's shape or a stated rate is wrong. Check the rates, use combiner: flexible if you do not already, or ${VERIFY}.`,
  )
}

const divergences = ({ fit: { statistics } }: Evidence) =>
  (statistics.divergent ?? 0) > MOST_DIVERGENT
    ? finding(
        "divergences",
        `${percent(statistics.divergent!, 1)} of the sampler's transitions diverged, so it may have missed part of the posterior.`,
        "Run again with another --seed and compare. Informative priors on the error rates, or fewer scores that repeat each other, make the posterior easier to explore.",
      )
    : []

const weakScores = ({ assessment, cohort }: Evidence) => {
  const aucs = cohort.scores.flatMap(({ name }) => overall(assessment, name, "auc") ?? [])
  const reversed = aucs.filter(({ estimate, upper }) => estimate + 1.5 * (upper - estimate) < 0.5)
  if (reversed.length > 0) {
    return finding(
      "score-reversed",
      `Higher values of ${listed(
        reversed.map(({ score }) => score),
        4,
      )} go with lower risk (AUC ${decimal(reversed[0]!.estimate)}).`,
      "Check which way the score runs, and which test result is positive.",
    )
  }
  return aucs.length > 0 && !aucs.some(({ lower }) => lower > 0.5)
    ? finding(
        "no-score-helps",
        "No score clearly tells the affected from the unaffected: every AUC's interval reaches 0.5. The ranking mostly shows which score is nearest the prevalence.",
        "Check that the scores and results belong to the same subjects. If they do, more subjects are needed: cupel simulate says how many.",
      )
    : []
}

const fewResults = ({ summary: { tested, positive, verified } }: Evidence) => {
  const [fewer, word] =
    positive <= tested / 2 ? [positive, "positive"] : [tested - positive, "wholly negative"]
  return fewer < FEWEST_RESULTS && verified < tested
    ? finding(
        "few-results",
        `${fewer === 0 ? "None" : `Only ${fewer}`} of the ${plural(tested, "tested subject")} had ${word} results, so the answer rests mostly on the priors, and any ranking on how high the scores run.`,
        "Check which result is positive. If that is right, more subjects are needed: cupel simulate says how many.",
      )
    : []
}

const fewClusters = ({ cohort: { cluster } }: Evidence) => {
  const clusters = cluster ? 1 + cluster.reduce((most, number) => Math.max(most, number), 0) : Infinity
  return clusters < FEWEST_CLUSTERS
    ? finding(
        "few-clusters",
        `With only ${plural(clusters, "cluster")}, the intervals are rough: they rest on how so few differ.`,
        "If these are the very centres or sites of interest, list the column under strata and covariates instead of cluster.",
      )
    : []
}

export const PRIOR_ONLY = finding(
  "prior-only",
  "The model was sampled from its prior alone, so these figures are not results.",
  "Leave out --prior-only, or sampler.priorOnly, to fit it to the data.",
)

/** What a statistician would want said before the answer is trusted, the gravest first. */
export const findingsOf = (
  evidence: Evidence,
  predictive: ReadonlyArray<PredictiveCheck>,
  crossCheck: Checks["crossCheck"],
): Array<Finding> => [
  ...fewResults(evidence),
  ...misfits(evidence, predictive),
  ...overruledPriors(evidence),
  ...disagreement(evidence, crossCheck),
  ...unsettledRates(evidence),
  ...alikePopulations(evidence),
  ...weakScores(evidence),
  ...fewClusters(evidence),
  ...divergences(evidence),
]
