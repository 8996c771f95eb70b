import { memorySource } from "@cupel/tables"
import { expect, it } from "vitest"
import { readScoringFile } from "../src/index.ts"

const read = (...lines) =>
  readScoringFile(memorySource("s.txt", `${lines.join("\n").replaceAll("|", "\t")}\n`))

it("turns additive, dominant and recessive weights into one for each dosage, and counts what it skips", async () => {
  const { build, variants, weights, skipped } = await read(
    "#genome_build=hg19",
    "rsID|chr_name|chr_position|effect_allele|other_allele|effect_weight|is_dominant|is_recessive|is_haplotype",
    "rs1|1|10|A|G|0.5|False|False|",
    "|1.0|20|C||2|True|False|",
    "rs3|X|30|T|G|-1|False|True|",
    "|6|40|e4||1|||True",
    "rs5|1||A|G|1|||",
  )
  expect(build).toBe("GRCh37")
  expect(variants[1]).toEqual({ chromosome: "1", id: ".", position: 20, allele: "C", other: "." })
  expect([...weights]).toEqual([0, 0.5, 1, 0, 2, 2, 0, 0, -1])
  expect(skipped).toEqual([
    { reason: "is_haplotype", rows: 1 },
    { reason: "no position", rows: 1 },
  ])
})

it("takes harmonised positions with their build, and never mixes in the author's", async () => {
  const { build, variants, weights } = await read(
    "#genome_build=GRCh37\n#HmPOS_build=GRCh38",
    "chr_name|chr_position|effect_allele|dosage_0_weight|dosage_1_weight|dosage_2_weight|hm_chr|hm_pos|hm_inferOtherAllele",
    "1|10|A|1|2|4|1|11|G",
    "1|20|A|1|2|5|1|21|C/G",
    "1|30|A|1|2|6|||",
  )
  expect([build, ...variants.map(({ position, other }) => position + other)]).toEqual([
    "GRCh38",
    "11G",
    "21.",
  ])
  expect([...weights]).toEqual([1, 2, 4, 1, 2, 5])
})

it.each([
  [
    'row 3, column "effect_weight"',
    ["#x=1", "chr_name|chr_position|effect_allele|effect_weight", "1|1|A|big"],
  ],
  ['column "effect_allele": There is no such column', ["chr_name|chr_position|a1|effect_weight", "1|1|A|1"]],
  ["1 with no position", ["rsID|effect_allele|effect_weight", "rs1|A|1"]],
])("refuses a scoring file: %s", (message, lines) => expect(read(...lines)).rejects.toThrow(message))
