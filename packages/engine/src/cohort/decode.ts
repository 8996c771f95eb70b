import { Files, type Host } from "@cupel/plugin"
import {
  anyPositive,
  attempt,
  type Cohort,
  type CupelError,
  Problems,
  type ScoreEntry,
  type Table,
} from "@cupel/schema"
import * as Effect from "effect/Effect"
import type { LoadedStudy } from "../study/load.ts"
import { type CovariateRecipe, decodeCovariate, learnCovariate } from "./covariates.ts"
import { decodeStrata, decodeVerification, decodeWeights } from "./design.ts"
import { subtypesOf, verifiedEntry } from "./roles.ts"
import { computeScore, scoreEntries } from "./scores.ts"
import { renumber } from "./subset.ts"

/** What was learned from the study's own table, so that new subjects can be read in the same way. It is JSON. */
export interface Recipe {
  readonly assay: Cohort["assay"]
  readonly covariates: ReadonlyArray<CovariateRecipe>
  readonly subtypeCovariates: ReadonlyArray<CovariateRecipe>
  /** Each score model's state. */
  readonly scores: ReadonlyArray<unknown>
}

type Context = Pick<LoadedStudy, "study" | "file" | "registry" | "seed">

const decodeTests = ({ study, registry }: Context, table: Table, known: Cohort["assay"] | undefined) => {
  const choice = study.assay!
  const { extension, options } = registry.choose("assays", choice, "assay")
  const subtypes = subtypesOf(study)
  const assay = known ?? {
    choice,
    state: extension.prepare({ tests: study.tests, subtypes, table }, options),
  }
  const { columns, calls } = extension.decode(assay.state, table)
  const tests = study.tests.map(({ result, detects }, t) => ({
    result,
    detects: subtypes.find((name) => name.toLowerCase() === detects?.toLowerCase()),
    calls: calls[t]!,
  }))
  return { assay, subtypes, results: columns, tests }
}

/** Decodes all but the scores. What cannot be decoded is undefined, with the reason in `problems`. */
const decodeColumns = (context: Context, table: Table, known: Recipe | undefined, problems: Problems) => {
  const { study } = context
  const optional = <Entry, A>(entry: Entry | undefined, decode: (entry: Entry) => A) =>
    entry === undefined ? undefined : problems.check(() => decode(entry))
  const covariates = (key: "covariates" | "subtypeCovariates") => {
    const recipes =
      known?.[key] ??
      (study[key] ?? []).flatMap((entry) => problems.check(() => learnCovariate(entry, table)) ?? [])
    return {
      recipes,
      columns: recipes.flatMap((recipe) => problems.check(() => decodeCovariate(recipe, table)) ?? []),
    }
  }
  const crossings = (study.strata ?? []).map((entry) => (typeof entry === "string" ? [entry] : entry))
  const strata = crossings.flatMap((columns) => problems.check(() => decodeStrata(columns, table)) ?? [])
  return {
    ids: optional(study.id, (column) => table.ids(column)),
    tested: problems.check(() => decodeTests(context, table, known?.assay)),
    covariates: covariates("covariates"),
    subtypeCovariates: covariates("subtypeCovariates"),
    design: {
      strata: [...new Map(strata.map((stratum) => [stratum.name, stratum])).values()],
      verified: optional(verifiedEntry(study), (entry) =>
        decodeVerification(entry, subtypesOf(study), table),
      ),
      cluster: optional(study.cluster, (column) => renumber(table.categories(column).codes)),
      weight: optional(study.weight, (column) => decodeWeights(column, table)),
    },
  }
}

/** A score that is a column costs little to check, so its problems are reported along with all the others. */
const worthScoring = (entry: ScoreEntry, problems: Problems): boolean =>
  entry.model === undefined || problems.found.length === 0

/**
 * Decodes a table's subjects as the study says, and reports all of its problems at once. `known` is given for
 * new subjects. `numbers` name the subjects when the study has no id column.
 */
export const decodeCohort = Effect.fnUntraced(function* (
  context: Context,
  table: Table,
  { known, numbers }: { readonly known?: Recipe; readonly numbers?: Int32Array } = {},
): Effect.fn.Return<{ readonly cohort: Cohort; readonly recipe: Recipe }, CupelError, Host> {
  const files = yield* Files
  const problems = new Problems()
  const { tested, covariates, subtypeCovariates, design, ...named } = yield* attempt(() =>
    decodeColumns(context, table, known, problems),
  )
  const ids = named.ids ?? Array.from(table.rows, (_, j) => String((numbers?.[j] ?? j) + 1))
  const scoring = {
    table,
    ids,
    calls: anyPositive(tested?.tests ?? [], table.size),
    cluster: design.cluster,
    seed: context.seed,
    resolve: (path: string) => files.resolve(context.file, path),
  }
  const scored = []
  for (const [i, entry] of scoreEntries(context.study).entries()) {
    if (!worthScoring(entry, problems)) continue
    const computed = computeScore(
      entry,
      `scores[${i}]`,
      { ...scoring, state: known?.scores[i] ?? undefined },
      context.registry,
    )
    const outcome = yield* Effect.catchTag(computed, "InputError", (error) =>
      Effect.sync(() => void problems.found.push(...error.problems)),
    )
    if (outcome) scored.push(outcome)
  }
  yield* attempt(() => problems.throwIfAny())
  const cohort: Cohort = {
    file: table.file,
    size: table.size,
    ids,
    rows: table.rows,
    scores: scored.map(({ score }) => score),
    covariates: covariates.columns,
    subtypeCovariates: subtypeCovariates.columns,
    ...tested!,
    ...design,
  }
  const recipe = {
    assay: cohort.assay,
    covariates: covariates.recipes,
    subtypeCovariates: subtypeCovariates.recipes,
    scores: scored.map(({ state }) => state),
  }
  return { cohort, recipe }
})
