import { usualChromosome, variantAt } from "@cupel/genotypes"
import { Files, type Host } from "@cupel/plugin"
import { type CupelError, inputError } from "@cupel/schema"
import { examples, percent, plural } from "@cupel/schema/words"
import { indexTexts } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { readWith } from "../shards/read.ts"
import { decodeManbModel, type ManbModel } from "./stored/model.ts"

export interface ExportManbOptions {
  readonly model: string
  readonly out: string
  /** `pgs`, the default: a PGS Catalog file with a weight for each dosage. `plink2`: one weight per copy. */
  readonly format?: "pgs" | "plink2" | undefined
}

export interface ManbExport {
  readonly variants: number
  /** The log odds are this plus the file's score. */
  readonly intercept: number
  /** What the file keeps, and what it does not. */
  readonly notes: ReadonlyArray<string>
}

const PGS_TITLE = "###PGS CATALOG SCORING FILE"
const EXPORT_OPENING =
  /^(###PGS CATALOG SCORING FILE\n#format_version=2.0\n#pgs_name=cupel_manb\n|ID\tA1\tWEIGHT\n)/

function* lines(
  header: ReadonlyArray<string>,
  size: number,
  fields: (i: number) => ReadonlyArray<string | number>,
) {
  yield `${header.join("\n")}\n`
  for (let from = 0; from < size; from += 4096)
    yield Array.from(
      { length: Math.min(4096, size - from) },
      (_, i) => `${fields(from + i).join("\t")}\n`,
    ).join("")
}

const perDosage = ({ catalog: { variants, build }, model }: ManbModel) => {
  const intercept = model.intercepts[0]!
  const header = [
    PGS_TITLE,
    "#format_version=2.0",
    "#pgs_name=cupel_manb",
    `#genome_build=${build?.replace(/\s/g, "_") ?? "NR"}`,
    `#variants_number=${variants.size}`,
    "#weight_type=log(OR)",
    `#intercept=${intercept}`,
    "rsID\tchr_name\tchr_position\teffect_allele\tother_allele\tdosage_0_weight\tdosage_1_weight\tdosage_2_weight",
  ]
  const content = lines(header, variants.size, (i) => {
    const { id, chromosome, position, allele, other } = variantAt(variants, i)
    return [
      id === "." ? "" : id,
      usualChromosome(chromosome),
      position,
      allele,
      other,
      ...model.weights.subarray(3 * i, 3 * i + 3),
    ]
  })
  return { content, intercept, notes: ["It keeps every variant's three weights exactly."] }
}

/** The straight line through a variant's three weights that fits the training subjects best. */
const bestLine = (weights: Float64Array, frequencies: Float32Array) => {
  const called = frequencies[0]! + frequencies[1]! + frequencies[2]! || 1
  const mean = (of: (copies: number) => number) =>
    frequencies.reduce((total, share, copies) => total + share * of(copies), 0) / called
  const [dosage, level] = [mean((copies) => copies), mean((copies) => weights[copies]!)]
  const spread = mean((copies) => (copies - dosage) * (copies - dosage))
  const slope = spread > 1e-12 ? mean((copies) => (copies - dosage) * weights[copies]!) / spread : 0
  const variance = mean((copies) => (weights[copies]! - level) * (weights[copies]! - level))
  return { slope, offset: level - slope * dosage, explained: slope * slope * spread, variance }
}

const perCopy = ({ catalog: { variants }, model }: ManbModel) => {
  const slopes = new Float64Array(variants.size)
  const total = { offset: 0, explained: 0, variance: 0 }
  for (let i = 0; i < variants.size; i++) {
    const line = bestLine(
      model.weights.subarray(3 * i, 3 * i + 3),
      model.frequencies.subarray(3 * i, 3 * i + 3),
    )
    slopes[i] = line.slope
    total.offset += line.offset
    total.explained += line.explained
    total.variance += line.variance
  }
  const ids = Array.from(slopes, (_, i) => variantAt(variants, i).id)
  const named = !ids.includes(".") && indexTexts(ids).repeats.length === 0
  const content = lines(["ID\tA1\tWEIGHT"], variants.size, (i) => {
    const { id, chromosome, position, allele, other } = variantAt(variants, i)
    const name = named ? id : [usualChromosome(chromosome), position, ...[allele, other].sort()].join(":")
    return [name, allele, slopes[i]!]
  })
  const notes = [
    `plink2 takes one weight per copy, so each variant's three weights are replaced by the line that fits them best. That keeps ${percent(total.explained / total.variance || 1, 1)} of their variance.`,
    "Score it with: plink2 --score FILE header cols=+scoresums. The score is the column SCORE1_SUM.",
    ...(named
      ? []
      : [
          "Variant ids were missing or repeated, so the file uses those of plink2 --set-all-var-ids '@:#:$1:$2'.",
        ]),
  ]
  return { content, intercept: model.intercepts[0]! + total.offset, notes }
}

/** Writes a two-class model's variants as a scoring file. */
export const exportManb = ({
  model: path,
  out,
  format = "pgs",
}: ExportManbOptions): Effect.Effect<ManbExport, CupelError, Host> =>
  Effect.gen(function* () {
    const stored = yield* readWith(path, decodeManbModel)
    const { classes, variants, columns } = stored.catalog
    if (classes.length > 2 || variants.size === 0)
      return yield* inputError({
        file: path,
        cause: `It has ${plural(classes.length, "class", "classes")} and ${plural(variants.size, "variant")}, and a scoring file holds one score of variants.`,
        remedy: "Apply it with cupel manb predict.",
      })
    const { content, intercept, notes } = format === "pgs" ? perDosage(stored) : perCopy(stored)
    yield* (yield* Files).writeFile(out, content, EXPORT_OPENING)
    return {
      variants: variants.size,
      intercept,
      notes: [
        ...notes,
        `The log odds of "${classes[1]}" are the score plus ${intercept}, which scoring tools do not add.`,
        "A missing call adds nothing in the model, but scoring tools give it the variant's mean.",
        ...(columns.length > 0
          ? [`The covariates are left out, as if missing: ${examples(columns.map(({ name }) => name))}.`]
          : []),
      ],
    }
  })
