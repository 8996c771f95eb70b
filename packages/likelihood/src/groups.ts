/** Subjects who agree in every one of some columns. */
export interface Groups {
  /** Each subject's group. Groups are numbered as they first appear. */
  readonly of: Int32Array
  /** Each group's first subject. */
  readonly first: ReadonlyArray<number>
}

export const groupSubjects = (columns: ReadonlyArray<ArrayLike<number>>, size: number): Groups => {
  const of = new Int32Array(size)
  let first = size > 0 ? [0] : []
  for (const column of columns) {
    // Split each group so far by this column's value.
    const splits = first.map(() => new Map<number, number>())
    first = []
    for (let j = 0; j < size; j++) {
      const split = splits[of[j]!]!
      let group = split.get(column[j]!)
      if (group === undefined) {
        group = first.push(j) - 1
        split.set(column[j]!, group)
      }
      of[j] = group
    }
  }
  return { of, first }
}

/** The values of each group's first subject. */
export const groupRows = (columns: ReadonlyArray<ArrayLike<number>>, groups: Groups): Array<Float64Array> =>
  groups.first.map((j) => Float64Array.from(columns, (column) => column[j]!))
