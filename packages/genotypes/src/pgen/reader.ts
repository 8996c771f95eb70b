import { startKernel } from "@cupel/numerics"
import { type ByteSource, inputError } from "@cupel/schema"
import { shrank } from "../faults.ts"
import { wasm } from "../generated/pgen.ts"
import { type PartReader, rowBytes } from "../source.ts"
import { isolateAllele, type Patch, readPatches } from "./multiallelic.ts"
import { isLinked, type PgenPart } from "./records.ts"

interface Kernel {
  decode(
    start: number,
    end: number,
    compression: number,
    samples: number,
    base: number,
    linked: number,
  ): number
  difflist(start: number, end: number, samples: number, withCategories: boolean, out: number): number
  readonly listed: WebAssembly.Global
}

const SPARE_BYTES = 512
/** Small enough to stay in the processor's cache between the read and the decoding. */
const READ_BYTES = 1 << 18
const MULTIALLELIC = 8
/** Records with any of these bits hold more than their main track. */
const FURTHER_TRACKS = 0xf8
const NO_PATCHES: ReadonlyArray<Patch> = []

/** The records that hold wanted variants, and those whose differences these list. */
const recordsNeeded = ({ types, alternates }: PgenPart, wanted: Int32Array): Uint8Array => {
  const needed = new Uint8Array(types.length)
  for (let record = 0, base = 0, passed = 0, k = 0; k < wanted.length && record < types.length; record++) {
    if (!isLinked(types[record]!)) base = record
    for (passed += alternates[record]!; wanted[k]! < passed; k++) needed[record] = needed[base] = 1
  }
  return needed
}

const startDecoder = (pgen: ByteSource, samples: number) => {
  const stride = rowBytes(samples)
  // Hard calls come first in a record, and even with every patch take less than this.
  const longest = 12 * samples + 1024
  const { exports, arrays } = startKernel(wasm, {
    base: ["u8", stride + SPARE_BYTES],
    linked: ["u8", stride + SPARE_BYTES],
    ids: ["u32", samples],
    input: ["u8", READ_BYTES + longest + SPARE_BYTES],
  })
  const kernel = exports as Kernel
  const { input, ids } = arrays
  const base = arrays.base.subarray(0, stride)
  const linked = arrays.linked.subarray(0, stride)

  const patchesOf = (start: number, end: number, row: Uint8Array, alternates: number) => {
    const difflist = (at: number) => {
      const after = kernel.difflist(start + at, end, samples, false, ids.byteOffset)
      return after ? { samples: ids.subarray(0, kernel.listed.value), end: after - start } : undefined
    }
    return readPatches(
      { bytes: new Uint8Array(input.buffer, start, end - start), difflist },
      row,
      samples,
      alternates,
    )
  }

  return {
    /** Reads the records from `first` on, while they are needed and fit. Returns the first that it did not. */
    load: async (
      { lengths }: PgenPart,
      first: number,
      offset: number,
      needed?: Uint8Array,
    ): Promise<number> => {
      let next = first
      let bytes = 0
      while (next < lengths.length && bytes < READ_BYTES && needed?.[next] !== 0) bytes += lengths[next++]!
      const length = Math.min(bytes, READ_BYTES + longest)
      if ((await pgen.read(offset, length, input.subarray(0, length))).length < length)
        throw shrank(pgen.name)
      return next
    },
    rowOf: (type: number): Uint8Array => (isLinked(type) ? linked : base),
    /** Decodes the record that lies `at` bytes into what was loaded. */
    decode: (part: PgenPart, record: number, at: number): ReadonlyArray<Patch> => {
      const type = part.types[record]!
      const alternates = part.alternates[record]!
      const start = input.byteOffset + at
      const end = start + Math.min(part.lengths[record]!, longest)
      const after = kernel.decode(start, end, type & 7, samples, base.byteOffset, linked.byteOffset)
      const whole = type & FURTHER_TRACKS ? after > 0 : after === end
      const patches = !whole
        ? undefined
        : !(type & MULTIALLELIC)
          ? NO_PATCHES
          : alternates > 1 && patchesOf(after, end, isLinked(type) ? linked : base, alternates)
      if (patches) return patches
      throw inputError({
        file: pgen.name,
        cause: `Variant number ${part.first + record + 1} is damaged, or has alleles that the .pvar does not list.`,
        remedy: "Copy all three files again.",
      })
    },
  }
}

export const pgenReader = (pgen: ByteSource, samples: number): PartReader<PgenPart> => {
  const stride = rowBytes(samples)
  const idle: Array<ReturnType<typeof startDecoder>> = []
  return async function* (part, buffer, wanted) {
    const decoder = idle.pop() ?? startDecoder(pgen, samples)
    const capacity = Math.floor(buffer.length / stride)
    const needed = wanted && recordsNeeded(part, wanted)
    let { offset } = part
    let loadedFrom = offset
    let loadedTo = 0
    let passed = 0
    let taken = 0
    let size = 0
    for (let record = 0; record < part.types.length; offset += part.lengths[record++]!) {
      const alternates = part.alternates[record]!
      if (needed?.[record] === 0) {
        passed += alternates
        continue
      }
      if (record >= loadedTo) {
        loadedFrom = offset
        loadedTo = await decoder.load(part, record, offset, needed)
      }
      const patches = decoder.decode(part, record, offset - loadedFrom)
      for (let allele = 1; allele <= alternates; allele++) {
        if (wanted && wanted[taken] !== passed++) continue
        taken++
        buffer.set(decoder.rowOf(part.types[record]!), size * stride)
        if (alternates > 1)
          isolateAllele(buffer.subarray(size * stride, (size + 1) * stride), allele, patches)
        if (++size < capacity) continue
        yield { size }
        size = 0
      }
    }
    idle.push(decoder)
    if (size > 0) yield { size }
  }
}
