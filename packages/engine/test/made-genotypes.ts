// A small simulated cohort with linked variants, and the files that hold it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expit, stream } from "@cupel/numerics"
import { afterAll } from "vitest"
import { run } from "../src/node/index.ts"

export const runHere = (useCase) => run(useCase, { threads: 1 })

const PAIRS = ["AG", "CT", "GT", "AC", "AT", "GA", "TC", "CG"]

/** Variants come in runs of four near-copies. Those numbered 1, 13 and 26 raise the risk. */
export const madeCohort = (samples, size, seed = 1) => {
  const rng = stream(seed, "made cohort")
  const variants = []
  for (let i = 0; i < size; i++) {
    const frequency = 0.2 + 0.4 * rng.uniform()
    const draw = () => (rng.uniform() < frequency) + (rng.uniform() < frequency)
    const copies = Array.from({ length: samples }, (_, j) =>
      i % 4 && rng.uniform() < 0.9 ? variants[i - 1].copies[j] : draw(),
    )
    const [allele, other] = PAIRS[i % PAIRS.length]
    variants.push({
      chromosome: i < size / 2 ? "1" : "2",
      id: `v${i}`,
      position: 1000 * (i + 1),
      allele,
      other,
      copies,
    })
  }
  const risks = Array.from({ length: samples }, (_, j) =>
    expit([1, 13, 26].reduce((total, i) => total + variants[i].copies[j], -2.6)),
  )
  for (const variant of variants)
    variant.copies = variant.copies.map((copies) => (rng.uniform() < 0.02 ? -1 : copies))
  const ids = risks.map((_, j) => String(j).padStart(4, "0"))
  return { ids, variants, risks, phenotypes: risks.map((risk) => (rng.uniform() < risk ? 2 : 1)) }
}

export const someSamples = (cohort, keep) => {
  const kept = (values) => values.filter((_, j) => keep(j))
  const variants = cohort.variants.map((variant) => ({ ...variant, copies: kept(variant.copies) }))
  return { ids: kept(cohort.ids), risks: kept(cohort.risks), phenotypes: kept(cohort.phenotypes), variants }
}

export const withVariants = (cohort, change) => ({
  ...cohort,
  variants: cohort.variants.flatMap((variant, i) => change(variant, i) ?? []),
})

export const swapped = (variant) => ({
  ...variant,
  allele: variant.other,
  other: variant.allele,
  copies: variant.copies.map((copies) => (copies < 0 ? -1 : 2 - copies)),
})

const lines = (rows, separator) => `${rows.map((row) => row.join(separator)).join("\n")}\n`

/** A folder that is removed after the test file. */
export const genotypeFolder = () => {
  const folder = mkdtempSync(join(tmpdir(), "cupel-"))
  afterAll(() => rmSync(folder, { recursive: true, force: true }))
  const path = (name) => join(folder, name)
  const write = (name, content) => {
    writeFileSync(path(name), content)
    return path(name)
  }
  const bed = (name, { ids, variants, phenotypes, families }) => {
    const stride = Math.ceil(ids.length / 4)
    const bytes = Buffer.alloc(3 + stride * variants.length)
    bytes.write("6c1b01", "hex")
    for (const [i, { copies }] of variants.entries())
      for (const [j, count] of copies.entries())
        bytes[3 + i * stride + (j >> 2)] |= [1, 3, 2, 0][count + 1] << (2 * (j & 3))
    write(
      `${name}.bim`,
      lines(
        variants.map((v) => [v.chromosome, v.id, 0, v.position, v.allele, v.other]),
        "\t",
      ),
    )
    write(
      `${name}.fam`,
      lines(
        ids.map((id, j) => [families?.[j] ?? 0, id, 0, 0, 0, phenotypes[j]]),
        " ",
      ),
    )
    return write(`${name}.bed`, bytes)
  }
  const vcf = (name, { ids, variants }) => {
    const header = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT", ...ids]
    const calls = (v) => v.calls ?? v.copies.map((copies) => ["./.", "0/0", "0/1", "1/1"][copies + 1])
    const rows = variants.map((v) => [
      v.chromosome,
      v.position,
      v.id,
      v.other,
      v.allele,
      ".",
      ".",
      ".",
      "GT",
      ...calls(v),
    ])
    return write(`${name}.vcf`, `##fileformat=VCFv4.3\n${lines([header, ...rows], "\t")}`)
  }
  const csv = (name, rows) => write(name, lines(rows, ","))
  const rowsOf = (name) =>
    readFileSync(path(name), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(","))
  return { path, write, bed, vcf, csv, rowsOf, bytes: (name) => readFileSync(path(name)) }
}
