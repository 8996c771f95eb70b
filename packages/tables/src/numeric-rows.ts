import { startKernel } from "@cupel/numerics"
import { wasm } from "./generated/csv.ts"
import type { Values } from "./table.ts"

export const CELLS_PER_PIECE = 16_384
const [LEAST_POWER, MOST_POWER] = [-292, 324]

interface Kernel {
  numericRows(values: number, rows: number, columns: number, powers: number, text: number): number
}

/** The leading 128 bits of a power of ten, rounded up. */
const leadingBits = (power: number): bigint => {
  const tens = BigInt("1".padEnd(Math.abs(power) + 1, "0"))
  const shift = BigInt(127 - Math.floor(power * Math.log2(10)))
  return power < 0 ? (1n << shift) / tens + 1n : -(-tens << shift)
}

const startPrinter = () => {
  const { exports, arrays } = startKernel(wasm, {
    values: ["f64", CELLS_PER_PIECE],
    powers: ["u8", 16 * (MOST_POWER - LEAST_POWER + 1)],
    text: ["u8", 32 * CELLS_PER_PIECE],
  })
  const halves = new BigUint64Array(arrays.powers.buffer, arrays.powers.byteOffset)
  for (let power = LEAST_POWER; power <= MOST_POWER; power++) {
    const bits = leadingBits(power)
    halves.set([bits, bits >> 64n], 2 * (power - LEAST_POWER))
  }
  return { kernel: exports as Kernel, ...arrays }
}

let printer: ReturnType<typeof startPrinter> | undefined

/** The rows as CSV, several times faster than `String` would give them; undefined unless all are finite numbers. */
export const numericRows = (columns: ReadonlyArray<Values>, from: number, to: number): string | undefined => {
  const rows = to - from
  if (columns.length > CELLS_PER_PIECE || columns.some((column) => typeof column[from] !== "number"))
    return undefined
  printer ??= startPrinter()
  const { kernel, values, powers, text } = printer
  for (const [j, column] of columns.entries())
    for (let i = 0; i < rows; i++) {
      const value = column[from + i]
      if (typeof value !== "number" || !Number.isFinite(value)) return undefined
      values[j * rows + i] = value
    }
  const length = kernel.numericRows(
    values.byteOffset,
    rows,
    columns.length,
    powers.byteOffset,
    text.byteOffset,
  )
  return new TextDecoder().decode(text.subarray(0, length))
}
