import { listed } from "@cupel/report/words"
import { type Cohort, inputError, type Study, type Table } from "@cupel/schema"
import { type Information, informationOf, possibleOutcomes, RIDGE, variances } from "./information.ts"
import { type FreedRates, isErrorRate, isSensitivity, isVague, priorVariance, VAGUE_SD } from "./rates.ts"
import type { Testing } from "./testing.ts"

/** Which error rates the priors, the tests' agreement, the populations and the verified rows can settle. */
export interface Identification {
  /** Whether any sensitivity is known, has an informative prior, or is identified. */
  readonly anchored: boolean
  /** The rates that are not identified, or too weakly to matter. */
  readonly unsettled: ReadonlyArray<string>
  /** The same, if the scores and covariates are not used. */
  readonly unsettledAlone: ReadonlyArray<string>
}

/** For each site, whether any score or covariate varies among its subjects. */
const varied = ({ scores, covariates, size }: Cohort, { sites }: Testing): Array<boolean> => {
  const flags = sites.first.map(() => false)
  for (const { values } of [...scores, ...covariates]) {
    for (let j = 0; j < size; j++)
      flags[sites.of[j]!] ||= !Object.is(values[j], values[sites.first[sites.of[j]!]!])
  }
  return flags
}

/** The vague rates that the information leaves free, and those that it leaves vague. */
const judge = (
  { size, possible, seen }: Information,
  { parameters }: FreedRates,
  vague: ReadonlyArray<boolean>,
  fixed: ReadonlyArray<boolean>,
) => {
  const ideal = variances(possible, size, (p) => (p < vague.length && !vague[p] ? Infinity : 0))
  const actual = variances(seen, size, (p) =>
    p >= vague.length ? 0 : fixed[p] ? Infinity : 1 / priorVariance(parameters[p]!),
  )
  const used = (p: number) => possible[p * size + p]! > 0
  const free = (p: number) => ideal[p]! * possible[p * size + p]! * RIDGE > 1e-4
  const names = (wanted: (p: number) => boolean) =>
    parameters.filter((_, p) => used(p) && wanted(p)).map(({ name }) => name)
  return {
    anchors: names((p) => !vague[p] || !free(p)),
    unsettled: names((p) => vague[p]! && (free(p) || actual[p]! > VAGUE_SD * VAGUE_SD)),
  }
}

/**
 * A rate is identified when no change in it can be offset by the other vague rates and the populations'
 * prevalences: the information matrix has no null direction that involves it (Rothenberg 1971). Only the
 * assay model's probabilities are used, so this holds for any plugin.
 */
export const identify = (
  freed: FreedRates,
  testing: Testing,
  stated: Cohort,
  table: Table,
): Identification => {
  const { assay, parameters, known, cohort } = freed
  const vagueNames = assay
    .parameters(stated.assay.state)
    .filter(isVague)
    .map(({ name }) => name)
  const named = parameters.some(({ name }) => isErrorRate(name))
  const isRate = (name: string) => !named || isErrorRate(name)
  if (!vagueNames.some(isRate)) return { anchored: true, unsettled: [], unsettledAlone: [] }

  const outcomes = possibleOutcomes(freed, testing, table)
  const vague = parameters.map(({ name }) => vagueNames.includes(name))
  const fixed = parameters.map(({ name }) => known.has(name))
  const under = (populationsOf: (site: number) => ReadonlyArray<number>) =>
    judge(informationOf(outcomes, populationsOf), freed, vague, fixed)
  // As many populations as there are classes show all that any number of them could.
  const classes = 1 + Math.max(1, cohort.subtypes.length)
  const mixed = varied(cohort, testing)
  const predicted = cohort.scores.length + cohort.covariates.length > 0
  const alone = under((site) => [predicted ? site : 0])
  const { anchors, unsettled } = predicted
    ? under((site) => Array.from({ length: mixed[site] ? classes : 1 }, (_, i) => site * classes + i))
    : alone
  const unfreed = [...known.keys()].filter((name) => !parameters.some((p) => p.name === name))
  return {
    anchored: [...anchors, ...unfreed].some((name) => !named || isSensitivity(name)),
    unsettled: unsettled.filter(isRate),
    unsettledAlone: alone.unsettled,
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
