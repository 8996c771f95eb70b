// Matrices are flat and row-major. `size` is the number of columns.
import { cholesky, choleskyInverse, concatenate, rowsOf, startKernel } from "@cupel/numerics"
import { wasm } from "./generated/matrices.ts"

/** The exports of `assembly/matrices.ts`. */
interface Kernels {
  multiply(left: number, right: number, out: number, rows: number, inner: number, columns: number): void
  transpose(matrix: number, out: number, rows: number, columns: number): void
  diagonalise(matrix: number, vectors: number, size: number): void
}

const openDesk = (length: number) => {
  // The product runs a little past the ends of its matrices.
  const room = ["f64", length + 8] as const
  const { exports, arrays } = startKernel(wasm, { left: room, right: room, out: room })
  return { kernels: exports as Kernels, length, ...arrays }
}

let desk: ReturnType<typeof openDesk> | undefined

/** The kernels, with room for three matrices of `length` values. */
const deskFor = (length: number) => {
  if (!desk || desk.length < length) desk = openDesk(Math.max(2 * length, 40_000))
  return desk
}

export const identity = (size: number): Float64Array => {
  const matrix = new Float64Array(size * size)
  for (let i = 0; i < size; i++) matrix[i * (size + 1)] = 1
  return matrix
}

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

export const transpose = (matrix: Float64Array, size: number): Float64Array => {
  const { kernels, left, out } = deskFor(matrix.length)
  left.set(matrix)
  kernels.transpose(left.byteOffset, out.byteOffset, matrix.length / size, size)
  return out.slice(0, matrix.length)
}

/** `size` is the number of columns of the first, and of rows of the second. */
export const multiply = (first: Float64Array, second: Float64Array, size: number): Float64Array => {
  const [rows, columns] = [first.length / size || 0, second.length / size || 0]
  const { kernels, left, right, out } = deskFor(Math.max(first.length, second.length, rows * columns))
  left.set(first)
  right.set(second)
  kernels.multiply(left.byteOffset, right.byteOffset, out.byteOffset, rows, size, columns)
  return out.slice(0, rows * columns)
}

/** M C Mᵀ: the covariance of M x, when that of x is C. */
export const congruent = (map: Float64Array, covariance: Float64Array, size: number): Float64Array =>
  multiply(multiply(map, covariance, size), transpose(map, size), size)

/** `ofFirst` × first + `ofSecond` × second. */
export const blend = (
  ofFirst: number,
  first: Float64Array,
  ofSecond: number,
  second: Float64Array,
): Float64Array => {
  const result = first.slice()
  for (let at = 0; at < result.length; at++) result[at] = ofFirst * first[at]! + ofSecond * second[at]!
  return result
}

const midway = (a: Float64Array, b: Float64Array): Float64Array => blend(0.5, a, 0.5, b)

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

/** The mean of the rows. */
export const average = (matrix: Float64Array, size: number): Float64Array => {
  const count = matrix.length / size
  return multiply(new Float64Array(count).fill(1 / count), matrix, count)
}

/** Takes `centre` from every row. */
export const centred = (matrix: Float64Array, centre: Float64Array): Float64Array => {
  const rest = matrix.slice()
  for (let at = 0; at < rest.length; at++) rest[at]! -= centre[at % centre.length]!
  return rest
}

/** The sums of squares and products of the rows about their mean. */
export const scatter = (matrix: Float64Array, size: number): Float64Array => {
  const deviations = centred(matrix, average(matrix, size))
  return multiply(transpose(deviations, size), deviations, matrix.length / size)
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

/** The eigenvectors of a symmetric matrix as rows, largest eigenvalue first. */
export const eigenvectors = (matrix: Float64Array, size: number): Float64Array => {
  const { kernels, left, out } = deskFor(matrix.length)
  left.set(matrix)
  out.set(identity(size))
  kernels.diagonalise(left.byteOffset, out.byteOffset, size)
  const rows = rowsOf(out.subarray(0, matrix.length), size)
  const order = [...rows.keys()].sort((i, j) => left[j * (size + 1)]! - left[i * (size + 1)]!)
  return concatenate(order.map((i) => rows[i]!))
}
