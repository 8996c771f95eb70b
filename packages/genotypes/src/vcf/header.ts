import { type ByteSource, inputError } from "@cupel/schema"
import { NEWLINE, wholeLines } from "../lines.ts"
import { buildOfLine } from "../meta-lines.ts"
import { MAX_SAMPLES } from "../source.ts"
import { type Packing, textOf } from "./text.ts"

export const FIXED_COLUMNS = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT"]
const MAX_HEADER_BYTES = 1_000_000_000
/** How many records without calls, at the start, show that a file has none. */
const RECORDS_SEARCHED = 1000

const samplesOf = (file: string, row: number, line: string): Array<string> => {
  const columns = line.trimEnd().split("\t", MAX_SAMPLES)
  const refuse = (cause: string, remedy: string) => inputError({ file, row, cause, remedy })
  if (columns.length < 8 || FIXED_COLUMNS.some((name, j) => (columns[j] ?? name) !== name))
    throw refuse(
      "This is not the header line of a VCF.",
      `It must start ${FIXED_COLUMNS.join(" ")}, with tabs between.`,
    )
  if (columns.length <= FIXED_COLUMNS.length)
    throw refuse("It names no samples.", "Give a VCF that holds genotypes.")
  if (columns.length === MAX_SAMPLES) throw refuse("It names too many samples.", "Split the file by sample.")
  return columns.slice(FIXED_COLUMNS.length).map((id) => id.trim())
}

/** The samples and build, how many lines the header has, and an offset in the file by which it has ended. */
export const readVcfHeader = async (file: ByteSource, packing: Packing) => {
  const decoder = new TextDecoder()
  let reached = 0
  let read = 0
  async function* pieces() {
    for await (const { text, end } of textOf(file, packing, { start: 0, end: file.size })) {
      reached = end
      read += text.length
      yield text
      if (read > MAX_HEADER_BYTES) return
    }
  }
  let header: { ids: Array<string>; build: string | undefined; lines: number; end: number } | undefined
  let build: string | undefined
  let row = 0
  let uncalled = 0
  search: for await (const text of wholeLines(file.name, pieces()))
    for (let at = 0, end = 0; at < text.length; at = end + 1) {
      end = text.indexOf(NEWLINE, at)
      const line = decoder.decode(text.subarray(at, end))
      row++
      if (line.trim() === "") continue
      if (header) {
        if (/(^|:)GT(:|$)/.test(line.split("\t", FIXED_COLUMNS.length)[8] ?? "GT")) return header
        if (++uncalled === RECORDS_SEARCHED) break search
      } else if (line.startsWith("##")) build ??= buildOfLine(line)
      else header = { ids: samplesOf(file.name, row, line), build, lines: row, end: reached }
    }
  if (header && uncalled === 0) return header
  throw inputError({
    file: file.name,
    cause: header ? "Its records have no GT field, so it holds no calls." : "It has no #CHROM line.",
    remedy: header
      ? "Make hard calls from its dosages, with plink2 --vcf FILE dosage=DS --make-pgen."
      : "Give a whole VCF.",
  })
}
