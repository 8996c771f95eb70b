import {
  type Matches,
  type MatchOptions,
  matchVariants,
  packVariants,
  selectVariants,
  sitesOf,
  type Variants,
  variantAt,
} from "@cupel/genotypes"
import type { Features } from "@cupel/manb"
import { type CodedColumn, type ColumnInfo, codeColumn, shapeOf } from "./data/columns.ts"
import type { Subjects, TrainingSubjects } from "./data/subjects.ts"

/** The names behind the numbers of a model or of counts. */
export interface Catalog {
  readonly classes: ReadonlyArray<string>
  readonly build?: string | undefined
  /** The column of ids that was named for a training table. */
  readonly id?: string | undefined
  readonly variants: Variants
  readonly columns: ReadonlyArray<ColumnInfo>
}

/** Where some subjects' data holds each feature of a catalog. */
export interface Located extends Pick<Matches, "rows" | "swapped"> {
  readonly columns: ReadonlyArray<CodedColumn | undefined>
}

export const featuresOf = ({ variants, columns }: Catalog): Features => ({
  variants: variants.size,
  columns: columns.map(shapeOf),
})

export const featureName = ({ variants, columns }: Catalog, feature: number): string => {
  if (feature >= variants.size) return columns[feature - variants.size]!.name
  const { id, chromosome, position, allele, other } = variantAt(variants, feature)
  return id === "." ? `${chromosome}:${position}:${other}:${allele}` : id
}

/** Splits chosen features, whose variants come first, into variants and columns. */
const split = (features: Int32Array, variants: number) => ({
  ofVariants: features.filter((feature) => feature < variants),
  ofColumns: Array.from(
    features.filter((feature) => feature >= variants),
    (feature) => feature - variants,
  ),
})

export const selectCatalog = (catalog: Catalog, features: Int32Array): Catalog => {
  const { ofVariants, ofColumns } = split(features, catalog.variants.size)
  return {
    ...catalog,
    variants: selectVariants(catalog.variants, ofVariants),
    columns: ofColumns.map((i) => catalog.columns[i]!),
  }
}

export const selectLocated = ({ rows, swapped, columns }: Located, features: Int32Array): Located => {
  const { ofVariants, ofColumns } = split(features, rows.length)
  return {
    rows: ofVariants.map((i) => rows[i]!),
    swapped: Uint8Array.from(ofVariants, (i) => swapped[i]!),
    columns: ofColumns.map((i) => columns[i]),
  }
}

/** The features of the training subjects themselves. */
export const ownFeatures = ({ genotypes, rows, infos, columns, classes, build, id }: TrainingSubjects) => ({
  catalog: {
    classes,
    build,
    id,
    variants: genotypes ? selectVariants(genotypes.variants, rows) : packVariants([]),
    columns: infos,
  } satisfies Catalog,
  located: { rows, swapped: new Uint8Array(rows.length), columns } satisfies Located,
})

/** Finds a catalog's features in other subjects' data. */
export const locate = (
  { variants, columns }: Pick<Catalog, "variants" | "columns">,
  { genotypes, sheets }: Subjects,
  options: MatchOptions,
) => {
  const sites = sitesOf(variants)
  return {
    sites,
    ...matchVariants(sites, genotypes?.sites ?? sitesOf(packVariants([])), options),
    columns: columns.map((info) => {
      const sheet = sheets.find(({ table }) => table.has(info.name))
      return sheet && codeColumn(sheet.table, info, sheet.rows)
    }),
  }
}
export type Found = ReturnType<typeof locate>
