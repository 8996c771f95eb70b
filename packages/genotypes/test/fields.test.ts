import fc from "fast-check"
import { expect, it } from "vitest"
import { splitLines } from "../src/fields.ts"
import { packVariants, repeatedSites, sitesOf } from "../src/index.ts"
import { readCalls } from "./read-calls.ts"

it("splits lines and fields as a regular expression does, across runs and in very long lines", () => {
  const piece = fc.constantFrom("a", "é", "rs123", " ", "\t", "\n", "\r\n", "x".repeat(63), "y ".repeat(9000))
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      const bytes = Buffer.from(pieces.join(""))
      const found = []
      splitLines(bytes, "text", ({ size, before, starts, edges, firsts }) => {
        for (let line = 0; line < size; line++) {
          const fields = []
          for (let at = firsts[line]; at < firsts[line + 1]; at += 2)
            fields.push(bytes.toString("utf8", edges[at], edges[at + 1]))
          found[before + line] = `${bytes.subarray(starts[line], starts[line + 1])}: ${fields}`
        }
      })
      const lines = pieces.join("").match(/[^\n]*\n|[^\n]+/g) ?? []
      expect(found).toEqual(lines.map((line) => `${line}: ${line.match(/\S+/g) ?? []}`))
    }),
    { seed: 1 },
  )
})

it("reads a fileset with byte-order marks, accents and further phenotypes", async () => {
  const files = {
    bed: Buffer.from("6c1b0103", "hex"),
    bim: "\uFEFF1 é 0 5 C A\r\n",
    fam: "\uFEFFf Zoë 0 0 1 2 7\r\n\r\n𝔤 007 0 0 1 1 8",
  }
  const { header, variants } = await readCalls("x.bed", (name) => files[name.slice(2)])
  expect(header.samples).toEqual({ ids: ["Zoë", "007"], families: ["f", "𝔤"], phenotypes: ["2", "1"] })
  expect(variants).toEqual([{ chromosome: "1", id: "é", position: 5, allele: "C", other: "A" }])
})

it("finds repeated variants, whether or not they are in the order of the genome", () => {
  const variant = fc.record({
    chromosome: fc.constantFrom("1", "2"),
    position: fc.integer({ min: 1, max: 4 }),
    allele: fc.constantFrom("C", "G"),
  })
  fc.assert(
    fc.property(fc.array(variant), fc.boolean(), (list, sorted) => {
      if (sorted) list.sort((a, b) => a.chromosome - b.chromosome || a.position - b.position)
      const names = list.map((own) => JSON.stringify(own))
      const sites = sitesOf(packVariants(list.map((own) => ({ ...own, id: ".", other: "A" }))))
      expect([...repeatedSites(sites)]).toEqual(names.map((name, i) => Number(names.indexOf(name) < i)))
    }),
    { seed: 1, numRuns: 300 },
  )
})
