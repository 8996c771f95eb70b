import { parseVariants } from "@cupel/genotypes"
import * as Schema from "effect/Schema"
import type { Unpacked } from "../../shards/container.ts"
import { type Catalog, featuresOf } from "../catalog.ts"
import { MAX_LEVELS } from "../data/columns.ts"
import { MAX_CLASSES } from "../data/outcome.ts"

/** The facts of every stored file that names features. The variants are an array of `.bim` text. */
export const catalogFields = {
  classes: Schema.Array(Schema.String),
  build: Schema.optional(Schema.String),
  id: Schema.optional(Schema.String),
  columns: Schema.Array(
    Schema.Struct({
      name: Schema.String,
      kind: Schema.Literals(["category", "ordered", "genotype"]),
      labels: Schema.Array(Schema.String),
      cuts: Schema.optional(Schema.Array(Schema.Finite)),
    }),
  ),
}

export const catalogFacts = ({ classes, build, id, columns }: Catalog) => ({ classes, build, id, columns })

export const checkClassNames = (stored: Unpacked, classes: ReadonlyArray<string>, fewest: number): void =>
  stored.check(
    classes.length >= fewest && classes.length <= MAX_CLASSES && new Set(classes).size === classes.length,
    "its classes are too few, too many or repeated",
  )

export const unpackCatalog = (
  stored: Unpacked,
  { classes, build, id, columns }: Omit<Catalog, "variants">,
  fewestClasses = 2,
) => {
  checkClassNames(stored, classes, fewestClasses)
  for (const { kind, labels, cuts } of columns) {
    const wanted = kind === "genotype" ? 3 : kind === "ordered" ? (cuts?.length ?? -1) + 1 : labels.length
    stored.check(
      labels.length === wanted && wanted > 0 && wanted <= MAX_LEVELS && (kind === "ordered" || !cuts),
      "a column has the wrong number of levels",
    )
  }
  const catalog: Catalog = {
    classes,
    build,
    id,
    columns,
    variants: parseVariants(stored.array("variants", "u8"), stored.file),
  }
  const levels = columns.reduce((total, { labels }) => total + labels.length, 3 * catalog.variants.size)
  return { catalog, features: featuresOf(catalog), levels, size: catalog.variants.size + columns.length }
}
