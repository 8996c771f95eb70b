// Square matrices are flat and row-major, so that they cross threads and enter hot loops as they are.

export const dot = (a: Float64Array, b: Float64Array): number => {
  let total = 0
  for (let i = 0; i < a.length; i++) total += a[i]! * b[i]!
  return total
}

/** The lower triangular L with L Lᵀ = `matrix`, or undefined when `matrix` is not positive definite. */
export const cholesky = (matrix: Float64Array, size: number): Float64Array | undefined => {
  const factor = new Float64Array(size * size)
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j]!
      for (let k = 0; k < j; k++) rest -= factor[i * size + k]! * factor[j * size + k]!
      if (i === j && !(rest > 0 && rest < Infinity)) return undefined
      factor[i * size + j] = i === j ? Math.sqrt(rest) : rest / factor[j * size + j]!
    }
  }
  return factor
}

/** Solves L Lᵀ x = b in place. The entries of b before `first` are 0. */
const solveInPlace = (factor: Float64Array, x: Float64Array, first: number): void => {
  const size = x.length
  for (let i = first; i < size; i++) {
    let rest = x[i]!
    for (let k = first; k < i; k++) rest -= factor[i * size + k]! * x[k]!
    x[i] = rest / factor[i * size + i]!
  }
  for (let i = size - 1; i >= 0; i--) {
    let rest = x[i]!
    for (let k = i + 1; k < size; k++) rest -= factor[k * size + i]! * x[k]!
    x[i] = rest / factor[i * size + i]!
  }
}

/** Solves L Lᵀ x = `right`, given the factor from {@link cholesky}. */
export const choleskySolve = (factor: Float64Array, right: ArrayLike<number>): Float64Array => {
  const x = Float64Array.from(right)
  solveInPlace(factor, x, 0)
  return x
}

/** The inverse of L Lᵀ, given the factor from {@link cholesky}. */
export const choleskyInverse = (factor: Float64Array, size: number): Float64Array => {
  const inverse = new Float64Array(size * size)
  for (let i = 0; i < size; i++) {
    inverse[i * size + i] = 1
    solveInPlace(factor, inverse.subarray(i * size, (i + 1) * size), i)
  }
  return inverse
}

/** Views of the rows of a flat matrix that has `width` columns. */
export const rowsOf = (matrix: Float64Array, width: number): Array<Float64Array> =>
  Array.from({ length: matrix.length / width }, (_, row) => matrix.subarray(row * width, (row + 1) * width))

/** The parts end to end, which makes a flat matrix of rows. */
export const concatenate = (parts: ReadonlyArray<Float64Array>): Float64Array => {
  const whole = new Float64Array(parts.reduce((length, part) => length + part.length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}
