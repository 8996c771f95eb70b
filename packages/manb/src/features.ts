/** A feature that is not one of the leading variants. */
export interface ColumnShape {
  readonly levels: number
  /** A `genotype` has three levels, which are copies of an allele. `ordered` levels are bins of a number. */
  readonly kind: "category" | "ordered" | "genotype"
}

/** The features: first `variants` genotypes, which may be millions, then the columns. */
export interface Features {
  readonly variants: number
  readonly columns: ReadonlyArray<ColumnShape>
}

/** A feature's level for each subject, from 0, or −1 where it is missing. */
export type Codes = ArrayLike<number>

export const featureCount = ({ variants, columns }: Features): number => variants + columns.length

/** Arrays by level hold the features one after another. This gives where each starts, and then the end. */
export const levelStarts = ({ variants, columns }: Features): Uint32Array => {
  const starts = new Uint32Array(variants + columns.length + 1)
  for (let feature = 0; feature <= variants; feature++) starts[feature] = 3 * feature
  for (const [i, { levels }] of columns.entries()) starts[variants + i + 1] = starts[variants + i]! + levels
  return starts
}

export const kindOf = ({ variants, columns }: Features, feature: number): ColumnShape["kind"] =>
  feature < variants ? "genotype" : columns[feature - variants]!.kind

/** Some of the features, whose variants must come first in `chosen`. */
export const selectFeatures = ({ variants, columns }: Features, chosen: Int32Array): Features => {
  const kept = Array.from(chosen.filter((feature) => feature >= variants))
  return {
    variants: chosen.length - kept.length,
    columns: kept.map((feature) => columns[feature - variants]!),
  }
}

/** The part of an array by level, with `width` entries a level, that belongs to the chosen features. */
export const selectLevels = <Values extends Uint32Array | Float32Array | Float64Array>(
  values: Values,
  width: number,
  starts: Uint32Array,
  chosen: Int32Array,
): Values => {
  const levels = chosen.reduce((total, feature) => total + starts[feature + 1]! - starts[feature]!, 0)
  const selected = new (values.constructor as new (length: number) => Values)(levels * width)
  let to = 0
  for (const feature of chosen)
    for (let at = starts[feature]! * width; at < starts[feature + 1]! * width; at++)
      selected[to++] = values[at]!
  return selected
}
