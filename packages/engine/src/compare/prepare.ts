import { independentAssay, prepareRates } from "@cupel/likelihood"
import type { Host } from "@cupel/plugin"
import {
  anyPositive,
  attempt,
  type Choice,
  type Cohort,
  type CupelError,
  InputError,
  inputError,
  type Table,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import { builtIn } from "../built-in.ts"
import { describeConditions } from "../cohort/exclusions.ts"
import { type LoadedCohort, loadCohort } from "../cohort/load.ts"
import { type LoadedStudy, loadStudy, type StudySource } from "../study/load.ts"
import { choiceLabel } from "./choices.ts"
import { assignFolds, countUnits } from "./folds.ts"

/** Subjects whose cell in `column` is one of these labels. */
export interface SubsetRule {
  readonly column: string
  readonly is: ReadonlyArray<string | number | boolean>
}

export interface ContestOptions {
  /** 10 by default, or one for each subject or cluster if there are fewer. */
  readonly folds?: number | undefined
  /** By default, the built-in combiners and the study's own. */
  readonly combiners?: ReadonlyArray<Choice> | undefined
  /** Fit and judge on just the subjects who meet all of these rules. */
  readonly subset?: ReadonlyArray<SubsetRule> | undefined
  /** Take a positive result on any test to be the true status, as the paper does on its sequenced subjects. */
  readonly equate?: boolean | undefined
  /** Overrules the study's seed. */
  readonly seed?: number | undefined
  /** The subjects, in place of the study's `data` file. */
  readonly table?: Table | undefined
}

/** Who is compared, on whom, in which folds. */
export interface Contest {
  readonly loaded: LoadedStudy
  readonly read: LoadedCohort
  /** The subjects as the combiners are fitted to them. */
  readonly cohort: Cohort
  readonly combiners: ReadonlyArray<Choice>
  readonly subset: ReadonlyArray<SubsetRule>
  readonly equated: boolean
  readonly folds: number
  readonly foldOf: Int32Array
}

const DEFAULT_FOLDS = 10

const chooseCombiners = ({ study, registry }: LoadedStudy, given: ContestOptions["combiners"]) => {
  const choices = given?.length ? given : [...builtIn.combiners!.map(({ name }) => name), study.combiner!]
  for (const choice of choices)
    registry.choose("combiners", choice, given?.length ? "--combiner" : "combiner")
  return [...new Map(choices.map((choice) => [choiceLabel(choice), choice])).values()]
}

/** The same subjects with one perfect test, which is positive where any of theirs is. */
const equate = (cohort: Cohort, table: Table): Cohort => {
  const calls = anyPositive(cohort.tests, cohort.size)
  const test = { result: "the result", sensitivity: 1, specificity: 1 }
  return {
    ...cohort,
    subtypes: [],
    subtypeCovariates: [],
    tests: [{ result: test.result, calls }],
    assay: { choice: independentAssay.name, state: prepareRates({ tests: [test], subtypes: [], table }) },
    results: [Float64Array.from(calls)],
    verified: undefined,
  }
}

const readSubset = Effect.fnUntraced(function* (
  loaded: LoadedStudy,
  subset: ReadonlyArray<SubsetRule>,
  table: Table | undefined,
) {
  const exclude = [
    ...(loaded.study.exclude ?? []),
    ...subset.map(({ column, is }) => ({ column, isNot: is })),
  ]
  const nobody = (rules: ReadonlyArray<SubsetRule>) =>
    inputError({
      key: "--subset",
      cause: `There is no subject for whom ${describeConditions(rules)}.`,
      remedy: "Check the spelling. For several values of a column, give --subset once for each.",
    })
  const emptied = (error: CupelError) =>
    subset.length > 0 && error instanceof InputError && error.problems[0]!.key === "exclude"
  const read = yield* loadCohort({ ...loaded, study: { ...loaded.study, exclude } }, table).pipe(
    Effect.mapError((error) => (emptied(error) ? nobody(subset) : error)),
  )
  for (const { column, is } of subset) {
    const unmet = is.filter((label) => !read.table.where(column, [label]).includes(1))
    if (unmet.length > 0) return yield* nobody([{ column, is: unmet }])
  }
  return read
})

/** Reads the study, checks the options against it, and deals the subjects into folds. */
export const prepareContest = Effect.fnUntraced(function* (
  source: StudySource,
  options: ContestOptions,
): Effect.fn.Return<Contest, CupelError, Host> {
  const { subset = [], equate: equated = false } = options
  const loaded = yield* loadStudy(source, options.seed)
  const combiners = yield* attempt(() => chooseCombiners(loaded, options.combiners))
  const read = yield* readSubset(loaded, subset, options.table)
  const cohort = equated ? equate(read.cohort, read.table) : read.cohort
  if (cohort.scores.length + cohort.covariates.length === 0) {
    const cause = "The study has no scores or covariates, so every combiner is the same."
    return yield* loaded.locate(inputError({ key: "scores", cause, remedy: "Add some." }))
  }
  const units = countUnits(cohort)
  const { folds = Math.min(DEFAULT_FOLDS, units) } = options
  if (!(Number.isInteger(folds) && folds >= 2 && folds <= units)) {
    return yield* inputError({
      key: "--folds",
      cause: `${units} ${cohort.cluster ? "clusters" : "subjects"} cannot be split into ${Math.max(2, folds)} folds.`,
      remedy: units < 2 ? "Compare on more." : `Ask for a whole number from 2 to ${units}.`,
    })
  }
  const foldOf = assignFolds(cohort, folds, loaded.seed)
  return { loaded, read, cohort, combiners, subset, equated, folds, foldOf }
})
