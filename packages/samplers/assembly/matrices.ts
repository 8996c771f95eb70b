// Dense algebra for the warm-up. It runs only a few times, so it would be over before an engine had compiled
// it from JavaScript. Matrices are flat and row-major.

/** out = left × right. It reads and writes up to seven values past the ends of `right` and `out`. */
export function multiply(
  left: usize,
  right: usize,
  out: usize,
  rows: usize,
  inner: usize,
  columns: usize,
): void {
  const stride = columns * 8
  for (let i: usize = 0; i < rows; i++, left += inner * 8, out += stride) {
    for (let at: usize = 0; at < stride; at += 64) {
      let s0 = f64x2.splat(0)
      let s1 = s0
      let s2 = s0
      let s3 = s0
      for (let k: usize = 0, from = right + at; k < inner; k++, from += stride) {
        const factor = v128.load64_splat(left + k * 8)
        s0 = f64x2.add(s0, f64x2.mul(factor, v128.load(from, 0)))
        s1 = f64x2.add(s1, f64x2.mul(factor, v128.load(from, 16)))
        s2 = f64x2.add(s2, f64x2.mul(factor, v128.load(from, 32)))
        s3 = f64x2.add(s3, f64x2.mul(factor, v128.load(from, 48)))
      }
      v128.store(out + at, s0, 0)
      v128.store(out + at, s1, 16)
      v128.store(out + at, s2, 32)
      v128.store(out + at, s3, 48)
    }
  }
}

export function transpose(matrix: usize, out: usize, rows: usize, columns: usize): void {
  for (let i: usize = 0; i < rows; i++) {
    for (let j: usize = 0; j < columns; j++, matrix += 8)
      store<f64>(out + (j * rows + i) * 8, load<f64>(matrix))
  }
}

/** Rotates two rows, or two columns, into each other. */
function turn(p: usize, q: usize, size: usize, stride: usize, cos: f64, sin: f64): void {
  for (let k: usize = 0; k < size; k++, p += stride, q += stride) {
    const first = load<f64>(p)
    const second = load<f64>(q)
    store<f64>(p, cos * first - sin * second)
    store<f64>(q, sin * first + cos * second)
  }
}

/** Makes a symmetric matrix nearly diagonal by Jacobi's rotations, and applies the same to the rows of `vectors`. */
export function diagonalise(matrix: usize, vectors: usize, size: usize): void {
  const row = size * 8
  for (let sweep = 0; sweep < 5; sweep++) {
    for (let p: usize = 0; p < size; p++) {
      for (let q = p + 1; q < size; q++) {
        const off = load<f64>(matrix + p * row + q * 8)
        if (abs(off) < 1e-3) continue
        const gap = load<f64>(matrix + q * (row + 8)) - load<f64>(matrix + p * (row + 8))
        const angle = Math.atan((2 * off) / gap) / 2
        const cos = Math.cos(angle)
        const sin = Math.sin(angle)
        turn(matrix + p * row, matrix + q * row, size, 8, cos, sin)
        turn(matrix + p * 8, matrix + q * 8, size, row, cos, sin)
        turn(vectors + p * row, vectors + q * row, size, 8, cos, sin)
      }
    }
  }
}
