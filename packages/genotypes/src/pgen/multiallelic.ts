// In the main track, every ALT allele stands as the first. Two patch sets then name the others: one for the
// REF/ALT calls and one for the ALT/ALT calls (PLINK 2 File Format Specification, "Multiallelic hard-calls").

const REF_ALT = 2
const ALT_ALT = 0
const BY_BITS = 0
const BY_LIST = 1
const NONE = 15
const CODE_OF_COPIES = [3, 2, 0]

/** A record's bytes after its main track. */
export interface Track {
  readonly bytes: Uint8Array
  /** The samples in the difflist that starts at `at`, and where it ends; undefined if it is damaged. */
  difflist(at: number): { readonly samples: ArrayLike<number>; readonly end: number } | undefined
}

/** A call that has an allele beyond the first ALT. Alleles count from 0 for REF. */
export type Patch = readonly [sample: number, first: number, second: number]

const codeAt = (row: Uint8Array, sample: number): number => (row[sample >> 2]! >> (2 * (sample & 3))) & 3

/** Entry `index` of a packed array. */
const unpack = (bytes: Uint8Array, at: number, bits: number, index: number): number =>
  bits === 16
    ? bytes[at + 2 * index]! + 256 * bytes[at + 2 * index + 1]!
    : (bytes[at + Math.floor((index * bits) / 8)]! >> ((index * bits) % 8)) & ((1 << bits) - 1)

const bitsFor = (values: number): number => [0, 1, 2, 4, 8, 16].find((bits) => values <= 1 << bits)!

const patchedSamples = (
  track: Track,
  at: number,
  format: number,
  row: Uint8Array,
  samples: number,
  code: number,
) => {
  if (format === NONE) return { samples: [], end: at }
  if (format === BY_LIST) return track.difflist(at)
  if (format !== BY_BITS) return undefined
  const found: Array<number> = []
  let bit = 0
  for (let sample = 0; sample < samples; sample++)
    if (codeAt(row, sample) === code && unpack(track.bytes, at, 1, bit++)) found.push(sample)
  return { samples: found, end: at + Math.ceil(bit / 8) }
}

/** Undefined if the track is damaged. */
export const readPatches = (
  track: Track,
  row: Uint8Array,
  samples: number,
  alternates: number,
): Array<Patch> | undefined => {
  const { bytes } = track
  const patches: Array<Patch> = []
  const single = patchedSamples(track, 1, bytes[0]! & 15, row, samples, REF_ALT)
  if (!single) return undefined
  const singleBits = bitsFor(alternates - 1)
  for (let k = 0; k < single.samples.length; k++)
    patches.push([single.samples[k]!, 0, 2 + unpack(bytes, single.end, singleBits, k)])
  const next = single.end + Math.ceil((patches.length * singleBits) / 8)
  const double = patchedSamples(track, next, bytes[0]! >> 4, row, samples, ALT_ALT)
  if (!double) return undefined
  const bits = bitsFor(alternates)
  const allele = (index: number) => 1 + unpack(bytes, double.end, bits, index)
  for (let k = 0; k < double.samples.length; k++)
    patches.push(
      alternates === 2
        ? [double.samples[k]!, allele(k), 2]
        : [double.samples[k]!, allele(2 * k), allele(2 * k + 1)],
    )
  const end = double.end + Math.ceil((double.samples.length * (alternates === 2 ? 1 : 2 * bits)) / 8)
  return end <= bytes.length && patches.every(([, , second]) => second <= alternates) ? patches : undefined
}

/** Turns a copy of the main track into the calls of ALT number `allele`. */
export const isolateAllele = (row: Uint8Array, allele: number, patches: ReadonlyArray<Patch>): void => {
  // Every call but a missing one, code 1, becomes "no copies", code 3.
  if (allele > 1) for (let i = 0; i < row.length; i++) row[i] = ~((row[i]! & ~(row[i]! >> 1) & 0x55) << 1)
  for (const [sample, first, second] of patches) {
    const shift = 2 * (sample & 3)
    const code = CODE_OF_COPIES[Number(first === allele) + Number(second === allele)]!
    row[sample >> 2] = (row[sample >> 2]! & ~(3 << shift)) | (code << shift)
  }
}
