import { builtIn } from "@cupel/engine"
import { stream } from "@cupel/numerics"
import { expect, test } from "vitest"
import { scratch } from "../../../apps/cli/test/cupel.ts"
import { checkPlugin } from "../src/index.ts"

const { write } = scratch()
const rng = stream("genotypes")
const samples = Array.from({ length: 400 }, (_, j) => `S${j}`)
const variants = Array.from({ length: 30 }, (_, v) => v + 1)
const lines = (rows) => rows.map((row) => `${row.join("\t")}\n`).join("")
const genotypes = write(
  "made.vcf",
  lines([
    ["##fileformat=VCFv4.2"],
    ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT", ...samples],
    ...variants.map((v) => [
      1,
      v,
      `rs${v}`,
      "A",
      "G",
      ".",
      ".",
      ".",
      "GT",
      ...samples.map(() => `${rng.integer(2)}/${rng.integer(2)}`),
    ]),
  ]),
)
const file = write(
  "weights.txt",
  lines([
    ["rsID", "chr_name", "chr_position", "effect_allele", "other_allele", "effect_weight"],
    ...variants.map((v) => [`rs${v}`, 1, v, "G", "A", rng.normal() / 5]),
  ]),
)

const atThreshold = { options: { threshold: 0.2 } }

test("the built-ins conform", async () => {
  const verdicts = await checkPlugin(builtIn, {
    scoreModels: {
      column: { options: { column: "x" } },
      logistic: { options: { intercept: -1, coefficients: { x: 2, y: -1 } } },
      manb: { options: { genotypes } },
      pgs: { options: { genotypes, file } },
    },
    assays: {
      independent: [
        {},
        {
          tests: ["a", "b"].map((name) => ({
            result: name,
            detects: name,
            sensitivity: { beta: [8, 3] },
            specificity: 0.98,
          })),
        },
      ],
      varying: { options: { sensitivity: ["size"], specificity: ["size"] }, columns: { size: [1, 2, 4] } },
    },
    combiners: { linear: [{}, { options: { select: false } }] },
    measures: Object.fromEntries(
      ["net_benefit", "sensitivity", "specificity", "ppv", "npv"].map((name) => [name, atThreshold]),
    ),
  })
  expect(verdicts).toContainEqual({ extension: 'combiner "flexible"', claim: "recovers known parameters" })
})
