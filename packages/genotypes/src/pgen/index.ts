import { readPsam } from "../samples.ts"
import { type GenotypeFormat, PART_BYTES, rowBytes } from "../source.ts"
import { readPvar } from "./pvar.ts"
import { pgenReader } from "./reader.ts"
import { isLinked, locateRecords, type PgenPart } from "./records.ts"

/** PLINK 2 filesets: the hard calls of a `.pgen`, with its `.pvar` and `.psam`. */
export const pgenFormat: GenotypeFormat<{ readonly samples: number }, PgenPart> = {
  companions: (path) => ["pvar", "psam"].map((ending) => path.replace(/pgen$/i, ending)),

  header: async (pgen, [pvar, psam]) => {
    const samples = await readPsam(psam!)
    const { variants, alternates, build } = await readPvar(pvar!)
    const { types, lengths, start } = await locateRecords(pgen, samples.ids.length, alternates.length)
    const step = PART_BYTES / Math.max(rowBytes(samples.ids.length), 512)
    const parts: Array<PgenPart> = []
    const partSizes: Array<number> = []
    for (let first = 0, end = 0, offset = start; first < types.length; first = end) {
      let size = 0
      let bytes = 0
      for (; end < types.length && (size < step || isLinked(types[end]!)); end++) {
        size += alternates[end]!
        bytes += lengths[end]!
      }
      parts.push({
        first,
        offset,
        types: types.slice(first, end),
        lengths: lengths.slice(first, end),
        alternates: alternates.slice(first, end),
      })
      partSizes.push(size)
      offset += bytes
    }
    return { samples, build, layout: { samples: samples.ids.length }, parts, index: { variants, partSizes } }
  },

  reader: (pgen, { samples }) => pgenReader(pgen, samples),
}
