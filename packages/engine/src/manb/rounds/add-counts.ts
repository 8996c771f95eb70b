import {
  joinVariants,
  matchVariants,
  OUTCOMES,
  repeatedSites,
  selectVariants,
  sitesOf,
  type Variants,
  variantAt,
} from "@cupel/genotypes"
import { type Counts, classTotals, levelStarts, needsOneFold, regroup } from "@cupel/manb"
import { inputError } from "@cupel/schema"
import { examples, plural } from "@cupel/schema/words"
import { labelKey } from "@cupel/tables"
import { completeShards } from "../../shards/split.ts"
import { type Catalog, featuresOf } from "../catalog.ts"
import { type ColumnInfo, MAX_LEVELS } from "../data/columns.ts"
import { MAX_CLASSES, orderClasses, sortedLabels } from "../data/outcome.ts"
import type { Site, StoredCounts } from "../stored/counts.ts"

type Part = StoredCounts & { readonly file: string }

const groupBy = <A>(items: ReadonlyArray<A>, keyOf: (item: A) => string): Array<Array<A>> => {
  const groups = new Map<string, Array<A>>()
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item])
  return [...groups.values()]
}

const mustAgree = (
  parts: ReadonlyArray<Part>,
  what: string,
  remedy: string,
  of: (part: Part) => unknown,
): void => {
  const other = parts.find((part) => JSON.stringify(of(part)) !== JSON.stringify(of(parts[0]!)))
  if (other)
    throw inputError({ file: other.file, cause: `It differs from ${parts[0]!.file} in ${what}.`, remedy })
}

/** One site's files in order, once it is clear that they count every variant of the same subjects once. */
const siteParts = (parts: ReadonlyArray<Part>): Array<Part> => {
  const remedy =
    "Count every shard with the same options. If they are different people with the same ids, give each its own --site."
  mustAgree(parts, "the outcomes or folds of the same subjects", remedy, ({ site, catalog, counts }) => [
    site.outcome,
    catalog.classes,
    [...counts.sizes],
  ])
  const ordered = groupBy(parts, ({ source }) => source).flatMap(completeShards)
  const variants = joinVariants(ordered.map(({ catalog }) => catalog.variants))
  const repeat = repeatedSites(sitesOf(variants)).indexOf(1)
  if (repeat >= 0)
    throw inputError({
      file: ordered.at(-1)!.file,
      cause: `The variant "${variantAt(variants, repeat).id}" is counted more than once for the same subjects.`,
      remedy: "Give each set of variants once.",
    })
  return ordered
}

/** Adds a site's variants to those seen so far, and gives each one's place among them. */
const addVariants = (seen: Variants, own: Variants, file: string) => {
  const { rows, swapped, outcomes } = matchVariants(sitesOf(own), sitesOf(seen), { sameStrand: true })
  const flipped = outcomes.findIndex((outcome) => OUTCOMES[outcome]!.startsWith("flipped"))
  if (flipped >= 0)
    throw inputError({
      file,
      cause: `Its variant "${variantAt(own, flipped).id}" is on the other strand from an earlier site's, so its A/T and C/G variants cannot be trusted.`,
      remedy: "Put every site on the reference's forward strand, and count again.",
    })
  const fresh = Int32Array.from(rows.keys()).filter((i) => rows[i]! < 0)
  if (seen.size > 0 && own.size > 0 && fresh.length > own.size - Math.min(own.size, seen.size) / 2)
    throw inputError({
      file,
      cause: `Only ${own.size - fresh.length} of its ${plural(own.size, "variant")} are among the ${seen.size} of the other sites.`,
      remedy:
        "The sites must share a genome build and most of their variants. Shards of one site must have the same subjects.",
    })
  for (const [i, variant] of fresh.entries()) rows[variant] = seen.size + i
  return { variants: seen.size === 0 ? own : joinVariants([seen, selectVariants(own, fresh)]), rows, swapped }
}

const mergeColumn = (versions: ReadonlyArray<ColumnInfo>): ColumnInfo => {
  const first = versions[0]!
  if (versions.some(({ cuts }) => String(cuts) !== String(first.cuts)))
    throw inputError({
      column: first.name,
      cause: "The sites cut its numbers into different bins.",
      remedy: "Write it as categories that the sites agree on, such as age bands.",
    })
  if (first.cuts) return first
  const labels = sortedLabels(versions.flatMap((version) => version.labels)).levels
  if (labels.length === 0 || labels.length > MAX_LEVELS)
    throw inputError({
      column: first.name,
      cause: `The sites give it ${labels.length} values in all.`,
      remedy: "Leave it out with --ignore.",
    })
  const genotype = labels.length === 3 && versions.some(({ kind }) => kind === "genotype")
  return { name: first.name, kind: genotype ? "genotype" : "category", labels }
}

const placesIn = (all: ReadonlyArray<string>, own: ReadonlyArray<string>, file: string): Array<number> => {
  const placeOf = new Map(all.map((label, place) => [labelKey(label), place]))
  const stray = own.find((label) => !placeOf.has(labelKey(label)))
  if (stray !== undefined)
    throw inputError({
      file,
      cause: `It is damaged: ${examples([stray])} is no label.`,
      remedy: "Count again.",
    })
  return own.map((label) => placeOf.get(labelKey(label))!)
}

const mergeNames = (parts: ReadonlyArray<Part>): Omit<Catalog, "variants"> => {
  const builds = parts.filter(({ catalog }) => catalog.build !== undefined)
  mustAgree(builds, "its genome build", "Lift the sites to one build.", ({ catalog }) => catalog.build)
  const classes = orderClasses(sortedLabels(parts.flatMap(({ catalog }) => catalog.classes)).levels)
  if (
    classes.length >
      Math.min(MAX_CLASSES, 2 * Math.max(...parts.map(({ catalog }) => catalog.classes.length))) ||
    (classes.length > 2 && parts.every(({ catalog }) => catalog.classes.length <= 2))
  )
    throw inputError({
      file: parts.at(-1)!.file,
      cause: `The sites name their classes differently: ${examples(classes)}.`,
      remedy: "Code the outcome alike at every site.",
    })
  const columns = groupBy(
    parts.flatMap(({ catalog }) => catalog.columns),
    ({ name }) => name,
  ).map(mergeColumn)
  return { classes, columns, build: builds[0]?.catalog.build, id: parts[0]!.catalog.id }
}

/** Pools the last folds, so that `folds` are left. */
const inFolds = (counts: Counts, folds: number): Counts =>
  counts.folds <= folds ? counts : regroup(counts, (fold) => Math.min(fold, folds - 1))

/** Adds up the counts of shards and sites. Variants are matched by position and alleles, and the rest by name. */
export const addCounts = (
  given: ReadonlyArray<Part>,
  classic: boolean,
): { catalog: Catalog; counts: Counts; sites: Array<Site> } => {
  if (!classic)
    mustAgree(
      given,
      "its seed, or in being counted with --classic",
      "Count them all with the same --seed.",
      ({ seed, counts }) => [seed, counts.folds === 1],
    )
  const sites = groupBy(given, ({ site }) => site.people).map(siteParts)
  let variants = joinVariants([])
  const placed = sites.map((parts) => {
    const added = addVariants(
      variants,
      joinVariants(parts.map(({ catalog }) => catalog.variants)),
      parts[0]!.file,
    )
    variants = added.variants
    return added
  })
  const catalog = { ...mergeNames(sites.flat()), variants }
  const features = featuresOf(catalog)
  const starts = levelStarts(features)
  const columnOf = new Map(catalog.columns.map(({ name }, i) => [name, i]))
  const [classes, folds] = [
    catalog.classes.length,
    classic ? 1 : Math.min(...given.map(({ counts }) => counts.folds)),
  ]
  const [sizes, cells] = [
    new Float64Array(folds * classes),
    new Uint32Array(starts.at(-1)! * folds * classes),
  ]
  for (const [s, parts] of sites.entries()) {
    const { rows, swapped } = placed[s]!
    const classOf = placesIn(catalog.classes, parts[0]!.catalog.classes, parts[0]!.file)
    const groups = Int32Array.from(
      { length: folds * classOf.length },
      (_, g) => Math.floor(g / classOf.length) * classes + classOf[g % classOf.length]!,
    )
    const columnsDone = new Set<string>()
    let variant = 0
    for (const [p, part] of parts.entries()) {
      const own = inFolds(part.counts, folds)
      let from = 0
      const addLevel = (level: number) => {
        for (let g = 0; g < groups.length; g++)
          cells[level * sizes.length + groups[g]!]! += own.cells[from++]!
      }
      if (p === 0) for (const [g, group] of groups.entries()) sizes[group]! += own.sizes[g]!
      for (let i = 0; i < part.catalog.variants.size; i++, variant++)
        for (let copies = 0; copies < 3; copies++)
          addLevel(3 * rows[variant]! + (swapped[variant] ? 2 - copies : copies))
      for (const { name, labels, cuts } of part.catalog.columns) {
        const column = columnOf.get(name)!
        // A covariate that was given with every chromosome is counted once.
        if (columnsDone.size === columnsDone.add(name).size) from += labels.length * groups.length
        else
          for (const level of cuts
            ? labels.keys()
            : placesIn(catalog.columns[column]!.labels, labels, part.file))
            addLevel(starts[variants.size + column]! + level)
      }
    }
  }
  const total = { features, classes, folds, sizes, cells }
  const large = needsOneFold(classTotals(total))
  return { catalog, counts: large ? inFolds(total, 2) : total, sites: sites.map((parts) => parts[0]!.site) }
}
