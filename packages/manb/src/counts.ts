import { sum } from "@cupel/numerics"
import { type Codes, type ColumnShape, type Features, levelStarts } from "./features.ts"

type Cells = Uint32Array | Float64Array

/** All that classic MANB needs to know of the data. Counts from different subjects add up. */
export interface Counts {
  readonly features: Features
  readonly classes: number
  readonly folds: number
  /** The subjects in each group. Group `fold × classes + class` is one class of one fold. */
  readonly sizes: Float64Array
  /** For each level, the subjects of each group who have it. Missing values are left out. */
  readonly cells: Uint32Array | Float64Array
}

export interface Column extends ColumnShape {
  readonly codes: Codes
}

/** Who is counted where. */
export interface Grouping {
  readonly classes: number
  readonly folds: number
  /** Each subject's group, `fold × classes + class`, or −1 to leave the subject out. */
  readonly groups: Int32Array
}

/** Groups subjects by class (−1 for unknown) and fold. */
export const grouping = (labels: Codes, classes: number, fold?: Codes, folds = 1): Grouping => {
  const groups = new Int32Array(labels.length)
  for (let j = 0; j < groups.length; j++)
    groups[j] = labels[j]! < 0 ? -1 : (fold?.[j] ?? 0) * classes + labels[j]!
  return { classes, folds, groups }
}

export const shapesOf = (columns: ReadonlyArray<ColumnShape>): Array<ColumnShape> =>
  columns.map(({ levels, kind }) => ({ levels, kind }))

/** Counts the columns. The cells of `variants` leading variants are left at zero, for the caller to fill. */
export const countColumns = (
  columns: ReadonlyArray<Column>,
  { classes, folds, groups }: Grouping,
  variants = 0,
): Counts => {
  const features = { variants, columns: shapesOf(columns) }
  const starts = levelStarts({ variants: 0, columns }).map((start) => start + 3 * variants)
  const width = folds * classes
  const sizes = new Float64Array(width)
  const cells = new Uint32Array(starts.at(-1)! * width)
  for (let j = 0; j < groups.length; j++) if (groups[j]! >= 0) sizes[groups[j]!]!++
  for (const [i, { codes }] of columns.entries()) {
    const start = starts[i]!
    for (let j = 0; j < groups.length; j++)
      if (groups[j]! >= 0 && codes[j]! >= 0) cells[(start + codes[j]!) * width + groups[j]!]!++
  }
  return { features, classes, folds, sizes, cells }
}

/** Counts for two classes, where each subject belongs to the second with the given probability. */
export const countSoftly = (
  columns: ReadonlyArray<Column>,
  probabilities: Float64Array,
  fold: Codes,
  folds: number,
): Counts => {
  const features = { variants: 0, columns: shapesOf(columns) }
  const starts = levelStarts(features)
  const sizes = new Float64Array(2 * folds)
  const cells = new Float64Array(starts.at(-1)! * 2 * folds)
  const add = (to: Float64Array, level: number, j: number) => {
    to[2 * (level * folds + fold[j]!)]! += 1 - probabilities[j]!
    to[2 * (level * folds + fold[j]!) + 1]! += probabilities[j]!
  }
  for (let j = 0; j < probabilities.length; j++) add(sizes, 0, j)
  for (const [i, { codes }] of columns.entries())
    for (let j = 0; j < probabilities.length; j++) if (codes[j]! >= 0) add(cells, starts[i]! + codes[j]!, j)
  return { features, classes: 2, folds, sizes, cells }
}

/** Adds one group's cell of each level to another's. The arrays have `groups` and `width` cells for each level. */
const addGroup = (
  cells: Cells,
  groups: number,
  group: number,
  pooled: Cells,
  width: number,
  target: number,
) => {
  for (let from = group, to = target; from < cells.length; from += groups, to += width)
    pooled[to]! += cells[from]!
}

const LEVELS_AT_ONCE = 1024

/** Pools folds: each goes to the new fold that `destination` names, or is left out for −1. */
export const regroup = (counts: Counts, destination: (fold: number) => number): Counts => {
  const { classes } = counts
  const foldOf = Array.from({ length: counts.folds }, (_, fold) => destination(fold))
  const folds = Math.max(0, ...foldOf) + 1
  const width = folds * classes
  const targets = Int32Array.from(counts.sizes.keys(), (group) => {
    const fold = foldOf[Math.floor(group / classes)]!
    return fold < 0 ? -1 : fold * classes + (group % classes)
  })
  const pool = <Values extends Cells>(values: Values): Values => {
    const levels = values.length / targets.length
    const pooled = new (values.constructor as new (length: number) => Values)(levels * width)
    for (let level = 0; level < levels; level += LEVELS_AT_ONCE) {
      const cells = values.subarray(level * targets.length, (level + LEVELS_AT_ONCE) * targets.length)
      targets.forEach((target, group) => {
        if (target >= 0) addGroup(cells, targets.length, group, pooled, width, level * width + target)
      })
    }
    return pooled
  }
  return { ...counts, folds, sizes: pool(counts.sizes), cells: pool(counts.cells) }
}

/** The counts of all the folds, as one. */
export const pooled = (counts: Counts): Counts => (counts.folds === 1 ? counts : regroup(counts, () => 0))

/** The counts of every fold but one, as one fold. `everyone` is the {@link pooled} counts. */
export const without = (
  everyone: Counts,
  { cells, sizes, classes, folds }: Counts,
  fold: number,
): Counts => ({
  ...everyone,
  sizes: everyone.sizes.map((size, c) => size - sizes[fold * classes + c]!),
  cells: everyone.cells.map(
    (total, at) => total - cells[(Math.floor(at / classes) * folds + fold) * classes + (at % classes)]!,
  ),
})

/** The subjects of each class, whatever their fold. */
export const classTotals = ({ sizes, classes }: Counts): Float64Array => {
  const totals = new Float64Array(classes)
  for (const [group, size] of sizes.entries()) totals[group % classes]! += size
  return totals
}

/** The smoothed share of each class, (nⱼ + 1)/(n + c). */
export const classShares = (counts: Counts): Float64Array => {
  const totals = classTotals(counts)
  const subjects = sum(totals)
  return totals.map((size) => (size + 1) / (subjects + counts.classes))
}

/** The subjects at each level, whatever their group. */
export const levelTotals = ({ cells, sizes }: Counts): Float64Array => {
  const totals = new Float64Array(cells.length / sizes.length)
  for (let level = 0, at = 0; level < totals.length; level++)
    for (let group = 0; group < sizes.length; group++) totals[level]! += cells[at++]!
  return totals
}
