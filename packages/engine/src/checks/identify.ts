import { type Cohort, inputError, type Study, UNVERIFIED } from "@cupel/schema"
import { listed } from "@cupel/schema/words"
import type { Inputs } from "./evidence.ts"
import { informationOf, type Outcome, possibleOutcomes, unidentified } from "./information.ts"
import { type FreedRates, isErrorRate, isSensitivity, isVague } from "./rates.ts"
import type { Testing } from "./testing.ts"

/** Which error rates the priors, the tests' agreement, the populations and the verified rows can settle. */
export interface Identification {
  /** Whether any sensitivity is known, has an informative prior, or is identified. */
  readonly anchored: boolean
  /** The rates that are not identified, or only by a handful of verified rows. */
  readonly unsettled: ReadonlyArray<string>
  /** The same, if the scores and covariates are not used. */
  readonly unsettledAlone: ReadonlyArray<string>
}

/** Fewer verified rows than this say too little of how the mistakes fall to take the place of an assumption. */
export const ENOUGH_VERIFIED = 30

/** For each site, whether any score or covariate varies among its subjects. */
const varied = ({ scores, covariates, size }: Cohort, { sites }: Testing): Array<boolean> => {
  const flags = sites.first.map(() => false)
  for (const { values } of [...scores, ...covariates]) {
    if (!flags.includes(false)) break
    for (let j = 0; j < size; j++)
      flags[sites.of[j]!] ||= !Object.is(values[j], values[sites.first[sites.of[j]!]!])
  }
  return flags
}

/**
 * A rate is identified when no change in it can be offset by the other vague rates and the populations'
 * prevalences: the information matrix has no null direction that involves it (Rothenberg 1971). Only the
 * assay model's probabilities are used, so this holds for any plugin.
 */
export const identify = (
  { cohort: stated, table, summary: { verified } }: Inputs,
  freed: FreedRates,
  testing: Testing,
): Identification => {
  const { assay, parameters, known, cohort } = freed
  const vagueNames = assay
    .parameters(stated.assay.state)
    .filter(isVague)
    .map(({ name }) => name)
  const named = parameters.some(({ name }) => isErrorRate(name))
  const isRate = (name: string) => !named || isErrorRate(name)
  if (!vagueNames.some(isRate)) return { anchored: true, unsettled: [], unsettledAlone: [] }

  const namesWhere = (wanted: (p: number) => boolean) =>
    parameters.flatMap(({ name }, p) => (wanted(p) ? name : []))
  const unknown = (p: number) => p >= parameters.length || vagueNames.includes(parameters[p]!.name)
  const judge = (
    outcomes: ReadonlyArray<Outcome>,
    populationsOf: (site: number) => ReadonlyArray<number>,
  ) => {
    const information = informationOf(outcomes, populationsOf)
    const free = unidentified(information, unknown)
    const used = (p: number) => information.matrix[p * information.size + p]! > 0
    return { settled: namesWhere((p) => used(p) && !free.has(p)), unsettled: namesWhere((p) => free.has(p)) }
  }
  // As many populations as there are classes show all that any number of them could.
  const classes = 1 + Math.max(1, cohort.subtypes.length)
  const mixed = varied(cohort, testing)
  const predicted = cohort.scores.length + cohort.covariates.length > 0
  const bySite = (site: number) => [predicted ? site : 0]
  const byRisk = (site: number) =>
    mixed[site] ? Array.from({ length: classes }, (_, i) => site * classes + i) : bySite(site * classes)

  const all = possibleOutcomes(freed, testing, table)
  const whole = judge(all, byRisk)
  // A handful of verified rows identifies a rate in principle, and leaves it to the combiner in practice.
  const telling =
    verified > 0 && verified < ENOUGH_VERIFIED && verified < cohort.size
      ? all.map((outcome) => ({ ...outcome, status: UNVERIFIED }))
      : all
  const unfreed = [...known.keys()].filter((name) => !parameters.some((p) => p.name === name))
  return {
    anchored: [...whole.settled, ...unfreed].some((name) => !named || isSensitivity(name)),
    unsettled: (telling === all ? whole : judge(telling, byRisk)).unsettled.filter(isRate),
    unsettledAlone: judge(telling, bySite).unsettled,
  }
}

/** The refusal of a study in which nothing says how many cases the tests miss. */
export const unanchored = ({ unsettled }: Identification, study: Study, cohort: Cohort) => {
  const pair = cohort.tests.length - Math.max(0, cohort.subtypes.length - 1) > 1
  const populations =
    cohort.scores.length + cohort.covariates.length > 0
      ? ""
      : ` a column under "covariates" that marks populations with different prevalences${study.strata?.length ? ' ("strata" alone does not enter the model)' : ""};`
  const tests = pair
    ? `a further independent test on the same subjects, whatever their other results;${populations}`
    : `${populations ? "two more independent tests" : "a second independent test"} on the same subjects;`
  return inputError({
    key: "tests",
    cause: `The error rates cannot be identified: nothing in this study settles ${listed(unsettled, 5)}. A rare condition and a good test would give the same results as a common condition and a poor test, so any answer would come from the model's assumptions alone.`,
    remedy: `Add one of these: what is known of a sensitivity, as a number or an informative prior such as { correct: 27, of: 45 } or { interval: [0.7, 0.9] }; ${tests} or the true status of some subjects, test-negative ones among them, under "verified".`,
  })
}
