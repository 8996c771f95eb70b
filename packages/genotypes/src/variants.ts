import { inputError } from "@cupel/schema"

/** One allele of a site. A site with several alternate alleles is one variant for each of them. */
export interface Variant {
  readonly chromosome: string
  readonly id: string
  readonly position: number
  /** The allele whose copies are counted: a `.bim`'s A1, or an ALT. */
  readonly allele: string
  /** A `.bim`'s A2, or the REF. */
  readonly other: string
}

/**
 * A list of variants, held as the text of a `.bim` and decoded only on request: a million of them then cost
 * no more than their file, and cross threads as two arrays.
 */
export interface Variants {
  readonly size: number
  readonly text: Uint8Array
  /** Where each line starts, and then the end of the text. */
  readonly starts: Uint32Array
}

const NEWLINE = 10
const SPACE = 32
const decoder = new TextDecoder()

const badLine = (file: string, row: number, cause: string) =>
  inputError({
    file,
    row,
    cause,
    remedy: "Each line needs a chromosome, an id, a genetic distance, a position and two alleles.",
  })

const isPosition = (text: Uint8Array, from: number, to: number): boolean => {
  for (let at = text[from] === 45 && to - from > 1 ? from + 1 : from; at < to; at++)
    if (text[at]! < 48 || text[at]! > 57)
      return Number.isSafeInteger(Number(decoder.decode(text.subarray(from, to))))
  return to - from < 16
}

/** Finds and checks the lines of a `.bim`. Blank lines are skipped. */
export const parseVariants = (bytes: Uint8Array, file: string): Variants => {
  const text = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes
  const end = text.length
  // The shortest line has six one-letter fields.
  const starts = new Uint32Array(Math.ceil(end / 12) + 2)
  let size = 0
  for (let at = 0, row = 1; at < end; at++, row++) {
    const start = at
    let fields = 0
    while (at < end && text[at] !== NEWLINE) {
      const from = at
      while (at < end && text[at]! > SPACE) at++
      if (at === from) at++
      else if (++fields === 4 && !isPosition(text, from, at))
        throw badLine(file, row, "The position is not a whole number.")
    }
    if (fields === 6) starts[size++] = start
    else if (fields > 0) throw badLine(file, row, `The line has ${fields} fields, not 6.`)
  }
  starts[size] = end
  return { size, text, starts: starts.slice(0, size + 1) }
}

export const variantAt = ({ text, starts }: Variants, index: number): Variant => {
  const line = decoder.decode(text.subarray(starts[index], starts[index + 1]))
  const [chromosome, id, , position, allele, other] = line.match(/[!-\uffff]+/g)!
  return { chromosome: chromosome!, id: id!, position: Number(position), allele: allele!, other: other! }
}

const field = (text: string): string => text.replace(/[^!-\uffff]/g, "_") || "."

export const packVariants = (list: ReadonlyArray<Variant>): Variants => {
  const lines = list.map(
    (v) =>
      `${field(v.chromosome)}\t${field(v.id)}\t0\t${v.position}\t${field(v.allele)}\t${field(v.other)}\n`,
  )
  return parseVariants(new TextEncoder().encode(lines.join("")), "variants")
}

/** Lines that end in a newline, so that another list can follow them. */
const terminated = ({ text }: Variants): number =>
  text.length + ((text.at(-1) ?? NEWLINE) === NEWLINE ? 0 : 1)

export const joinVariants = (lists: ReadonlyArray<Variants>): Variants => {
  if (lists.length === 1) return lists[0]!
  const size = lists.reduce((total, list) => total + list.size, 0)
  const text = new Uint8Array(lists.reduce((total, list) => total + terminated(list), 0)).fill(NEWLINE)
  const starts = new Uint32Array(size + 1)
  let [line, offset] = [0, 0]
  for (const list of lists) {
    text.set(list.text, offset)
    for (let i = 0; i < list.size; i++) starts[line++] = offset + list.starts[i]!
    offset += terminated(list)
  }
  starts[size] = offset
  return { size, text, starts }
}

/** The variants in these rows, in the order given. */
export const selectVariants = (from: Variants, rows: Int32Array): Variants => {
  if (rows.length === from.size && rows.every((row, i) => row === i)) return from
  const text = new Uint8Array(
    rows.reduce((total, row) => total + from.starts[row + 1]! - from.starts[row]!, 1),
  )
  const starts = new Uint32Array(rows.length + 1)
  let to = 0
  for (let i = 0; i < rows.length; i++) {
    for (let at = from.starts[rows[i]!]!; at < from.starts[rows[i]! + 1]!; at++) text[to++] = from.text[at]!
    if (rows[i] === from.size - 1 && terminated(from) > from.text.length) text[to++] = NEWLINE
    starts[i + 1] = to
  }
  return { size: rows.length, text: text.subarray(0, to), starts }
}
