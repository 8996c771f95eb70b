import { type ByteSource, inputError, Problems, type Table } from "@cupel/schema"
import { openingText, readTable } from "@cupel/tables"
import type { Variant } from "./variants.ts"

/** The weights of a polygenic score. */
export interface ScoringFile {
  readonly build?: string | undefined
  /** `allele` is the effect allele. `other` is "." where the file gives none. */
  readonly variants: ReadonlyArray<Variant>
  /** For each variant, what 0, 1 and 2 copies of the effect allele add to the score. */
  readonly weights: Float64Array
  /** The rows that cannot be scored from genotypes, such as haplotypes, by reason. */
  readonly skipped: ReadonlyArray<{ readonly reason: string; readonly rows: number }>
}

const DOSAGE_WEIGHTS = [0, 1, 2].map((copies) => `dosage_${copies}_weight`)
const NOT_ONE_VARIANT = ["haplotype", "diplotype", "interaction"]
const BUILD_NAMES: Readonly<Record<string, string>> = { hg18: "NCBI36", hg19: "GRCh37", hg38: "GRCh38" }

const buildOf = (opening: string, key: string): string | undefined => {
  const stated = new RegExp(`^#${key}=([\\w.-]+)`, "im").exec(opening)?.[1]
  return stated === "NR"
    ? undefined
    : stated && (Object.hasOwn(BUILD_NAMES, stated) ? BUILD_NAMES[stated] : stated)
}

/** The file's columns. One that it lacks reads as empty. */
const columnsOf = (table: Table, harmonised: boolean) => {
  const problems = new Problems()
  const read = <A>(column: string, how: (column: string) => ArrayLike<A>): ArrayLike<A> =>
    (table.has(column) && problems.check(() => how(column))) || []
  const labels = (column: string) => {
    const { levels, codes } = table.categories(column)
    return Array.from(codes, (code) => levels[code] ?? "")
  }
  const flag = (name: string) => read(`is_${name}`, table.binary)
  problems.check(() => table.text("effect_allele"))
  if (!DOSAGE_WEIGHTS.every(table.has)) problems.check(() => table.text("effect_weight"))
  const columns = {
    // As labels, because pandas writes 3.0 for 3 in a column with gaps.
    chromosome: read(harmonised ? "hm_chr" : "chr_name", labels),
    position: read(harmonised ? "hm_pos" : "chr_position", table.numbers),
    ids: ["hm_rsID", "rsID", "variant_id"].map((name) => read(name, table.text)),
    allele: read("effect_allele", table.text),
    others: ["other_allele", "reference_allele", "hm_inferOtherAllele"].map((name) => read(name, table.text)),
    weight: read("effect_weight", table.numbers),
    dosageWeights: DOSAGE_WEIGHTS.map((name) => read(name, table.numbers)),
    dominant: flag("dominant"),
    recessive: flag("recessive"),
    compound: NOT_ONE_VARIANT.map(flag),
  }
  problems.throwIfAny()
  return columns
}
type Columns = ReturnType<typeof columnsOf>

const weightsOf = (columns: Columns, i: number): ReadonlyArray<number> => {
  const byDosage = columns.dosageWeights.map((column) => column[i] ?? Number.NaN)
  if (!byDosage.some(Number.isNaN)) return byDosage
  const weight = columns.weight[i] ?? Number.NaN
  if (columns.dominant[i] === 1) return [0, weight, weight]
  return columns.recessive[i] === 1 ? [0, 0, weight] : [0, weight, 2 * weight]
}

const reasonToSkip = (columns: Columns, i: number, weights: ReadonlyArray<number>): string | undefined => {
  const compound = NOT_ONE_VARIANT.find((_, k) => columns.compound[k]![i] === 1)
  if (compound) return `is_${compound}`
  if (!columns.chromosome[i] || !Number.isSafeInteger(columns.position[i])) return "no position"
  if (!columns.allele[i]) return "no effect allele"
  if (columns.dominant[i] === 1 && columns.recessive[i] === 1) return "both is_dominant and is_recessive"
  return weights.some(Number.isNaN) ? "no weight" : undefined
}

/**
 * Reads a PGS Catalog scoring file, plain or gzipped. Where the Catalog has harmonised the positions, those and
 * their build are used.
 */
export const readScoringFile = async (source: ByteSource): Promise<ScoringFile> => {
  const table = await readTable(source, {
    comment: "#",
    expected: ["effect_allele", "effect_weight", ...DOSAGE_WEIGHTS],
  })
  const harmonised = table.has("hm_pos")
  const columns = columnsOf(table, harmonised)
  const variants: Array<Variant> = []
  const weights = new Float64Array(3 * table.size)
  const skipped = new Map<string, number>()
  for (let i = 0; i < table.size; i++) {
    const own = weightsOf(columns, i)
    const reason = reasonToSkip(columns, i, own)
    if (reason) {
      skipped.set(reason, (skipped.get(reason) ?? 0) + 1)
      continue
    }
    weights.set(own, 3 * variants.length)
    // An inferred allele such as A/G lists several candidates, and so names none.
    const other = columns.others.find((column) => column[i] && !column[i]!.includes("/"))?.[i] ?? "."
    const id = columns.ids.find((column) => column[i])?.[i] ?? "."
    variants.push({
      chromosome: columns.chromosome[i]!,
      id,
      position: columns.position[i]!,
      allele: columns.allele[i]!,
      other,
    })
  }
  if (variants.length === 0)
    throw inputError({
      file: source.name,
      cause: `It has no row that can be scored${[...skipped].map(([reason, rows]) => ` (${rows} with ${reason})`).join("")}.`,
      remedy:
        "Variants are matched by position: use the Catalog's harmonised file, whose name has hmPOS in it.",
    })
  return {
    build: buildOf(await openingText(source), harmonised ? "HmPOS_build" : "genome_build"),
    variants,
    weights: weights.slice(0, 3 * variants.length),
    skipped: Array.from(skipped, ([reason, rows]) => ({ reason, rows })),
  }
}
