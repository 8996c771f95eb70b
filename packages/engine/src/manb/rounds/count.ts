import type { Grouping } from "@cupel/manb"
import { sum } from "@cupel/numerics"
import { Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, inputError } from "@cupel/schema"
import { labelKey } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { digestOf, openingOf } from "../../shards/container.ts"
import { readWith } from "../../shards/read.ts"
import { type Shard, shardOf, WHOLE } from "../../shards/split.ts"
import { locate, ownFeatures } from "../catalog.ts"
import { classSizes } from "../data/outcome.ts"
import { type ManbTrainingData, openTraining, type TrainingSubjects } from "../data/subjects.ts"
import { groupsIn, type ManbMethod, tallyOutOfFold, trainingGroups } from "../fit.ts"
import { sumPairs } from "../pairs.ts"
import { countFeatures } from "../passes.ts"
import { encodeCounts, type Site } from "../stored/counts.ts"
import { COUNTS, REPLY } from "../stored/formats.ts"
import { decodePlan, encodeReply, type StoredPlan } from "../stored/plan.ts"

export interface CountManbOptions extends ManbTrainingData, Omit<ManbMethod, "expected"> {
  readonly out: string
  /** Count only this shard of the variants. */
  readonly shard?: Shard | undefined
  /** A name that tells this site from another whose subjects have the same ids. */
  readonly site?: string | undefined
  /** A plan from `mergeManb`, to be answered. */
  readonly plan?: string | undefined
}

export interface ManbCounted {
  /** 1 for counts, 2 for linkage, 3 for a tally of scores. */
  readonly round: number
  readonly subjects: number
  readonly features: number
  readonly notes: ReadonlyArray<string>
}

const siteOf = async (
  { ids, classes, genotypes, columns }: TrainingSubjects,
  { groups }: Grouping,
  name = "",
): Promise<Site> => {
  // Rows that are only numbered could be anyone, so there the values tell one site from another.
  const numbered = !genotypes && ids.every((id, j) => id === String(j + 1))
  return {
    people: await digestOf(
      name,
      ids.toSorted().join("\n"),
      ...(numbered ? columns.map(({ codes }) => codes) : []),
    ),
    outcome: await digestOf(
      ids
        .map((id, j) => `${id} ${groups[j]}`)
        .sort()
        .join("\n"),
      classes.join("\n"),
    ),
  }
}

const firstRound = Effect.fnUntraced(function* (subjects: TrainingSubjects, options: CountManbOptions) {
  const { shard = WHOLE, seed = 1 } = options
  const groups = trainingGroups(subjects, subjects.keys, options)
  const rows = yield* attempt(() => shardOf(subjects.rows, shard))
  const own = shard.index === 1 ? { ...subjects, rows } : { ...subjects, rows, infos: [], columns: [] }
  const counts = yield* countFeatures(subjects.genotypes, rows, own.columns, groups)
  const bytes = yield* attempt(async () => {
    const { genotypes, infos, build } = subjects
    const source = await digestOf(
      genotypes?.variants.text ?? "",
      subjects.rows,
      JSON.stringify([genotypes?.bytes, infos, build]),
    )
    return encodeCounts({
      catalog: ownFeatures(own).catalog,
      counts,
      seed,
      site: await siteOf(subjects, groups, options.site),
      shard,
      source,
    })
  })
  return { bytes, round: 1, features: rows.length + own.columns.length }
})

const laterRound = Effect.fnUntraced(function* (
  subjects: TrainingSubjects,
  plan: StoredPlan,
  options: CountManbOptions,
) {
  const { catalog, shortlist, draft, seed } = plan
  const own = trainingGroups(subjects, subjects.keys, { seed })
  const site = yield* attempt(() => siteOf(subjects, own, options.site))
  if (!plan.sites.some(({ people, outcome }) => people === site.people && outcome === site.outcome))
    return yield* inputError({
      file: plan.file,
      cause: "The plan was not made from these subjects with these outcomes.",
      remedy: "Use the same files and options, --site and --cluster among them, as in the first round.",
    })
  const shared = subjects.classes.map((name) =>
    catalog.classes.findIndex((other) => labelKey(other) === labelKey(name)),
  )
  const outcome = { classes: catalog.classes, labels: subjects.labels.map((label) => shared[label] ?? -1) }
  const groups = groupsIn(outcome, subjects.keys, seed, shortlist.counts.folds)
  const located = yield* attempt(() => locate(catalog, subjects, { sameStrand: true }))
  const answer = draft
    ? yield* tallyOutOfFold(subjects, located, shortlist, draft, groups)
    : yield* sumPairs(subjects, located, shortlist, groups.groups)
  const bytes = yield* attempt(() => encodeReply(plan, site, answer))
  return { bytes, round: draft ? 3 : 2, features: located.rows.length + located.columns.length }
})

/** Sums up one site's or one shard's data for `mergeManb`. No id and no subject's genotypes are written. */
export const countManb = (options: CountManbOptions): Effect.Effect<ManbCounted, CupelError, Host> =>
  Effect.gen(function* () {
    const files = yield* Files
    const plan = options.plan === undefined ? undefined : yield* readWith(options.plan, decodePlan)
    if (plan && (options.shard || options.classic))
      return yield* inputError({
        file: plan.file,
        cause: "A plan is for the default model, and each site answers it once.",
        remedy: "Leave out --shard and --classic.",
      })
    const opening = openingOf(plan ? REPLY : COUNTS)
    yield* files.checkFile(options.out, opening)
    const subjects = yield* openTraining(options)
    const { bytes, round, features } = plan
      ? yield* laterRound(subjects, plan, options)
      : yield* firstRound(subjects, options)
    yield* files.writeFile(options.out, bytes, opening)
    return { round, features, subjects: sum(classSizes(subjects)), notes: subjects.notes }
  })
