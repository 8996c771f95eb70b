// The lines of a .pvar are rewritten as those of a .bim, one for each ALT allele, without making strings.
import { type ByteSource, inputError } from "@cupel/schema"
import { plainPieces } from "@cupel/tables"
import { MAX_ALTERNATES, tooManyVariants } from "../faults.ts"
import { asPlainText, fieldCount, fieldsOf, type Lines, splitLines } from "../fields.ts"
import { NEWLINE, wholeLines } from "../lines.ts"
import { buildOfLine } from "../meta-lines.ts"
import { MAX_VARIANTS } from "../source.ts"
import type { Variants } from "../variants.ts"

const TAB = 9
const HASH = 35
const COMMA = 44
const ZERO = 48
const MAX_TEXT_BYTES = 2 ** 31
const NEEDED = ["#CHROM", "ID", "POS", "ALT", "REF"]
const BIM_COLUMNS = ["#CHROM", "ID", "CM", "POS", "ALT", "REF"]

const doubled = <A extends Uint8Array | Uint16Array | Uint32Array>(array: A, least = 0): A => {
  const larger = new (array.constructor as new (length: number) => A)(Math.max(2 * array.length, least))
  larger.set(array)
  return larger
}

const copy = (from: Uint8Array, start: number, end: number, to: Uint8Array, place: number): number => {
  let at = place
  for (let i = start; i < end; i++) to[at++] = from[i]!
  to[at] = TAB
  return at + 1
}

const isWholeNumber = (text: Uint8Array, from: number, to: number): boolean => {
  for (let at = from; at < to; at++) if (text[at]! < ZERO || text[at]! > ZERO + 9) return false
  return to - from < 16
}

class Rewriter {
  build: string | undefined
  records = 0
  /** How many ALT alleles each record has. */
  alternates = new Uint16Array(1024)
  private text = new Uint8Array(1 << 16)
  private starts = new Uint32Array(1024)
  private size = 0
  private row = 0
  /** Which field holds each of the needed columns, once that is known. */
  private places: Int32Array | undefined
  private width = 0
  private readonly file: string

  constructor(file: string) {
    this.file = file
  }

  get variants(): Variants {
    const starts = this.starts.slice(0, this.size + 1)
    return { size: this.size, text: this.text.slice(0, starts[this.size]), starts }
  }

  private refuse(cause: string, remedy = "Each line needs a chromosome, a position, an id, REF and ALT.") {
    return inputError({ file: this.file, row: this.row, cause, remedy })
  }

  private setColumns(columns: ReadonlyArray<string>): void {
    const places = Int32Array.from(NEEDED, (name) => columns.indexOf(name))
    if (places.includes(-1)) throw this.refuse(`There is no ${NEEDED[places.indexOf(-1)]} column.`)
    this.places = places
    this.width = Math.max(...places) + 1
  }

  /** Reads a line that may be part of the header, and says whether it was. */
  private readOpening(fields: ReadonlyArray<string>): boolean {
    const isHeader = fields[0]!.startsWith("#")
    this.build ??= buildOfLine(fields.join(" "))
    if (fields[0] === "#CHROM") this.setColumns(fields)
    else if (!isHeader) this.setColumns(fields.length === 5 ? NEEDED : BIM_COLUMNS)
    return isHeader
  }

  add(piece: Uint8Array): void {
    const text = this.row === 0 ? asPlainText(piece, this.file) : piece
    splitLines(text, this.file, (lines) => this.addLines(text, lines))
  }

  private addLines(text: Uint8Array, lines: Lines): void {
    for (let line = 0; line < lines.size; line++) {
      this.row++
      const fields = fieldCount(lines, line)
      if (fields === 0 || (!this.places && this.readOpening(fieldsOf(text, lines, line)))) continue
      if (fields < this.width) throw this.refuse(`The line has only ${fields} fields.`)
      if (text[lines.starts[line]!] === HASH) throw this.refuse("A header line lies among the variants.")
      this.addRecord(text, lines.edges, lines.firsts[line]!)
    }
  }

  private addRecord(line: Uint8Array, edges: Uint32Array, first: number): void {
    const places = this.places!
    const chromosome = first + 2 * places[0]!
    const id = first + 2 * places[1]!
    const position = first + 2 * places[2]!
    const alt = first + 2 * places[3]!
    const ref = first + 2 * places[4]!
    if (!isWholeNumber(line, edges[position]!, edges[position + 1]!))
      throw this.refuse("The position is not a whole number.")
    const longest = edges[first + 2 * this.width - 1]! - edges[first]! + 3
    const earlier = this.size
    for (let start = edges[alt]!, end = start; start <= edges[alt + 1]!; start = ++end) {
      while (end < edges[alt + 1]! && line[end] !== COMMA) end++
      if (end === start) throw this.refuse("An ALT allele is empty.")
      let at = this.makeRoom(longest)
      const { text } = this
      at = copy(line, edges[chromosome]!, edges[chromosome + 1]!, text, at)
      at = copy(line, edges[id]!, edges[id + 1]!, text, at)
      text[at++] = ZERO
      text[at++] = TAB
      at = copy(line, edges[position]!, edges[position + 1]!, text, at)
      at = copy(line, start, end, text, at)
      at = copy(line, edges[ref]!, edges[ref + 1]!, text, at)
      text[at - 1] = NEWLINE
      this.starts[++this.size] = at
    }
    if (this.size - earlier > MAX_ALTERNATES)
      throw this.refuse(`It has more than ${MAX_ALTERNATES} ALT alleles.`, "Remove it.")
    this.alternates[this.records++] = this.size - earlier
  }

  /** Where the next line goes. */
  private makeRoom(bytes: number): number {
    const at = this.starts[this.size]!
    if (this.size === MAX_VARIANTS || at + bytes > MAX_TEXT_BYTES) throw tooManyVariants(this.file)
    if (at + bytes > this.text.length) this.text = doubled(this.text, at + bytes)
    if (this.size + 2 > this.starts.length) {
      this.starts = doubled(this.starts)
      this.alternates = doubled(this.alternates)
    }
    return at
  }
}

export const readPvar = async (pvar: ByteSource) => {
  const rewriter = new Rewriter(pvar.name)
  for await (const lines of wholeLines(pvar.name, plainPieces(pvar))) rewriter.add(lines)
  const { variants, build, alternates, records } = rewriter
  return { variants, build, alternates: alternates.subarray(0, records) }
}
