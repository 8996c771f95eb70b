import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { madeVcf } from "./made-vcf.ts"
import { callsOfVcf, readCalls } from "./read-calls.ts"

// plink2 2.00a3.5 wrote the fixtures from this VCF, with --make-pgen.
const expected = callsOfVcf(madeVcf(256, 120))
const fixture = (name) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url))
const read = (changes = {}, options?) =>
  readCalls("made.pgen", (name) => changes[name.slice(5)]?.(fixture(name)) ?? fixture(name), options)
const tiny = (pgen, pvar = "#CHROM POS ID REF ALT\n1 5 a A C\n1 6 b A G\n", psam = "#IID\n1\n2\n3\n4\n") =>
  read({ pgen: () => Buffer.from(pgen.replaceAll(" ", ""), "hex"), pvar: () => pvar, psam: () => psam })
const FIXED = "6c1b02 02000000 04000000 00 e4 1b"

it("reads every kind of record that plink2 writes", async () => {
  const { header, variants, calls } = await read()
  expect({ variants, calls }).toEqual(expected)
  expect(header.build).toBe("GRCh37")
  expect(header.index.partSizes).toEqual([calls.length])
  const types = [...header.parts[0].types]
  expect(new Set(types.map((type) => type & 7))).toEqual(new Set([0, 1, 2, 3, 4, 6, 7]))
  expect(types.some((type) => type & 8) && types.some((type) => type & 16)).toBe(true)
})

it.each([2, 7, 50])("reads only every %ith variant, though it leans on others", async (step) => {
  const keep = (i) => i % step === 1
  expect((await read({}, { keep })).calls).toEqual(expected.calls.filter((_, i) => keep(i)))
})

it.each([
  ["hard calls", FIXED],
  ["dosages", `6c1b03 02000000 04000000 c0 00 e4 ${"00".repeat(8)} 1b ${"00".repeat(8)}`],
  ["phased dosages", `6c1b04 02000000 04000000 00 e4 ${"00".repeat(16)} 1b ${"00".repeat(16)}`],
  ["extensions and allele counts", "6c1b11 02000000 04000000 10 1b00000000000000 00 0101 0202 0000 e4 1b"],
])("reads the storage mode for %s", async (_, pgen) =>
  expect((await tiny(pgen)).calls).toEqual(["012.", ".210"]),
)

describe("the .pvar and .psam", () => {
  it("may be a .bim and a .fam", async () => {
    const { variants, header } = await tiny(
      FIXED,
      "1 a 0 5 C A\r\n1 b 0 6 G A",
      "f 007 0 0 1 2\nf 7 0 0 1 1\ng a 0 0 1 -9\ng b 0 0 1 0\n",
    )
    expect(variants[1]).toEqual({ chromosome: "1", id: "b", position: 6, allele: "G", other: "A" })
    expect(header.samples).toEqual({
      ids: ["007", "7", "a", "b"],
      families: ["f", "f", "g", "g"],
      phenotypes: ["2", "1", "-9", "0"],
    })
  })

  it("give no phenotype when there are several to choose from", async () => {
    const psam = (names) => `#IID ${names}\n1 1 2\n2 1 2\n3 1 2\n4 1 1\n`
    expect((await tiny(FIXED, undefined, psam("asthma eczema"))).header.samples.phenotypes).toBeUndefined()
    expect((await tiny(FIXED, undefined, psam("SEX eczema"))).header.samples.phenotypes).toEqual([..."2221"])
  })
})

it.each([
  ["truncated or damaged", { pgen: (bytes) => bytes.subarray(0, -1) }],
  ["does not start as", { pgen: (bytes) => bytes.subarray(1) }],
  ["the .psam lists 257", { psam: (bytes) => `${bytes}extra\tNA\n` }],
  ["the .pvar 121", { pvar: (bytes) => `${bytes}1\t9\t.\tA\tC\n` }],
  ["carriage return alone", { psam: (bytes) => String(bytes).replaceAll("\n", "\r") }],
  ["position is not a whole number", { pvar: (bytes) => `${bytes}1\tx\t.\tA\tC\n` }],
  ["alleles that the .pvar does not list", { pvar: (bytes) => String(bytes).replace(/,C+/g, "") }],
])("refuses a fileset: %s", (message, changes) => expect(read(changes)).rejects.toThrow(message))
