import { cholesky, choleskyInverse, dot, portable } from "@cupel/numerics"

export const identity = (size: number): Float64Array =>
  new Float64Array(size * size).map((_, at) => (at % (size + 1) === 0 ? 1 : 0))

/** out = M x. */
export const times = (
  matrix: Float64Array,
  x: Float64Array,
  out: Float64Array = new Float64Array(x.length),
): Float64Array => {
  const size = x.length
  // Two rows at a time, so that neither sum waits for its own last addition.
  for (let i = 0; i < size; i += 2) {
    const next = Math.min(i + 1, size - 1)
    let first = 0
    let second = 0
    for (let j = 0, a = i * size, b = next * size; j < size; j++, a++, b++) {
      first += matrix[a]! * x[j]!
      second += matrix[b]! * x[j]!
    }
    out[i] = first
    out[next] = second
  }
  return out
}

export const transpose = (matrix: Float64Array, size: number): Float64Array =>
  matrix.map((_, at) => matrix[(at % size) * size + Math.floor(at / size)]!)

export const multiply = (left: Float64Array, right: Float64Array, size: number): Float64Array => {
  const product = new Float64Array(size * size)
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < size; k++) {
      for (let j = 0; j < size; j++) product[i * size + j]! += left[i * size + k]! * right[k * size + j]!
    }
  }
  return product
}

const midway = (a: Float64Array, b: Float64Array): Float64Array => a.map((value, at) => (value + b[at]!) / 2)

export const symmetrise = (matrix: Float64Array, size: number): Float64Array =>
  midway(matrix, transpose(matrix, size))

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
  const deviations = Array.from(mean, (centre, i) => {
    const column = new Float64Array(rows.length)
    for (let r = 0; r < rows.length; r++) column[r] = rows[r]![i]! - centre
    return column
  })
  const matrix = new Float64Array(size * size)
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      matrix[i * size + j] =
        (dot(deviations[i]!, deviations[j]!) + (i === j ? pseudo : 0)) / (rows.length + pseudo)
      matrix[j * size + i] = matrix[i * size + j]!
    }
  }
  return matrix
}

/** The M with M B M = A, as the limit of the arithmetic and harmonic means of A and B⁻¹. */
export const balance = (a: Float64Array, b: Float64Array, size: number): Float64Array => {
  let [upper, lowerInverse] = [a, b]
  for (let round = 0; round < 4; round++) {
    ;[upper, lowerInverse] = [
      midway(upper, invert(lowerInverse, size)),
      midway(lowerInverse, invert(upper, size)),
    ]
  }
  return midway(upper, invert(lowerInverse, size))
}

/** The eigenvectors of a symmetric matrix as rows, largest eigenvalue first, by Jacobi's rotations. */
export const eigenvectors = (matrix: Float64Array, size: number): Float64Array => {
  const a = matrix.slice()
  const vectors = identity(size)
  const turn = (m: Float64Array, p: number, q: number, stride: number, cos: number, sin: number): void => {
    for (let k = 0; k < size * stride; k += stride) {
      const held = m[p + k]!
      m[p + k] = cos * held - sin * m[q + k]!
      m[q + k] = sin * held + cos * m[q + k]!
    }
  }
  for (let sweep = 0; sweep < 5; sweep++) {
    for (let p = 0; p < size; p++) {
      for (let q = p + 1; q < size; q++) {
        if (Math.abs(a[p * size + q]!) < 1e-3) continue
        const angle = portable.atan((2 * a[p * size + q]!) / (a[q * size + q]! - a[p * size + p]!)) / 2
        const [cos, sin] = [portable.cos(angle), portable.sin(angle)]
        turn(a, p * size, q * size, 1, cos, sin)
        turn(a, p, q, size, cos, sin)
        turn(vectors, p * size, q * size, 1, cos, sin)
      }
    }
  }
  const order = Array.from({ length: size }, (_, i) => i).sort(
    (i, j) => a[j * (size + 1)]! - a[i * (size + 1)]!,
  )
  return vectors.map((_, at) => vectors[order[Math.floor(at / size)]! * size + (at % size)]!)
}
