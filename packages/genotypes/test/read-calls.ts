import { memorySource } from "@cupel/tables"
import { formatOf, rowBytes, variantAt } from "../src/index.ts"

const SYMBOLS = "2.10"

/**
 * Every variant of a fileset, with its calls as text: copies of the allele, or "." where missing.
 * `open` gives a file's bytes or a source. `keep` picks the variants of each part that are read a second time.
 */
export const readCalls = async (path, open, { rows = 3, keep = undefined } = {}) => {
  const source = async (name) => {
    const opened = await open(name)
    return opened.read ? opened : memorySource(name, opened)
  }
  const format = await formatOf(path)
  const file = await source(path)
  const header = await format.header(file, await Promise.all(format.companions(path).map(source)))
  const { length } = header.samples.ids
  const stride = rowBytes(length)
  const buffer = new Uint8Array(rows * stride)
  const read = format.reader(file, structuredClone(header.layout))
  const variants = []
  const calls = []
  for (const part of structuredClone(header.parts)) {
    let total = 0
    if (keep) for await (const { size } of read(part, buffer)) total += size
    const wanted = keep && Int32Array.from({ length: total }, (_, i) => i).filter(keep)
    for await (const block of read(part, buffer, wanted)) {
      variants.push(...(block.variants ?? []))
      for (let row = 0; row < block.size; row++) {
        let text = ""
        for (let i = 0; i < length; i++)
          text += SYMBOLS[(buffer[row * stride + (i >> 2)] >> (2 * (i & 3))) & 3]
        calls.push(text)
      }
    }
  }
  for (let i = 0; i < (header.index?.variants.size ?? 0); i++)
    variants.push(variantAt(header.index.variants, i))
  return { header, variants, calls }
}

/** The same from a VCF's text, in the plainest way. */
export const callsOfVcf = (text) => {
  const variants = []
  const calls = []
  for (const line of text.split(/\r?\n/).filter((line) => line && !line.startsWith("#"))) {
    const [chromosome, position, id, other, alt, , , , format, ...cells] = line.split("\t")
    const alleles = cells.map((cell) =>
      format.startsWith("GT") ? cell.split(":")[0].match(/[\d.]+/g) : ["."],
    )
    alt.split(",").forEach((allele, k) => {
      variants.push({ chromosome, id, position: Number(position), allele, other })
      const copies = (call) => (call.filter((index) => Number(index) === k + 1).length * 2) / call.length
      calls.push(alleles.map((call) => (call.includes(".") ? "." : copies(call))).join(""))
    })
  }
  return { variants, calls }
}
