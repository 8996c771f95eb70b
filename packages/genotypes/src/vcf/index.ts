import { inputError } from "@cupel/schema"
import { NEWLINE, wholeLines } from "../lines.ts"
import { type GenotypeFormat, rowBytes } from "../source.ts"
import type { Variant } from "../variants.ts"
import { checkEndMarker } from "./bgzf.ts"
import { readVcfHeader } from "./header.ts"
import { Records } from "./records.ts"
import { type Packing, packingOf, partText, splitIntoParts, type VcfPart } from "./text.ts"

interface VcfLayout {
  readonly packing: Packing
  readonly samples: number
  readonly headerLines: number
}

/** The GT calls of a VCF: plain, gzipped or bgzipped, whatever its name says. */
export const vcfFormat: GenotypeFormat<VcfLayout, VcfPart> = {
  companions: () => [],

  header: async (file) => {
    const packing = await packingOf(file)
    if (packing === "bgzf") await checkEndMarker(file)
    const { ids, build, lines, end } = await readVcfHeader(file, packing)
    const layout = { packing, samples: ids.length, headerLines: lines }
    const parts = await splitIntoParts(file, packing, end)
    // A plain file that was cut short shows it only in its last line.
    if (packing === "plain" && (await file.read(file.size - 1, 1))[0] !== NEWLINE)
      for await (const _ of vcfFormat.reader(file, layout)(
        parts.at(-1)!,
        new Uint8Array(rowBytes(ids.length)),
      ));
    return { samples: { ids }, build, layout, parts }
  },

  reader: (file, { packing, samples, headerLines }) =>
    async function* (part, buffer, wanted) {
      const stride = rowBytes(samples)
      const capacity = Math.floor(buffer.length / stride)
      const isFirst = part.start === 0
      // A later part does not know how many lines came before it.
      const records: Records = new Records(samples, (cause, remedy) =>
        inputError({ file: file.name, ...(isFirst && { row: records.lines }), cause, remedy }),
      )
      let variants: Array<Variant> = []
      let passed = 0
      let taken = 0
      let size = 0
      for await (const lines of wholeLines(file.name, partText(file, packing, part))) {
        records.load(lines)
        while (records.advance(isFirst ? headerLines : 0))
          for (let alternate = 0; alternate < records.alternates.length; alternate++) {
            if (wanted && wanted[taken] !== passed++) continue
            taken++
            buffer.set(records.decode(alternate), size++ * stride)
            if (!wanted) variants.push(records.variant(alternate))
            if (size < capacity) continue
            yield { size, variants: wanted ? undefined : variants }
            variants = []
            size = 0
          }
        if (taken === wanted?.length) break
      }
      if (size > 0) yield { size, variants: wanted ? undefined : variants }
    },
}
