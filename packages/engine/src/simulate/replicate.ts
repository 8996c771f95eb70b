import { stream } from "@cupel/numerics"
import type { Host, Registry, Workers } from "@cupel/plugin"
import {
  type Assessment,
  attempt,
  type Cohort,
  type CupelError,
  type Interval,
  type Study,
  UNVERIFIED,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import { assess } from "../assess/assess.ts"
import { surveyStudy } from "../checks/check.ts"
import { decodeCohort } from "../cohort/decode.ts"
import { summariseCohort } from "../cohort/summary.ts"
import { fitModel } from "../fit/fit.ts"
import { designVerification } from "../plan/design.ts"
import type { Simulator } from "./cohort.ts"

/** What one analysis of one cohort found. */
export interface Replicate {
  readonly subjects: number
  readonly verified: number
  /** From 1. */
  readonly replicate: number
  /** With this seed, `cupel simulate cohort` writes the same cohort. */
  readonly seed: number
  /** Why there was no answer. There are then no figures. */
  readonly failure?: string | undefined
  /** One for each known figure: against the true status, and with the tests taken as the truth. */
  readonly figures: ReadonlyArray<{ readonly corrected: Interval; readonly naive: Interval }>
  /** The score that each analysis puts first, and whether it clearly beats all of the others. */
  readonly winners?:
    | { readonly [A in Analysis]?: { readonly score: string; readonly clear: boolean } | undefined }
    | undefined
}

export const ANALYSES = ["corrected", "naive"] as const
export type Analysis = (typeof ANALYSES)[number]

export interface Trial {
  readonly simulator: Simulator
  /** The simulator's study, with its defaults filled in. */
  readonly study: Study
  readonly registry: Registry
  readonly seed: number
  readonly budgets: ReadonlyArray<number>
}

const findings = ({ known }: Simulator, { metrics, rankings }: Assessment) => {
  const against = <A>(find: (target: string) => A) => ({ corrected: find("truth"), naive: find("test") })
  return {
    figures: known.map(({ score, metric }) =>
      against((target): Interval => {
        const { estimate, lower, upper } = metrics.find(
          (row) => row.score === score && row.metric === metric && row.target === target,
        )!
        return { estimate, lower, upper }
      }),
    ),
    winners: against((target) => {
      const [first, ...others] = rankings.find((ranking) => ranking.target === target)?.scores ?? []
      return first && { score: first.score, clear: first.clearlyBeats.length === others.length }
    }),
  }
}

type Outcome = Pick<Replicate, "failure" | "figures" | "winners"> & { readonly posterior?: Float64Array }

const analyse = Effect.fnUntraced(function* (
  { simulator, study, registry, seed }: Trial,
  cohort: Cohort,
): Effect.fn.Return<Outcome, CupelError, Workers> {
  const { fitted, shortfalls } = yield* fitModel({ study, registry, seed }, cohort)
  if (shortfalls.length > 0) return { failure: `Not converged. ${shortfalls[0]}`, figures: [] }
  const { assessment, subjects } = yield* assess({
    study,
    cohort,
    fitted,
    registry,
    seed,
    extent: "headline",
  })
  return { ...findings(simulator, assessment), posterior: subjects.posterior }
})

/** A rate that is stated as exact, and is not, can make results impossible. Other bad input stops the run. */
const countingRefusals = <R>(outcome: Effect.Effect<Outcome, CupelError, R>) =>
  Effect.catchTag(outcome, "InputError", (error): Effect.Effect<Outcome, CupelError> => {
    const { row, cause } = error.problems[0]!
    return row === undefined
      ? Effect.fail(error)
      : Effect.succeed({ failure: `Refused. ${cause}`, figures: [] })
  })

/** Does what a user would with one cohort: evaluate; then, for each budget, plan, verify and evaluate again. */
export const replicateStudy = Effect.fnUntraced(function* (
  whole: Trial,
  subjects: number,
  replicate: number,
): Effect.fn.Return<Array<Replicate>, CupelError, Host> {
  const seed = stream(whole.seed, "replicate", replicate).bits() >>> 0
  const trial = { ...whole, seed }
  const { table, status } = trial.simulator.cohort(seed, subjects)
  const { cohort } = yield* decodeCohort({ ...trial, file: table.file }, table)
  // A plan starts from an evaluation with nobody verified, so the study must be one that `evaluate` accepts.
  yield* attempt(() => surveyStudy({ ...trial, cohort, summary: summariseCohort(cohort, []), table }))
  const first = yield* countingRefusals(analyse(trial, cohort))
  const replicates: Array<Replicate> = []
  for (const budget of trial.budgets.filter((budget) => budget <= subjects)) {
    let outcome = first
    if (budget > 0 && first.posterior) {
      const { probability, selected } = designVerification(
        { posterior: first.posterior },
        budget,
        stream(seed, "plan", 0),
      )
      const verified = {
        status: Int8Array.from(status, (g, j) => (selected[j] ? g : UNVERIFIED)),
        probability,
      }
      outcome = yield* countingRefusals(analyse(trial, { ...cohort, verified }))
    }
    const { posterior, ...kept } = outcome
    replicates.push({ subjects, verified: budget, replicate, seed, ...kept })
  }
  return replicates
})
