import { type ByteSource, inputError } from "@cupel/schema"
import { MAX_SAMPLES, rowBytes } from "../source.ts"

/** A run of records that can be read without any other. */
export interface PgenPart {
  /** The number of its first record, and where that starts in the file. */
  readonly first: number
  readonly offset: number
  readonly types: Uint8Array
  readonly lengths: Uint32Array
  readonly alternates: Uint16Array
}

const BLOCK_RECORDS = 65536
const FIXED_HEADER_BYTES = 12
/** By storage mode: the type of every record, and its bytes of dosage for each sample. */
const FIXED_WIDTH: Readonly<Record<number, readonly [number, number]>> = {
  2: [0, 0],
  3: [0x40, 2],
  4: [0xc0, 4],
}
const REWRITE = "Write it again with plink2 --make-pgen."

/** Whether a record lists its differences from an earlier one. */
export const isLinked = (type: number): boolean => (type & 6) === 2

const littleEndian = (bytes: Uint8Array, at: number, width: number): number => {
  let value = 0
  for (let i = width - 1; i >= 0; i--) value = 256 * value + bytes[at + i]!
  return value
}

const truncated = (pgen: ByteSource) =>
  inputError({
    file: pgen.name,
    cause: `It has ${pgen.size} bytes, which is not what its index needs, so it is truncated or damaged.`,
    remedy: "Copy it again.",
  })

const readExactly = async (pgen: ByteSource, offset: number, length: number): Promise<Uint8Array> => {
  if (offset + length > pgen.size) throw truncated(pgen)
  return pgen.read(offset, length)
}

/** Fills in each record's type and length from the header's index. Returns where the records start. */
const readIndex = async (pgen: ByteSource, control: number, types: Uint8Array, lengths: Uint32Array) => {
  if (control & 8)
    throw inputError({ file: pgen.name, cause: "Its index has a layout that is not known.", remedy: REWRITE })
  const blocks = Math.ceil(types.length / BLOCK_RECORDS)
  const offsets = await readExactly(pgen, FIXED_HEADER_BYTES, 8 * blocks)
  const lengthBytes = (control & 3) + 1
  const start = littleEndian(offsets, 0, 8)
  let at = FIXED_HEADER_BYTES + offsets.length
  let end = start
  for (let block = 0; block < blocks; block++) {
    if (littleEndian(offsets, 8 * block, 8) !== end) throw truncated(pgen)
    const first = block * BLOCK_RECORDS
    const size = Math.min(BLOCK_RECORDS, types.length - first)
    const typeBytes = control & 4 ? size : Math.ceil(size / 2)
    const index = await readExactly(pgen, at, typeBytes + size * lengthBytes)
    for (let i = 0; i < size; i++) {
      types[first + i] = control & 4 ? index[i]! : (index[i >> 1]! >> (4 * (i & 1))) & 15
      lengths[first + i] = littleEndian(index, typeBytes + i * lengthBytes, lengthBytes)
      end += lengths[first + i]!
    }
    // Allele counts and provisional-REF flags follow; neither is needed.
    at += index.length + size * ((control >> 4) & 3) + (control >> 6 === 3 ? Math.ceil(size / 8) : 0)
  }
  if (start < at || end > pgen.size || isLinked(types[0]!)) throw truncated(pgen)
  return start
}

/** Where the records are, once the header is known to agree with the `.psam` and `.pvar`. */
export const locateRecords = async (pgen: ByteSource, samples: number, records: number) => {
  const file = pgen.name
  const head = await pgen.read(0, FIXED_HEADER_BYTES)
  const mode = head[2]!
  if (head.length < FIXED_HEADER_BYTES || head[0] !== 0x6c || head[1] !== 0x1b)
    throw inputError({ file, cause: "It does not start as a PLINK 2 .pgen does.", remedy: REWRITE })
  if (!FIXED_WIDTH[mode] && mode !== 0x10 && mode !== 0x11) {
    const kind =
      mode === 1
        ? "It is a PLINK 1 .bed"
        : mode >> 1 === 0x10
          ? "Its index is in a separate file"
          : `It has storage mode ${mode}`
    throw inputError({ file, cause: `${kind}, and cannot be read as a .pgen.`, remedy: REWRITE })
  }
  const stated = [littleEndian(head, 7, 4), littleEndian(head, 3, 4)]
  if (stated[0] !== samples || stated[1] !== records)
    throw inputError({
      file,
      cause: `It has ${stated[0]} samples and ${stated[1]} variants, but the .psam lists ${samples} and the .pvar ${records}.`,
      remedy: "One of them is truncated, or belongs to another fileset. Copy all three again.",
    })
  if (samples === 0 || records === 0 || samples > MAX_SAMPLES)
    throw inputError({
      file,
      cause: `It has ${samples} samples and ${records} variants.`,
      remedy: "Give another fileset.",
    })
  const types = new Uint8Array(records)
  const lengths = new Uint32Array(records)
  const control = head[11]!
  const fixed = FIXED_WIDTH[mode]
  if (!fixed) return { types, lengths, start: await readIndex(pgen, control, types, lengths) }
  const length = rowBytes(samples) + fixed[1] * samples
  const start = FIXED_HEADER_BYTES + (control >> 6 === 3 ? Math.ceil(records / 8) : 0)
  if (start + records * length !== pgen.size) throw truncated(pgen)
  return { types: types.fill(fixed[0]), lengths: lengths.fill(length), start }
}
