import { inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { tooManyVariants } from "./faults.ts"
import { asPlainText, fieldCount, type Lines, splitFields, splitLines } from "./fields.ts"
import { joinBytes, NEWLINE } from "./lines.ts"
import { MAX_VARIANTS } from "./source.ts"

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

/** Checks a run of lines, and adds their starts to the `known` that there are. Gives the new number. */
const addStarts = (text: Uint8Array, file: string, lines: Lines, starts: Uint32Array, known: number) => {
  const { firsts, edges } = lines
  let size = known
  for (let line = 0; line < lines.size; line++) {
    const fields = fieldCount(lines, line)
    if (fields === 0) continue
    const row = lines.before + line + 1
    if (fields !== 6) throw badLine(file, row, `The line has ${plural(fields, "field")}, not 6.`)
    if (!isPosition(text, edges[firsts[line]! + 6]!, edges[firsts[line]! + 7]!))
      throw badLine(file, row, "The position is not a whole number.")
    starts[size++] = lines.starts[line]!
  }
  return size
}

/** Finds and checks the lines of a `.bim`. Blank lines are skipped. */
export const parseVariants = (bytes: Uint8Array, file: string): Variants => {
  const text = asPlainText(bytes, file)
  // The shortest line has six one-letter fields.
  const starts = new Uint32Array(Math.ceil(text.length / 12) + 2)
  let size = 0
  splitLines(text, file, (lines) => {
    size = addStarts(text, file, lines, starts, size)
  })
  if (size > MAX_VARIANTS) throw tooManyVariants(file)
  starts[size] = text.length
  return { size, text, starts: starts.slice(0, size + 1) }
}

export const variantAt = ({ text, starts }: Variants, index: number): Variant => {
  const [chromosome, id, , position, allele, other] = splitFields(
    text.subarray(starts[index], starts[index + 1]),
  )
  return { chromosome: chromosome!, id: id!, position: Number(position), allele: allele!, other: other! }
}

const field = (text: string): string => text.replace(/[^!-\uffff]/g, "_") || "."

const lineOf = (v: Variant): string =>
  `${field(v.chromosome)}\t${field(v.id)}\t0\t${v.position}\t${field(v.allele)}\t${field(v.other)}\n`

const LINES_AT_ONCE = 4096

export const packVariants = (list: ReadonlyArray<Variant>): Variants => {
  const pieces: Array<Uint8Array> = []
  for (let from = 0; from < list.length; from += LINES_AT_ONCE) {
    const lines = list.slice(from, from + LINES_AT_ONCE).map(lineOf)
    pieces.push(new TextEncoder().encode(lines.join("")))
  }
  return parseVariants(joinBytes(pieces), "variants")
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
