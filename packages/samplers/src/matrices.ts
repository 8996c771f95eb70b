import { cholesky, choleskyInverse } from "@cupel/numerics"

export const identity = (size: number): Float64Array =>
  new Float64Array(size * size).map((_, at) => (at % (size + 1) === 0 ? 1 : 0))

/** out = L x, for lower triangular L. */
export const timesLower = (factor: Float64Array, x: Float64Array, out: Float64Array): Float64Array => {
  const size = x.length
  for (let i = 0; i < size; i++) {
    let total = 0
    for (let j = 0, at = i * size; j <= i; j++, at++) total += factor[at]! * x[j]!
    out[i] = total
  }
  return out
}

/** out = Lᵀ x. */
export const timesUpper = (factor: Float64Array, x: Float64Array, out: Float64Array): Float64Array => {
  const size = x.length
  for (let j = 0; j < size; j++) {
    let total = 0
    for (let i = j, at = j * size + j; i < size; i++, at += size) total += factor[at]! * x[i]!
    out[j] = total
  }
  return out
}

/** The x with L x = `right`. */
export const solveLower = (factor: Float64Array, right: Float64Array): Float64Array => {
  const size = right.length
  const x = right.slice()
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) x[i]! -= factor[i * size + j]! * x[j]!
    x[i]! /= factor[i * size + i]!
  }
  return x
}

export const multiplyLower = (left: Float64Array, right: Float64Array, size: number): Float64Array => {
  const product = new Float64Array(size * size)
  for (let i = 0; i < size; i++) {
    for (let k = 0; k <= i; k++) {
      for (let j = 0; j <= k; j++) product[i * size + j]! += left[i * size + k]! * right[k * size + j]!
    }
  }
  return product
}

export const symmetrise = (matrix: Float64Array, size: number): Float64Array =>
  matrix.map((value, at) => (value + matrix[(at % size) * size + Math.floor(at / size)]!) / 2)

/** The Cholesky factor, after adding to the diagonal as little as makes the matrix positive definite. */
export const factorise = (matrix: Float64Array, size: number): Float64Array => {
  for (let ridge = 0; ridge < 1e12; ridge = Math.max(1e-2, 4 * ridge)) {
    const lifted = matrix.slice()
    for (let i = 0; i < size; i++) lifted[i * size + i]! += ridge
    const factor = cholesky(lifted, size)
    if (factor) return factor
  }
  return identity(size)
}

export const invert = (matrix: Float64Array, size: number): Float64Array =>
  choleskyInverse(factorise(matrix, size), size)

export const average = (rows: ReadonlyArray<Float64Array>): Float64Array => {
  const mean = new Float64Array(rows[0]!.length)
  for (const row of rows) for (let i = 0; i < mean.length; i++) mean[i]! += row[i]! / rows.length
  return mean
}

/** The covariance of `rows`, as if `pseudo` more rows with unit covariance had been seen. */
export const covariance = (rows: ReadonlyArray<Float64Array>, pseudo: number): Float64Array => {
  const mean = average(rows)
  const size = mean.length
  const sums = identity(size).map((one) => one * pseudo)
  for (const row of rows) {
    for (let i = 0; i < size; i++) {
      const deviation = row[i]! - mean[i]!
      for (let j = 0; j < size; j++) sums[i * size + j]! += deviation * (row[j]! - mean[j]!)
    }
  }
  return sums.map((total) => total / (rows.length + pseudo))
}
