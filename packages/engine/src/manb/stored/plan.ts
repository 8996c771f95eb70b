import {
  type Draft,
  FAMILIES,
  heldOutFolds,
  kindOf,
  levelStarts,
  MAX_BLOCK,
  pairCount,
  type Shortlist,
  scoredClasses,
  type Tally,
  TRAINING_FOLDS,
} from "@cupel/manb"
import type { ByteSource } from "@cupel/schema"
import * as Schema from "effect/Schema"
import { pack, type Unpacked, unpack, Whole } from "../../shards/container.ts"
import type { Catalog } from "../catalog.ts"
import { catalogFacts, catalogFields, unpackCatalog } from "./catalog.ts"
import { countArrays, type Site, SiteFacts, unpackCounts } from "./counts.ts"
import { PLAN, REPLY } from "./formats.ts"
import { checkLogOdds } from "./model.ts"

/** What the sites are asked for next: their linkage, or, once there is a `draft`, their scores under it. */
export interface Plan {
  readonly catalog: Catalog
  readonly shortlist: Shortlist
  readonly draft?: Draft | undefined
  readonly seed: number
  readonly expected?: number | undefined
  readonly sites: ReadonlyArray<Site>
}

export interface StoredPlan extends Plan {
  readonly file: string
  readonly digest: string
}

const PlanFacts = Schema.Struct({
  ...catalogFields,
  round: Schema.Literals([2, 3]),
  folds: Schema.Literals([2, TRAINING_FOLDS]),
  seed: Whole,
  expected: Schema.optional(Schema.Finite.check(Schema.isGreaterThan(0))),
  sites: Schema.Array(SiteFacts),
  blocks: Schema.Array(Whole),
  candidates: Schema.Array(Whole),
  screened: Whole,
})

/** No shortlist that cupel makes needs more correlations than this. */
const MAX_CORRELATIONS = 2 * MAX_BLOCK * MAX_BLOCK

export const encodePlan = ({ catalog, shortlist, draft, ...rest }: Plan): Promise<Uint8Array> => {
  const { counts, terms, blocks, candidates, screened } = shortlist
  const { seed, expected, sites } = rest
  const facts = {
    ...catalogFacts(catalog),
    round: draft ? 3 : 2,
    folds: counts.folds,
    seed,
    expected,
    sites,
    blocks,
    candidates,
    screened,
  }
  const packed = Int32Array.from(
    terms.flatMap(({ feature, family, level, chosenBy }) => [feature, family, level, chosenBy]),
  )
  return pack(PLAN, facts, { ...countArrays(catalog, counts), terms: packed, ...draft })
}

const unpackTerms = (
  stored: Unpacked,
  { counts, blocks, candidates }: Omit<Shortlist, "terms">,
): Shortlist["terms"] => {
  const correlations = blocks.reduce((total, size) => total + size * size, 0)
  stored.check(correlations <= MAX_CORRELATIONS && !blocks.includes(0), "its blocks are empty or too large")
  const packed = stored.array("terms", "i32", 4 * blocks.reduce((a, b) => a + b, 0))
  const terms = Array.from({ length: packed.length / 4 }, (_, i) => {
    return {
      feature: packed[4 * i]!,
      family: packed[4 * i + 1]!,
      level: packed[4 * i + 2]!,
      chosenBy: packed[4 * i + 3]!,
    }
  })
  const starts = levelStarts(counts.features)
  const left = [...candidates]
  const fit = terms.every(
    ({ feature, family, level }) =>
      level < starts[feature + 1]! - starts[feature]! &&
      (family === FAMILIES - 1) === (kindOf(counts.features, feature) !== "genotype") &&
      left[family]!-- > 0,
  )
  stored.check(fit && candidates.length === FAMILIES, "its terms do not fit its features")
  return terms
}

export const decodePlan = async (source: ByteSource): Promise<StoredPlan> => {
  const stored = await unpack(source, PLAN)
  const { round, folds, seed, expected, sites, blocks, candidates, screened, ...names } =
    stored.facts(PlanFacts)
  const { catalog, features, levels, size } = unpackCatalog(stored, names)
  stored.check(
    sites.length > 0 && screened >= Math.max(1, size),
    "it has no sites, or more features than were counted",
  )
  const list = {
    counts: unpackCounts(stored, features, catalog.classes.length, folds),
    blocks,
    candidates,
    screened,
  }
  const weights = levels * scoredClasses(catalog.classes.length).length
  const draft =
    round === 2
      ? undefined
      : {
          weights: checkLogOdds(stored, stored.array("weights", "f64", weights)),
          foldWeights: checkLogOdds(
            stored,
            stored.array("foldWeights", "f64", weights * heldOutFolds(folds)),
          ),
          arcs: checkLogOdds(stored, stored.array("arcs", "f64", size)),
        }
  const shortlist = { ...list, terms: unpackTerms(stored, list) }
  return { catalog, shortlist, draft, seed, expected, sites, file: stored.file, digest: stored.digest }
}

const ReplyFacts = Schema.Struct({ plan: Schema.String, site: SiteFacts })

/** A site's answer to a plan: the pair sums of each block, or a tally of scores. */
export const encodeReply = (
  plan: StoredPlan,
  site: Site,
  answer: ReadonlyArray<Float64Array> | Tally,
): Promise<Uint8Array> =>
  pack(
    REPLY,
    { plan: plan.digest, site },
    "steps" in answer ? { ...answer } : Object.fromEntries(answer.map((sums, b) => [`pairs${b}`, sums])),
  )

export const decodeReply = async (source: ByteSource) => {
  const stored = await unpack(source, REPLY)
  return {
    ...stored.facts(ReplyFacts),
    file: stored.file,
    pairs: ({ blocks }: Shortlist): Array<Float64Array> =>
      blocks.map((size, b) => {
        const sums = stored.array(`pairs${b}`, "f64", pairCount(size))
        const square = (i: number) => sums[pairCount(i + 1) - 1]!
        let possible = true
        for (let i = 0, at = 0; i < size; i++)
          for (let j = 0; j <= i; j++, at++)
            if (!(sums[at]! * sums[at]! <= 1.000001 * square(i) * square(j) && square(i) >= 0))
              possible = false
        stored.check(possible, "it holds a correlation above 1")
        return sums
      }),
    tally: (classes: number): Tally => {
      const subjects = stored.array("subjects", "f64")
      stored.check(
        subjects.length % classes === 0 && subjects.every((size) => Number.isInteger(size) && size >= 0),
        "its tally is not one of subjects",
      )
      const steps = stored.array("steps", "i32", (subjects.length / classes) * scoredClasses(classes).length)
      stored.check(
        steps.every((step) => Math.abs(step) < 1 << 20),
        "a score is impossibly large",
      )
      return { subjects, steps }
    },
  }
}
export type Reply = Awaited<ReturnType<typeof decodeReply>>
