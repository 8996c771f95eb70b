// Damages small valid files at random. A parser must read the result or refuse it with an InputError.
// A few hundred cases run with the other tests. For a long run of one parser:
//   CUPEL_FUZZ_SECONDS=600 CUPEL_FUZZ_SEED=2 pnpm exec vitest run packages/genotypes/test/fuzz -t pgen
import { readFileSync } from "node:fs"
import { gzipSync } from "node:zlib"
import { InputError } from "@cupel/schema"
import { memorySource } from "@cupel/tables"
import { it } from "vitest"
import { readScoringFile } from "../src/index.ts"
import { bgzip, madeVcf, uniformFrom } from "./made-vcf.ts"
import { readCalls } from "./read-calls.ts"

const SECONDS = Number(process.env.CUPEL_FUZZ_SECONDS ?? 0)
const SEED = Number(process.env.CUPEL_FUZZ_SEED ?? 1)
const QUICK_CASES = 200
const MOST_MILLISECONDS = 10_000
const MOST_KILOBYTES = 1_000_000
const TOKENS = [
  ..."\t\n\r ,:|/.#-09\0",
  "\xff\xff\xff\xff",
  "\xff\xff\xff\x7f",
  "99999999999999999999",
  "GT",
  "1e999",
]

const fixture = (name) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url))

const damage = (bytes, below) => {
  // Headers decide most, so they are hit most.
  const at = below(1 + (below(3) ? bytes.length : Math.min(bytes.length, 300)))
  const token = Buffer.from(TOKENS[below(TOKENS.length)], "latin1")
  const from = below(bytes.length + 1)
  const [removed, added] = [
    [1, Buffer.of(bytes[at] ^ (1 << below(8)))],
    [1, Buffer.of(below(256))],
    [1, Buffer.of(below(256))],
    [token.length, token],
    [0, token],
    [below(20), Buffer.of()],
    [0, bytes.subarray(from, from + below(200))],
    [bytes.length, Buffer.of()],
  ][below(8)]
  return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)])
}

const fileset = (path) => (files, below) =>
  readCalls(path, (name) => files[name.split(".")[1]], {
    rows: 1 + below(9),
    keep: below(2) ? undefined : (i) => i % 3 === 0,
  })

const vcf = `${madeVcf(19, 12)}1\t99\t.\tA\tC\t.\t.\t.\tGT:DP${"\t0/1:7".repeat(18)}\t1:3\n`
const PARSERS = {
  bed: [
    {
      bed: Buffer.from("6c1b01e4011b02", "hex"),
      bim: "1 a 0 5 C A\n2 b 0 6 G A\n",
      fam: [..."abcde"].map((id) => `f ${id} 0 0 1 2\n`).join(""),
    },
    fileset("x.bed"),
  ],
  pgen: [
    { pgen: fixture("made.pgen"), pvar: fixture("made.pvar"), psam: fixture("made.psam") },
    fileset("x.pgen"),
  ],
  vcf: [
    { plain: vcf, gzip: gzipSync(vcf), bgzip: bgzip(vcf, 400) },
    (files, below, damaged) => fileset("x.vcf")({ vcf: files[damaged] }, below),
  ],
  scores: [
    {
      txt: "#genome_build=hg19\nchr_name\tchr_position\teffect_allele\teffect_weight\tis_dominant\n1\t5\tA\t0.5\tTrue\n2\t6\tC\t-1e-3\t\n",
    },
    ({ txt }) => readScoringFile(memorySource("x.txt", txt)),
  ],
}

it.each(Object.keys(PARSERS))(
  "%s survives damaged input",
  { timeout: 120_000 + 1000 * SECONDS },
  async (name) => {
    const [originals, parse] = PARSERS[name]
    const parts = Object.keys(originals)
    const uniform = uniformFrom(SEED)
    const below = (bound) => Math.floor(uniform() * bound)
    const end = Date.now() + 1000 * SECONDS
    let [cases, refused] = [0, 0]
    for (; cases < QUICK_CASES || Date.now() < end; cases++) {
      const files = Object.fromEntries(parts.map((part) => [part, Buffer.from(originals[part])]))
      const damaged = parts[below(2) && below(parts.length)]
      for (let hits = 1 + below(3); hits > 0; hits--) files[damaged] = damage(files[damaged], below)
      const started = Date.now()
      await parse(files, below, damaged).catch((cause) => {
        if (!(cause instanceof InputError))
          throw new Error(`Case ${cases} crashed: ${files[damaged].toString("base64")}`, { cause })
        refused++
      })
      if (
        SECONDS &&
        (Date.now() - started > MOST_MILLISECONDS || process.resourceUsage().maxRSS > MOST_KILOBYTES)
      )
        throw new Error(`Case ${cases} took too much time or memory.`)
    }
    if (refused === 0 || refused === cases) throw new Error("The damage never, or always, led to a refusal.")
    if (SECONDS)
      console.log(`${name}: ${cases} cases, ${refused} refused, ${process.resourceUsage().maxRSS} kB at most`)
  },
)
