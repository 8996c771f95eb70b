import { crc32, deflateRawSync } from "node:zlib"

/** A Lehmer generator: committed fixtures depend on its exact stream. */
export const uniformFrom = (seed) => {
  let state = seed
  return () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
}

export const vcfHeader = (samples) =>
  `##fileformat=VCFv4.3\n##contig=<ID=1,length=249250621>\n##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t${Array.from({ length: samples }, (_, i) => `s${i}`).join("\t")}\n`

/** Calls that lead plink2 to each kind of record: common, rare, nearly fixed, mostly missing, linked, multi-allelic. */
export const madeVcf = (samples, records, seed = 12345) => {
  const uniform = uniformFrom(seed)
  const pick = (choices) => choices[Math.floor(uniform() * choices.length)]
  let text = vcfHeader(samples)
  let calls = []
  let alternates = 1
  for (let record = 0; record < records; record++) {
    if (record > 0 && alternates === 1 && uniform() < 0.35) {
      const flip = uniform() < 0.5
      calls = calls.map((call) =>
        uniform() < 0.01 ? [0, 1] : call?.map((allele) => (flip ? 1 - allele : allele)),
      )
    } else {
      alternates = pick([1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5, 6, 17, 18])
      const [frequency, missing, later] = [
        pick([0.005, 0.1, 0.5, 0.9, 0.995]),
        pick([0, 0.01, 0.01, 0.4, 0.99]),
        pick([0.01, 0.7]),
      ]
      const allele = () =>
        uniform() > frequency ? 0 : uniform() < later ? 1 + Math.floor(uniform() * alternates) : 1
      calls = Array.from({ length: samples }, () => (uniform() < missing ? undefined : [allele(), allele()]))
    }
    const alt = Array.from({ length: alternates }, (_, k) => "C".repeat(k + 1)).join(",")
    const mark = pick("/|")
    text += `1\t${record + 1}\tv${record}\tA\t${alt}\t.\t.\t.\tGT\t${calls.map((call) => call?.join(mark) ?? "./.").join("\t")}\n`
  }
  return text
}

/** BGZF, in blocks that each hold `blockBytes` of the text. */
export const bgzip = (text, blockBytes = 65280, level = 6) => {
  const bytes = Buffer.from(text)
  const block = (content) => {
    const packed = deflateRawSync(content, { level: content.length ? level : 6 })
    const whole = Buffer.concat([
      Buffer.from("1f8b08040000000000ff0600424302000000", "hex"),
      packed,
      Buffer.alloc(8),
    ])
    whole.writeUInt16LE(whole.length - 1, 16)
    whole.writeUInt32LE(crc32(content), whole.length - 8)
    whole.writeUInt32LE(content.length, whole.length - 4)
    return whole
  }
  const blocks = []
  for (let at = 0; at < bytes.length; at += blockBytes)
    blocks.push(block(bytes.subarray(at, at + blockBytes)))
  return Buffer.concat([...blocks, block(Buffer.alloc(0))])
}
