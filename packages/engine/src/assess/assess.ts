import { Progress, type Registry, Workers } from "@cupel/plugin"
import {
  type Assessment,
  attempt,
  type Cohort,
  type CupelError,
  type Study,
  type Subjects,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import { type Fitted, thin } from "../fit/posterior.ts"
import { designOfSubjects } from "../plan/columns.ts"
import { sharing } from "../workers/sharing.ts"
import { chooseMeasures, type Extent } from "./chosen.ts"
import type { Group } from "./group.ts"
import { addSums, anyClass, BLOCK, emptySums, type Imputation, meansOf, placeBits } from "./impute.ts"
import { imputeJob, judgeJob } from "./jobs.ts"
import { designOf, everyone, type Target } from "./targets.ts"

export interface AssessInput {
  readonly study: Study
  readonly cohort: Cohort
  readonly fitted: Fitted
  readonly registry: Registry
  readonly seed: number
  /** `headline` gives only the prevalence, Brier score, AUC and `rankBy` measure, in all subjects. */
  readonly extent?: Extent | undefined
}

/** Above this many subjects, half as many resamples keep the drawn statuses to 64 bytes a subject and class. */
const LARGE_COHORT = 250_000

const scheduleFor = ({ cohort, fitted, seed }: AssessInput) => {
  const resamples = cohort.size > LARGE_COHORT ? 512 : 1024
  return { seed, resamples, draws: fitted.draws > 1.5 * resamples ? 2 * resamples : resamples }
}

const impute = Effect.fnUntraced(function* (input: AssessInput, onFraction: (fraction: number) => void) {
  const { cohort, registry } = input
  const schedule = scheduleFor(input)
  const { resamples, draws } = schedule
  const setup = { fitted: thin(input.fitted, draws), cohort: { ...cohort, ids: [] }, schedule }
  const team = yield* (yield* Workers).start(imputeJob, setup, sharing(cohort, registry))
  const totals = emptySums(cohort)
  const classes = Math.max(1, cohort.subtypes.length)
  const drawn = Array.from({ length: classes }, () => new Uint32Array((cohort.size * resamples) / 32))
  const blocks = Array.from({ length: resamples / BLOCK }, (_, block) => block)
  yield* team.forEach("block", blocks, ({ sums, bits }, block) => {
    addSums(totals, sums)
    placeBits(drawn, bits, block)
    onFraction((block + 1) / blocks.length)
  })
  return { resamples, drawn, ...meansOf(totals, cohort, draws) } satisfies Imputation
}, Effect.scoped)

const subjectsOf = (cohort: Cohort, { risk, posterior, modelled }: Imputation): Subjects => {
  const { ids, size, subtypes } = cohort
  return {
    ids,
    risk,
    posterior: anyClass(posterior, size),
    subtypes: subtypes.map((name, k) => ({ name, posterior: posterior.slice(k * size, (k + 1) * size) })),
    ...designOfSubjects(cohort, anyClass(modelled, size)),
  }
}

/** Judges every score against the truth, the tests and each subtype, in all subjects and in each stratum. */
export const assess = Effect.fnUntraced(function* (
  input: AssessInput,
): Effect.fn.Return<{ assessment: Assessment; subjects: Subjects }, CupelError, Workers> {
  const { study, registry, seed, extent = "all" } = input
  const { ids, results, assay, subtypeCovariates, ...cohort } = input.cohort
  const progress = yield* Progress
  const report = (fraction: number) => progress({ stage: "Judging the scores", fraction })
  const { measures } = yield* attempt(() => chooseMeasures(study, registry, extent))
  const imputation = yield* impute(input, (fraction) => report(fraction / 5))

  const whole = extent === "all"
  const truth: Target = { tested: false }
  const subtypes = whole ? cohort.subtypes.map((subtype): Target => ({ tested: false, subtype })) : []
  const groups: Array<Group> = [undefined, ...(whole ? cohort.strata.keys() : [])].flatMap((stratum) =>
    [truth, { tested: true }, ...subtypes].map((target) => ({ stratum, target })),
  )
  const [judged, odds] = yield* Effect.scoped(
    Effect.gen(function* () {
      const team = yield* (yield* Workers).start(
        judgeJob,
        { study, cohort, imputation, seed, extent },
        sharing(cohort, registry),
      )
      return [
        yield* team.map("group", groups, (done) => report(0.2 + (0.8 * done) / groups.length)),
        yield* team.map("oddsRatios", whole ? [truth, ...subtypes] : []),
      ] as const
    }),
  )
  const assessment = {
    measures: measures.map(({ metric, label, better }) => ({ metric, label, better })),
    metrics: judged.flatMap((group) => group.metrics),
    differences: judged.flatMap((group) => group.differences),
    rankings: judged.flatMap((group) => group.rankings),
    curves: judged.flatMap((group) => group.curves),
    oddsRatios: odds.flat(),
    designCorrected: designOf(cohort, everyone(cohort.size)) !== undefined,
  }
  return { assessment, subjects: subjectsOf(input.cohort, imputation) }
})
