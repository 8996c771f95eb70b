import type { Column } from "@cupel/schema"

/** What was learned of a column from the training subjects who have a value in it. */
export interface ColumnProfile {
  readonly name: string
  readonly mean: number
  /** 0 for a constant column. */
  readonly sd: number
  readonly min: number
  readonly max: number
  /** Whether some training subjects had no value, so that the column needs an indicator beside it. */
  readonly gaps: boolean
}

export const profileColumn = ({ name, values }: Column): ColumnProfile => {
  let [count, total, squares, min, max] = [0, 0, 0, Infinity, -Infinity]
  for (let j = 0; j < values.length; j++) {
    const value = values[j]!
    if (Number.isNaN(value)) continue
    count++
    total += value
    if (value < min) min = value
    if (value > max) max = value
  }
  if (count === 0) return { name, mean: 0, sd: 0, min: 0, max: 0, gaps: true }
  const mean = min === max ? min : total / count
  for (let j = 0; j < values.length; j++) squares += (values[j]! - mean) * (values[j]! - mean) || 0
  return {
    name,
    mean,
    sd: Math.sqrt(squares / Math.max(1, count - 1)),
    min,
    max,
    gaps: count < values.length,
  }
}

/** The names of the columns that {@link fillGaps} gives: each column, then `has:COLUMN` for those with gaps. */
export const filledNames = (profiles: ReadonlyArray<ColumnProfile>): Array<string> => [
  ...profiles.map(({ name }) => name),
  ...profiles.filter(({ gaps }) => gaps).map(({ name }) => `has:${name}`),
]

/**
 * Columns without NaN. A missing value's term is 0, beside an indicator of having a value. A column that had
 * no gaps in training has no indicator, so a new subject's missing value is taken to be the mean.
 */
export const fillGaps = (
  profiles: ReadonlyArray<ColumnProfile>,
  columns: ReadonlyArray<Column>,
  scale: (value: number, profile: ColumnProfile) => number = (value) => value,
): Array<Float64Array> => [
  ...profiles.map((profile, m) => {
    const filler = profile.gaps ? 0 : scale(profile.mean, profile)
    return columns[m]!.values.map((value) => (Number.isNaN(value) ? filler : scale(value, profile)))
  }),
  ...profiles.flatMap(({ gaps }, m) =>
    gaps ? [columns[m]!.values.map((value) => (Number.isNaN(value) ? 0 : 1))] : [],
  ),
]
