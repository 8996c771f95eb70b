const BINS = 10

/** Cuts that give up to ten bins of about equal size. Equal values share a bin, and NaN is left out. */
export const decileCuts = (values: Float64Array): Array<number> => {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort()
  const distinct = [...new Set(sorted)]
  const deciles = Array.from(
    { length: BINS - 1 },
    (_, i) => sorted[Math.floor(((i + 1) * (sorted.length - 1)) / BINS)]!,
  )
  return (distinct.length <= BINS ? distinct : [...new Set(deciles)]).filter((cut) => cut < sorted.at(-1)!)
}

/** The number of cuts below the value, or −1 for NaN. */
export const binOf = (value: number, cuts: ReadonlyArray<number>): number =>
  Number.isNaN(value) ? -1 : cuts.reduce((bin, cut) => bin + (value > cut ? 1 : 0), 0)
