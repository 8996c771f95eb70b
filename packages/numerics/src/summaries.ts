export const sum = (values: ArrayLike<number>): number => {
  let total = 0
  for (let i = 0; i < values.length; i++) total += values[i]!
  return total
}

export const mean = (values: ArrayLike<number>): number => sum(values) / values.length

/** The sample variance, with divisor n − 1. */
export const variance = (values: ArrayLike<number>): number => {
  const centre = mean(values)
  let total = 0
  for (let i = 0; i < values.length; i++) total += (values[i]! - centre) * (values[i]! - centre)
  return total / (values.length - 1)
}

/** The quantile of ascending values, interpolated as R does by default. NaN when there are none. */
export const quantileSorted = (sorted: ArrayLike<number>, p: number): number => {
  if (sorted.length === 0) return Number.NaN
  const position = p * (sorted.length - 1)
  const below = sorted[Math.floor(position)]!
  const above = sorted[Math.ceil(position)]!
  return below === above ? below : below + (position - Math.floor(position)) * (above - below)
}
