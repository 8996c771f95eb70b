import { type ByteSource, inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { fieldCount, fieldsOf, type Lines, readWhole, splitLines } from "./fields.ts"
import { MAX_SAMPLES, type Samples } from "./source.ts"

const FAM_COLUMNS = ["FID", "IID", "PAT", "MAT", "SEX", "PHENO1"]
const PREDEFINED = ["FID", "IID", "SID", "PAT", "MAT", "SEX"]
const HASH = 35

/** A list of samples whose header, if it has one, has been read. */
interface SampleList {
  readonly file: string
  readonly text: Uint8Array
  readonly columns: ReadonlyArray<string>
  /** How many lines lie above the first sample. */
  readonly skipped: number
  readonly remedy: string
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true })

/** Puts each line's field in this column into `values`, after the `known` ones. Gives the new number. */
const addValues = (list: SampleList, lines: Lines, column: number, values: Array<string>, known: number) => {
  const { size, before, starts, firsts, edges } = lines
  const offset = starts[0]!
  const bytes = list.text.subarray(offset, starts[size])
  const run = decoder.decode(bytes)
  // Where every letter is one byte, fields can be cut from one string, which is far quicker than decoding each.
  const aligned = run.length === bytes.length
  let sample = known
  for (let line = Math.max(0, list.skipped - before); line < size; line++) {
    if (fieldCount(lines, line) === 0) continue
    const from = edges[firsts[line]! + 2 * column]! - offset
    const to = edges[firsts[line]! + 2 * column + 1]! - offset
    values[sample++] = aligned ? run.slice(from, to) : decoder.decode(bytes.subarray(from, to))
  }
  return sample
}

const readColumn = (list: SampleList, samples: number, name: string): Array<string> | undefined => {
  const column = list.columns.indexOf(name)
  if (column < 0) return undefined
  const values = new Array<string>(samples)
  let known = 0
  splitLines(list.text, list.file, (lines) => {
    known = addValues(list, lines, column, values, known)
  })
  return values
}

/** Lines may have further fields, but all alike: a space in one id would move its sex into its phenotype. */
const countSamples = ({ file, text, columns, skipped, remedy }: SampleList): number => {
  let [width, samples] = [0, 0]
  splitLines(text, file, (lines) => {
    for (let line = Math.max(0, skipped - lines.before); line < lines.size; line++) {
      const fields = fieldCount(lines, line)
      if (fields === 0) continue
      width ||= Math.max(fields, columns.length)
      samples++
      if (fields !== width)
        throw inputError({
          file,
          row: lines.before + line + 1,
          cause: `The line has ${plural(fields, "field")}, not ${width}${width > columns.length ? " as the first sample's has" : ""}.`,
          remedy: `${remedy} No field may hold a space.`,
        })
    }
  })
  if (samples > MAX_SAMPLES)
    throw inputError({
      file,
      cause: `It lists more than ${plural(MAX_SAMPLES, "sample")}.`,
      remedy: "Split the fileset by sample.",
    })
  return samples
}

/** The column called PHENO1, or the only phenotype. Among several, none is guessed. */
const phenotypeColumn = (columns: ReadonlyArray<string>): string => {
  const others = columns.filter((name) => !PREDEFINED.includes(name))
  return others.length === 1 ? others[0]! : "PHENO1"
}

/** Most commands need only the ids, so the other columns become strings when they are first asked for. */
const samplesOf = (list: SampleList): Samples => {
  const samples = countSamples(list)
  const ids = readColumn(list, samples, "IID")
  if (!ids) throw inputError({ file: list.file, cause: "There is no IID column.", remedy: list.remedy })
  let families: Array<string> | undefined
  let phenotypes: Array<string> | undefined
  return {
    ids,
    get families() {
      families ??= readColumn(list, samples, "FID")
      return families
    },
    get phenotypes() {
      phenotypes ??= readColumn(list, samples, phenotypeColumn(list.columns))
      return phenotypes
    },
  }
}

export const readFam = async (fam: ByteSource): Promise<Samples> =>
  samplesOf({
    file: fam.name,
    text: await readWhole(fam),
    columns: FAM_COLUMNS,
    skipped: 0,
    remedy: "Each line needs a family id, an id, two parents, a sex and a phenotype.",
  })

/** The names of the columns, and the number of lines above the samples. With no header it is a `.fam`. */
const readHeader = (text: Uint8Array, file: string) => {
  let header: Array<string> | undefined
  let skipped = 0
  let width = 0
  splitLines(text, file, (lines) => {
    for (let line = 0; width === 0 && line < lines.size; line++) {
      const fields = fieldsOf(text, lines, line)
      if (/^#[FI]ID$/.test(fields[0]!)) header = fields.with(0, fields[0]!.slice(1))
      if (fields.length === 0 || text[lines.starts[line]!] === HASH) skipped++
      else width = fields.length
    }
  })
  return { columns: header ?? FAM_COLUMNS.slice(0, Math.max(5, width)), skipped }
}

export const readPsam = async (psam: ByteSource): Promise<Samples> => {
  const text = await readWhole(psam)
  return samplesOf({
    file: psam.name,
    text,
    ...readHeader(text, psam.name),
    remedy:
      "Start with a header such as #IID SEX, give each line a field for each column, and write NA where there is no value.",
  })
}
