import { type ByteSource, inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { shrank } from "./faults.ts"
import { readWhole } from "./fields.ts"
import { readFam } from "./samples.ts"
import { type GenotypeFormat, PART_BYTES, rowBytes } from "./source.ts"
import { parseVariants } from "./variants.ts"

const MAGIC_BYTES = 3

interface BedPart {
  readonly first: number
  readonly size: number
}

const checkMagic = async (bed: ByteSource): Promise<void> => {
  const [first, second, mode] = await bed.read(0, MAGIC_BYTES)
  if (first === 0x6c && second === 0x1b && mode === 1) return
  const sampleMajor = first === 0x6c && second === 0x1b && mode === 0
  throw inputError({
    file: bed.name,
    cause: sampleMajor ? "It is an old, sample-major .bed." : "It does not start as a PLINK 1 .bed does.",
    remedy: "Write it again with plink2 --make-bed.",
  })
}

/** Runs of neighbours among `wanted`, as [first, size], so that each is one read. */
const runsOf = (wanted: Int32Array): Array<[number, number]> => {
  const runs: Array<[number, number]> = []
  for (const row of wanted) {
    const last = runs.at(-1)
    if (last && last[0] + last[1] === row) last[1]++
    else runs.push([row, 1])
  }
  return runs
}

/** PLINK 1 filesets: a variant-major `.bed`, with its `.bim` and `.fam`. */
export const bedFormat: GenotypeFormat<{ readonly samples: number }, BedPart> = {
  companions: (path) => ["bim", "fam"].map((ending) => path.replace(/bed$/i, ending)),

  header: async (bed, [bim, fam]) => {
    await checkMagic(bed)
    const samples = await readFam(fam!)
    const variants = parseVariants(await readWhole(bim!), bim!.name)
    const stride = rowBytes(samples.ids.length)
    const expected = MAGIC_BYTES + stride * variants.size
    if (bed.size !== expected)
      throw inputError({
        file: bed.name,
        cause: `It has ${bed.size} bytes, but ${plural(samples.ids.length, "sample")} and ${plural(variants.size, "variant")} need ${expected}.`,
        remedy:
          "The .bed is truncated, or the .bim or .fam belongs to another fileset. Copy all three again.",
      })
    const step = Math.max(1, Math.floor(PART_BYTES / Math.max(stride, 512)))
    const parts: Array<BedPart> = []
    for (let first = 0; first < variants.size; first += step)
      parts.push({ first, size: Math.min(step, variants.size - first) })
    const index = { variants, partSizes: parts.map(({ size }) => size) }
    return { samples, layout: { samples: samples.ids.length }, parts, index }
  },

  reader: (bed, { samples }) =>
    async function* (part, buffer, wanted) {
      const stride = rowBytes(samples)
      const capacity = Math.floor(buffer.length / stride)
      const fill = async (row: number, place: number, size: number) => {
        const into = buffer.subarray(place * stride, (place + size) * stride)
        const read = await bed.read(MAGIC_BYTES + (part.first + row) * stride, into.length, into)
        if (read.length < into.length) throw shrank(bed.name)
      }
      const total = wanted?.length ?? part.size
      for (let done = 0; done < total; done += capacity) {
        const size = Math.min(capacity, total - done)
        let place = 0
        for (const [row, run] of wanted
          ? runsOf(wanted.subarray(done, done + size))
          : [[done, size] as const]) {
          await fill(row, place, run)
          place += run
        }
        yield { size }
      }
    },
}
