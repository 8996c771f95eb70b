// PLINK's lists of samples and variants: lines of fields with spaces or tabs between them.
import { startKernel } from "@cupel/numerics"
import { type ByteSource, inputError } from "@cupel/schema"
import { wasm } from "./generated/fields.ts"
import { checkLineBytes, NEWLINE } from "./lines.ts"

interface Kernel {
  splitLines(
    text: number,
    bytes: number,
    offset: number,
    starts: number,
    firsts: number,
    edges: number,
  ): number
}

/** A run of a text's lines, blank ones included. Places are counted from the start of the text. */
export interface Lines {
  readonly size: number
  /** How many lines come before them. */
  readonly before: number
  /** Where each line starts, and then the next. */
  readonly starts: Uint32Array
  /** Where each field starts, and where it ends. */
  readonly edges: Uint32Array
  /** The place in `edges` of each line's first field, and then the next. */
  readonly firsts: Uint32Array
}

const RUN_BYTES = 1 << 15
const SPARE_BYTES = 64
const SPACE = 32
const MAX_BYTES = 2 ** 31 - 1

const startSplitter = (bytes: number) =>
  startKernel(wasm, {
    text: ["u8", bytes + 1 + SPARE_BYTES],
    starts: ["u32", bytes + 2],
    firsts: ["u32", bytes + 2],
    edges: ["u32", bytes + 2],
  })

let usualSplitter: ReturnType<typeof startSplitter> | undefined

/** Finds the fields of a text, without making strings. `use` must neither keep the arrays nor split another text. */
export const splitLines = (text: Uint8Array, file: string, use: (lines: Lines) => void): void => {
  usualSplitter ??= startSplitter(2 * RUN_BYTES)
  for (let from = 0, before = 0; from < text.length; ) {
    const feed = text.indexOf(NEWLINE, Math.min(from + RUN_BYTES, text.length - 1))
    const bytes = (feed < 0 ? text.length : feed) - from
    checkLineBytes(file, bytes)
    const { exports, arrays } = bytes <= 2 * RUN_BYTES ? usualSplitter : startSplitter(bytes)
    const { starts, firsts, edges } = arrays
    arrays.text.set(text.subarray(from, from + bytes))
    arrays.text.fill(SPACE, bytes, bytes + 1 + SPARE_BYTES)[bytes] = NEWLINE
    const size = (exports as Kernel).splitLines(
      arrays.text.byteOffset,
      bytes + 1,
      from,
      starts.byteOffset,
      firsts.byteOffset,
      edges.byteOffset,
    )
    use({ size, before, starts, edges, firsts })
    from += bytes + 1
    before += size
  }
}

export const fieldCount = ({ firsts }: Lines, line: number): number =>
  (firsts[line + 1]! - firsts[line]!) >> 1

const decoder = new TextDecoder()

/** A line's fields, as strings. */
export const fieldsOf = (text: Uint8Array, { starts }: Lines, line: number): Array<string> =>
  splitFields(text.subarray(starts[line], starts[line + 1]))

export const splitFields = (line: Uint8Array): Array<string> =>
  decoder.decode(line).match(/[!-\uffff]+/g) ?? []

/** A file's first bytes, less any byte-order mark. What PLINK would not read as lines of fields is refused. */
export const asPlainText = (bytes: Uint8Array, file: string): Uint8Array => {
  const opening = decoder.decode(bytes.subarray(0, 1024))
  const remedy = "Save it as UTF-8 with Unix or Windows line ends."
  if (opening.includes("\0")) throw inputError({ file, cause: "It is not UTF-8 text.", remedy })
  if (/^[^\n]*\r[!-~]/.test(opening))
    throw inputError({ file, cause: "Its lines end in a carriage return alone.", remedy })
  return bytes.subarray(0, 3).join() === "239,187,191" ? bytes.subarray(3) : bytes
}

/** The whole of a file that lists samples or variants. */
export const readWhole = async (file: ByteSource): Promise<Uint8Array> => {
  if (file.size > MAX_BYTES)
    throw inputError({
      file: file.name,
      cause: "It is larger than 2 GB.",
      remedy: "Split the fileset by chromosome.",
    })
  return asPlainText(await file.read(0, file.size), file.name)
}
