import { OUTCOMES, type Outcome, repeatedSites, variantAt } from "@cupel/genotypes"
import { sum } from "@cupel/numerics"
import { inputError } from "@cupel/schema"
import { count, examples, percent, plural } from "@cupel/schema/words"
import { placesWhere } from "./arrays.ts"
import type { Catalog, Found } from "./catalog.ts"
import type { Subjects } from "./data/subjects.ts"
import { longCsv } from "./long-csv.ts"

const USUAL_MIN_OVERLAP = 0.75

export interface OverlapOptions {
  /** The least share of the model's weight that must be present: 0.75 by default. */
  readonly minOverlap?: number | undefined
  /** Keep A/T and C/G variants even though others are flipped. */
  readonly sameStrand?: boolean | undefined
  /** The data's genome build, where the files do not state it. */
  readonly build?: string | undefined
}

/** How much of a model was found in the data. */
export interface Overlap {
  /** The share of the model's weight. */
  readonly weight: number
  readonly variants: Readonly<Record<Outcome, number>>
  readonly chromosomes: ReadonlyArray<{
    readonly chromosome: string
    readonly variants: number
    readonly matched: number
  }>
  readonly notes: ReadonlyArray<string>
}

type Names = Pick<Catalog, "variants" | "columns" | "build">

const PHRASES: Readonly<Record<Outcome, string>> = {
  same: "as they are",
  swapped: "with the alleles swapped",
  flipped: "on the other strand",
  flipped_and_swapped: "on the other strand and swapped",
  strand_unknown:
    "A/T or C/G, whose strand cannot be told since others are flipped (--same-strand keeps them)",
  other_alleles: "with other alleles at that position",
  absent: "not in the data",
  repeated: "listed twice",
}

const describeVariants = (variants: Overlap["variants"], total: number): Array<string> => {
  const list = (outcomes: ReadonlyArray<Outcome>) =>
    outcomes
      .filter((outcome) => variants[outcome] > 0)
      .map((outcome) => `${count(variants[outcome])} ${PHRASES[outcome]}`)
  const [kept, lost] = [OUTCOMES.slice(0, 4), OUTCOMES.slice(4)]
  const matched = sum(kept.map((outcome) => variants[outcome]))
  return [
    ...(total > 0
      ? [
          `Matched ${count(matched)} of ${plural(total, "variant")}${matched > 0 ? `: ${list(kept).join(", ")}` : ""}.`,
        ]
      : []),
    ...(matched < total ? [`Left out: ${list(lost).join("; ")}.`] : []),
  ]
}

const describeRepeats = ({ genotypes }: Subjects): Array<string> => {
  const repeated = genotypes ? repeatedSites(genotypes.sites) : new Uint8Array()
  if (!repeated.includes(1)) return []
  const rows = placesWhere(repeated.length, (row) => repeated[row] === 1)
  const ids = Array.from(rows.subarray(0, 6), (row) => variantAt(genotypes!.variants, row).id)
  return [
    `The data repeats ${plural(rows.length, "variant")}, and only the first of each is used: ${examples(ids)}.`,
  ]
}

const describeColumns = ({ columns }: Names, found: Found): Array<string> => {
  const absent = columns.filter((_, i) => !found.columns[i]).map(({ name }) => name)
  const unseen = columns.flatMap(
    ({ name }, i) => found.columns[i]?.unseen.map((label) => `${name}: ${label}`) ?? [],
  )
  return [
    ...(absent.length > 0
      ? [`The data lacks ${plural(absent.length, "column")} of the model: ${examples(absent)}.`]
      : []),
    ...(unseen.length > 0 ? [`Values that training never saw count as missing: ${examples(unseen)}.`] : []),
  ]
}

const likelyCause = (names: Names, { chromosomes }: Overlap, build: string | undefined): string => {
  if (names.variants.size === 0) return "Give a table with the model's columns and values."
  const shown = chromosomes
    .slice(0, 30)
    .map(({ chromosome, matched, variants }) => `${chromosome}: ${matched} of ${variants}`)
  const someWhole = chromosomes.some(({ matched, variants }) => variants > 2 && matched > 0.75 * variants)
  const cause = someWhole
    ? "Give the files of every chromosome, and the covariates."
    : `The genome builds may differ: the model's is ${names.build ?? "not stated"} and the data's is ${build ?? "not stated"}.`
  return `Matched by chromosome, ${shown.join("; ")}. ${cause}`
}

/** Sums up what was found, and refuses too little. `weights` says how much each feature matters. */
export const checkOverlap = (
  names: Names,
  weights: Float64Array,
  found: Found,
  subjects: Subjects,
  file: string,
  options: OverlapOptions,
): Overlap => {
  const { minOverlap = USUAL_MIN_OVERLAP, build = subjects.genotypes?.build } = options
  const tally = new Float64Array(OUTCOMES.length)
  const chromosomes = found.sites.chromosomes.map((chromosome) => ({ chromosome, variants: 0, matched: 0 }))
  let present = 0
  for (let i = 0; i < found.rows.length; i++) {
    const own = chromosomes[found.sites.chromosome[i]!]!
    tally[found.outcomes[i]!]!++
    own.variants++
    if (found.rows[i]! < 0) continue
    own.matched++
    present += weights[i]!
  }
  for (const [i, column] of found.columns.entries())
    if (column && (column.unseen.length === 0 || column.codes.some((code) => code >= 0)))
      present += weights[found.rows.length + i]!
  const variants = Object.fromEntries(
    OUTCOMES.map((outcome, i) => [outcome, tally[i]]),
  ) as Overlap["variants"]
  const weight = sum(weights) > 0 ? Math.min(1, present / sum(weights)) : 1
  const notes = [
    ...describeVariants(variants, found.rows.length),
    ...describeRepeats(subjects),
    ...describeColumns(names, found),
  ]
  const overlap = {
    weight,
    variants,
    chromosomes,
    notes: [...notes, `${percent(weight, 1)} of the model's weight is present.`],
  }
  if (weight < minOverlap - 1e-9)
    throw inputError({
      file,
      cause: [
        `It has ${percent(weight, 1)} of the model's weight, and ${percent(minOverlap, 1)} is needed.`,
        ...notes,
      ].join(" "),
      remedy: `${likelyCause(names, overlap, build)} To predict from what there is, lower --min-overlap.`,
    })
  return overlap
}

/** A row for each of the model's variants, saying what became of it. */
export const matchLog = (
  { variants }: Names,
  { outcomes, rows }: Found,
  { genotypes }: Subjects,
): Iterable<string> =>
  longCsv(
    ["variant", "chromosome", "position", "allele", "other", "outcome", "matched_to"],
    placesWhere(rows.length),
    (i) => {
      const { id, chromosome, position, allele, other } = variantAt(variants, i)
      const matched = rows[i]! < 0 ? "" : variantAt(genotypes!.variants, rows[i]!).id
      return [id, chromosome, position, allele, other, OUTCOMES[outcomes[i]!], matched]
    },
  )
