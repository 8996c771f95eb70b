import { gzipSync } from "node:zlib"
import { memorySource } from "@cupel/tables"
import fc from "fast-check"
import { expect, it } from "vitest"
import { vcfFormat } from "../src/vcf/index.ts"
import { bgzip, madeVcf, vcfHeader } from "./made-vcf.ts"
import { callsOfVcf, readCalls } from "./read-calls.ts"

const text = madeVcf(45, 60)
const expected = callsOfVcf(text)
const read = (content, options?) => readCalls("x.vcf", () => content, options)
const record = (calls, { alt = "C", format = "GT", position = "5" } = {}) =>
  `${vcfHeader(2)}1\t${position}\t.\tA\t${alt}\t.\t.\t.\t${format}\t${calls.replaceAll(" ", "\t")}\n`

it.each([
  ["plain", text],
  ["gzipped", gzipSync(text)],
  ["bgzipped", bgzip(text, 1000)],
  ["with a byte-order mark and Windows line ends", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["with stray spaces, blank lines and no last line end", text.replaceAll("\n", " \n\n").trimEnd()],
])("reads a VCF that is %s", async (_, content) => {
  const { header, variants, calls } = await read(content)
  expect({ variants, calls }).toEqual(expected)
  expect([header.samples.ids.length, header.samples.ids[44], header.build]).toEqual([45, "s44", "GRCh37"])
  expect((await read(content, { keep: (i) => i % 5 === 2 })).calls).toEqual(
    calls.filter((_, i) => i % 5 === 2),
  )
})

it("reads any mixture of calls", () => {
  const call = fc.oneof(
    { weight: 20, arbitrary: fc.constantFrom("0/0", "0|1", "1/1", "2|1", "./.", "./1") },
    { weight: 1, arbitrary: fc.constantFrom("0", "1", ".", "0/1:12:0,3", "10/1", "|0|2", ".:.") },
  )
  return fc.assert(
    fc.asyncProperty(fc.array(call, { minLength: 1, maxLength: 70, size: "max" }), async (cells) => {
      const vcf = `${vcfHeader(cells.length)}1\t5\t.\tA\t${[..."CGTCGTCGTC"].join()}\t.\t.\t.\tGT:DP:AD\t${cells.join("\t")}\n`
      expect((await read(vcf)).calls).toEqual(callsOfVcf(vcf).calls)
    }),
    { seed: 1, numRuns: 300 },
  )
})

it("gives each line to one part, wherever the file is cut", async () => {
  const [header, ...lines] = madeVcf(2, 6).split(/(?<=\n)(?!#)/)
  const whole = header + lines.join("")
  const packed = bgzip(whole, 7)
  const blocks = [...packed.keys()].filter((at) => packed.indexOf("1f8b0804", at, "hex") === at)
  for (const [content, cuts] of [
    [Buffer.from(whole), [...whole].map((_, i) => i).slice(header.length)],
    [packed, blocks.slice(Math.ceil(header.length / 7))],
  ]) {
    const file = memorySource("x.vcf", content)
    const reader = vcfFormat.reader(file, (await vcfFormat.header(file, [])).layout)
    for (let k = 0; k + 1 < cuts.length; k++) {
      const ends = [0, cuts[k], cuts[k + 1], file.size]
      const found = []
      for (const i of [0, 1, 2])
        for await (const { variants } of reader({ start: ends[i], end: ends[i + 1] }, new Uint8Array(9)))
          found.push(...variants)
      expect(found).toEqual(callsOfVcf(whole).variants)
    }
  }
})

const flipped = bgzip(text, 1000, 0)
flipped[flipped.lastIndexOf("0/1")] ^= 1

it.each([
  ["row 5: The record at 1:5 has calls for only 1", record("0/1")],
  ["more calls than there are samples", record("0/1 0/1 0/1")],
  ["cannot be read, for sample number 2", record("0/1 A/C")],
  ["allele that ALT does not list", record("0/2 0/1")],
  ["more than two alleles", record("0/1/1 0/1")],
  ["does not start with GT", record("9:0/1 9:0/1", { format: "DP:GT" })],
  ["no GT field", record("0.5 1.2", { format: "DS" })],
  ["not a whole number", record("0/1 0/1", { position: "5e" })],
  ["header line lies among the records", text + text],
  ["names no samples", "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"],
  ["not the header line", "id,x\n"],
  ["no #CHROM line", ""],
  ["truncated", bgzip(text, 1000).subarray(0, -28)],
  ["damaged or cut short", gzipSync(text).subarray(0, -20)],
  ["damaged or cut short", flipped],
])("refuses a VCF: %s", (message, content) => expect(read(content)).rejects.toThrow(message))

it("refuses a plain VCF that was cut short before any call is used", () =>
  expect(vcfFormat.header(memorySource("x.vcf", text.slice(0, -30)), [])).rejects.toThrow("cut short"))
