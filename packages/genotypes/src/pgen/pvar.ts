import { type ByteSource, inputError } from "@cupel/schema"
import { plainPieces } from "@cupel/tables"
import { NEWLINE, wholeLines } from "../lines.ts"
import { buildOfLine } from "../meta-lines.ts"
import { MAX_VARIANTS } from "../source.ts"
import type { Variants } from "../variants.ts"

const TAB = 9
const SPACE = 32
const HASH = 35
const COMMA = 44
const NEEDED = ["#CHROM", "ID", "POS", "ALT", "REF"]
const BIM_COLUMNS = ["#CHROM", "ID", "CM", "POS", "ALT", "REF"]
const MAX_TEXT_BYTES = 2 ** 31
const MAX_ALTERNATES = 65_535
/** Room for the five columns and any that lie among them. */
const MAX_COLUMNS = 16

const doubled = <A extends Uint8Array | Uint16Array | Uint32Array>(array: A, least: number): A => {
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

/** Rewrites the lines of a `.pvar` as those of a `.bim`, one for each ALT allele, without making strings. */
class Rewriter {
  build: string | undefined
  records = 0
  /** How many ALT alleles each record has. */
  alternates = new Uint16Array(1024)
  private text = new Uint8Array(1 << 16)
  private starts = new Uint32Array(1024)
  private size = 0
  private row = 0
  /** Which field holds each of the needed columns. */
  private places: ReadonlyArray<number> | undefined
  private width = 0
  private readonly from = new Int32Array(MAX_COLUMNS)
  private readonly to = new Int32Array(MAX_COLUMNS)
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
    this.places = NEEDED.map((name) => columns.slice(0, MAX_COLUMNS).indexOf(name))
    if (this.places.includes(-1)) throw this.refuse(`There is no ${NEEDED[this.places.indexOf(-1)]} column.`)
    this.width = Math.max(...this.places) + 1
  }

  /** Reads a line that may be part of the header, and says whether it was. */
  private readOpening(bytes: Uint8Array): boolean {
    const line = new TextDecoder().decode(bytes)
    const fields = line.match(/\S+/g)
    if (!fields) return true
    this.build ??= buildOfLine(line)
    if (fields[0] === "#CHROM") this.setColumns(fields)
    if (line.startsWith("#")) return true
    this.setColumns(fields.length === 5 ? NEEDED : BIM_COLUMNS)
    return false
  }

  add(lines: Uint8Array): void {
    const { from, to } = this
    for (let at = 0; at < lines.length; at++) {
      this.row++
      if (!this.places) {
        const end = lines.indexOf(NEWLINE, at)
        if (this.readOpening(lines.subarray(at, end))) {
          at = end
          continue
        }
      }
      const start = at
      let fields = 0
      while (fields < this.width && lines[at] !== NEWLINE) {
        from[fields] = at
        while (lines[at]! > SPACE) at++
        if (at === from[fields]) at++
        else to[fields++] = at
      }
      if (fields > 0 && (fields < this.width || lines[start] === HASH))
        throw this.refuse(
          fields < this.width
            ? `The line has only ${fields} fields.`
            : "A header line lies among the variants.",
        )
      if (fields > 0) this.addRecord(lines, at - start)
      if (lines[at] !== NEWLINE) at = lines.indexOf(NEWLINE, at)
    }
  }

  private addRecord(line: Uint8Array, length: number): void {
    const { from, to } = this
    const places = this.places!
    const [chromosome, id, position, alt, ref] = [places[0]!, places[1]!, places[2]!, places[3]!, places[4]!]
    for (let at = from[position]!; at < to[position]!; at++)
      if (line[at]! < 48 || line[at]! > 57 || at - from[position]! > 14)
        throw this.refuse("The position is not a whole number.")
    const first = this.size
    for (let start = from[alt]!, end = start; start <= to[alt]!; start = ++end) {
      while (end < to[alt]! && line[end] !== COMMA) end++
      if (end === start) throw this.refuse("An ALT allele is empty.")
      let at = this.makeRoom(length + 4)
      const { text } = this
      at = copy(line, from[chromosome]!, to[chromosome]!, text, at)
      at = copy(line, from[id]!, to[id]!, text, at)
      text[at++] = 48
      text[at++] = TAB
      at = copy(line, from[position]!, to[position]!, text, at)
      at = copy(line, start, end, text, at)
      at = copy(line, from[ref]!, to[ref]!, text, at)
      text[at - 1] = NEWLINE
      this.starts[++this.size] = at
    }
    if (this.size - first > MAX_ALTERNATES)
      throw this.refuse(`It has more than ${MAX_ALTERNATES} ALT alleles.`, "Remove it.")
    if (this.records === this.alternates.length) this.alternates = doubled(this.alternates, 0)
    this.alternates[this.records++] = this.size - first
  }

  /** Where the next line goes. */
  private makeRoom(bytes: number): number {
    const at = this.starts[this.size]!
    if (this.size === MAX_VARIANTS || at + bytes > MAX_TEXT_BYTES)
      throw this.refuse("It has too many variants for one fileset.", "Split the fileset by chromosome.")
    if (at + bytes > this.text.length) this.text = doubled(this.text, at + bytes)
    if (this.size + 2 > this.starts.length) this.starts = doubled(this.starts, 0)
    return at
  }
}

export const readPvar = async (pvar: ByteSource) => {
  const rewriter = new Rewriter(pvar.name)
  for await (const lines of wholeLines(pvar.name, plainPieces(pvar))) rewriter.add(lines)
  const { variants, build, alternates, records } = rewriter
  return { variants, build, alternates: alternates.subarray(0, records) }
}
