import { startKernel } from "@cupel/numerics"
import { wasm } from "./generated/pool.ts"
import type { Groups } from "./groups.ts"

/** What gives Xw. */
type Pooling = [design: number, width: number, terms: number, weights: number, count: number, offset: number]

/** What turns the link's values into a log likelihood and its derivatives. */
type Weighing = [
  values: number,
  weights: number,
  weighted: boolean,
  cells: number,
  coefficients: number,
  adjoints: number,
  rows: number,
]

/** The exports of `assembly/pool.ts`. Arrays go by their byte offsets. */
interface Kernels {
  poolSingle(...args: [...Pooling, out: number, from: number, to: number]): void
  poolDouble(...args: [...Pooling, out: number, from: number, to: number]): void
  project(design: number, width: number, residuals: number, sums: number, from: number, to: number): void
  expitDouble(values: number, rows: number): void
  weighSingle(...args: Weighing): number
  passSingle(...args: [...Pooling, logistic: boolean, sums: number, ...Weighing]): number
  weighDouble(
    values: number,
    weights: number,
    weighted: boolean,
    cells: number,
    coefficients: number,
    mass: number,
    rows: number,
  ): number
}

/** Sorts subjects by cell, and pads each cell to whole groups of four rows with copies of its first subject. */
const arrange = ({ of, first }: Groups) => {
  const sizes = new Int32Array(first.length)
  for (let j = 0; j < of.length; j++) sizes[of[j]!]!++
  const next = new Int32Array(first.length + 1)
  for (let cell = 0; cell < first.length; cell++)
    next[cell + 1] = next[cell]! + 4 * Math.ceil(sizes[cell]! / 4)
  const subjectOf = new Int32Array(32 * Math.ceil(next[first.length]! / 32))
  for (let cell = 0; cell < first.length; cell++) subjectOf.fill(first[cell]!, next[cell], next[cell + 1])
  const rowOf = of.map((cell) => next[cell]!++)
  for (let j = 0; j < of.length; j++) subjectOf[rowOf[j]!] = j
  return { subjectOf, rowOf }
}

/** Writes column m of `width` into the kernels' blocks of 128 bytes. */
const interleave = (
  column: Float64Array,
  m: number,
  width: number,
  subjectOf: Int32Array,
  out: Float32Array | Float64Array,
): void => {
  const block = 128 / out.BYTES_PER_ELEMENT
  for (let at = m * block, row = 0; at < out.length; at += width * block) {
    for (let i = 0; i < block; i++) out[at + i] = column[subjectOf[row++]!]!
  }
}

/** Lays the subjects out in the kernels' memory. The single-precision copy is needed only for gradients. */
export const loadRows = (
  design: ReadonlyArray<Float64Array>,
  cells: Groups,
  weight: Float64Array | undefined,
  withSingle: boolean,
) => {
  const { subjectOf, rowOf } = arrange(cells)
  const count = subjectOf.length
  const width = design.length
  const singles = withSingle ? count : 0
  const { exports, arrays } = startKernel(wasm, {
    cellOf: ["i32", count / 4],
    terms: ["i32", width],
    mass: ["f64", 1],
    doubleDesign: ["f64", count * width],
    doubleTerms: ["f64", width],
    doubleValues: ["f64", count],
    doubleWeights: ["f64", count],
    doubleEnds: ["f64", 2 * cells.first.length],
    singleDesign: ["f32", singles * width],
    singleTerms: ["f32", width],
    singleValues: ["f32", singles],
    singleWeights: ["f32", singles],
    singleEnds: ["f32", 2 * cells.first.length],
    endAdjoints: ["f64", 2 * cells.first.length],
    columnSums: ["f32", 4 * (width + 1)],
  })
  for (const [m, column] of design.entries()) {
    interleave(column, m, width, subjectOf, arrays.doubleDesign)
    interleave(column, m, width, subjectOf, arrays.singleDesign)
  }
  for (let row = 0; row < count; row += 4) arrays.cellOf[row / 4] = cells.of[subjectOf[row]!]!
  for (let j = 0; j < rowOf.length; j++) arrays.doubleWeights[rowOf[j]!] = weight?.[j] ?? 1
  if (withSingle) arrays.singleWeights.set(arrays.doubleWeights)
  const at = Object.fromEntries(Object.entries(arrays).map(([name, array]) => [name, array.byteOffset]))
  return {
    kernels: exports as Kernels,
    arrays,
    at: at as Record<keyof typeof arrays, number>,
    count,
    width,
    subjectOf,
    rowOf,
  }
}

export type Rows = ReturnType<typeof loadRows>
