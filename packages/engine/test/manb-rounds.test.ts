import { describe, expect, it } from "vitest"
import { countManb, mergeManb, predictManb, trainManb } from "../src/index.ts"
import { genotypeFolder, madeCohort, runHere, someSamples, swapped, withVariants } from "./made-genotypes.ts"

const folder = genotypeFolder()
const { path } = folder
const cohort = madeCohort(500, 40)
const bed = folder.bed("all", cohort)

const count = async (name, data, options = {}) => {
  await runHere(countManb({ data: [data], out: path(name), ...options }))
  return path(name)
}
const merge = (inputs, options = { classic: true, out: path("merged") }) =>
  runHere(mergeManb({ inputs, ...options }))
const shards = (of, options = {}) =>
  Promise.all(
    Array.from({ length: of }, (_, i) =>
      count(`shard${i}of${of}`, bed, { ...options, shard: { index: i + 1, of } }),
    ),
  )
const trained = async (options = {}) =>
  Buffer.from((await runHere(trainManb({ data: [bed], ...options }))).bytes)

/** The second and third rounds. Each site is `[data, options]`. */
const laterRounds = async (counts, sites) => {
  const answers = (plan) =>
    Promise.all(sites.map(([data, options], s) => count(`answer${s}`, data, { ...options, plan })))
  await merge(counts, { next: path("plan2") })
  await merge(await answers(path("plan2")), { plan: path("plan2"), next: path("plan3") })
  await merge(await answers(path("plan3")), { plan: path("plan3"), out: path("merged") })
  return folder.bytes("merged")
}

describe("shards", () => {
  it("give the single run's models, byte for byte and in any order", async () => {
    const covar = folder.csv("covar.csv", [
      ["id", "group"],
      ...cohort.ids.map((id, j) => [id, "abc"[(j % 2) + (j % 5 ? 0 : cohort.phenotypes[j] - 1)]]),
    ])
    const counts = (await shards(3, { covar })).reverse()
    await merge(counts)
    expect(folder.bytes("merged")).toEqual(await trained({ covar, classic: true }))
    expect(await laterRounds(counts, [[bed, { covar }]])).toEqual(await trained({ covar }))
  })

  it("are refused when missing, repeated or mismatched", async () => {
    const [a, b, c] = await shards(3)
    await expect(merge([a, c])).rejects.toThrow(/missing: 2\./)
    await expect(merge([a, b, c, b])).rejects.toThrow(/repeats/)
    await expect(merge([a, b, (await shards(2))[1]])).rejects.toThrow(/is shard 2\/2/)
    const other = folder.bed("other", { ...cohort, phenotypes: cohort.phenotypes.toReversed() })
    await expect(merge([a, b, await count("stray", other, { shard: { index: 3, of: 3 } })])).rejects.toThrow(
      /outcomes or folds/,
    )
    const chromosome = folder.bed(
      "chr2",
      withVariants(cohort, (v) => (v.chromosome === "2" ? v : undefined)),
    )
    await expect(merge([a, b, c, await count("again", chromosome)])).rejects.toThrow(
      /"v20" is counted more than once/,
    )
    await expect(merge([a, b, c], { out: path("merged") })).rejects.toThrow(
      /Counts alone give only the classic model/,
    )
  })

  it("give the single run's predictions, and are checked alike", async () => {
    const predict = async (name, options = {}) => {
      await runHere(predictManb({ model: path("model"), data: [bed], out: path(name), ...options }))
      return path(name)
    }
    await trained({ classic: true, out: path("model") })
    const [a, b] = [
      await predict("a", { shard: { index: 1, of: 2 } }),
      await predict("b", { shard: { index: 2, of: 2 } }),
    ]
    await merge([b, a], { out: path("merged.csv") })
    await predict("whole.csv")
    expect(folder.bytes("merged.csv")).toEqual(folder.bytes("whole.csv"))
    await expect(merge([a], { out: path("merged.csv") })).rejects.toThrow(/missing: 2/)
    await predict("b", { shard: { index: 2, of: 2 }, prevalence: 0.1 })
    await expect(merge([a, b], { out: path("merged.csv") })).rejects.toThrow(/other inputs/)
  })
})

describe("sites", () => {
  const north = folder.bed(
    "north",
    someSamples(cohort, (j) => j < 180),
  )
  const southern = withVariants(
    someSamples(cohort, (j) => j >= 180),
    (v, i) => (i % 2 ? swapped(v) : v),
  )
  const south = folder.bed("south", { ...southern, variants: southern.variants.toReversed() })
  const counts = async () => [await count("north.counts", north), await count("south.counts", south)]

  it("give the pooled models, though one lists its variants and alleles in another order", async () => {
    await merge(await counts())
    expect(folder.bytes("merged")).toEqual(await trained({ classic: true }))
    expect(await laterRounds(await counts(), [[north], [south]])).toEqual(await trained())
    expect(folder.bytes("answer0").toString("latin1")).not.toContain("0007")
  })

  it("give the pooled model when only the pool is large enough to hold out one fold", async () => {
    const large = madeCohort(12_000, 28)
    const halves = [0, 1].map((half) =>
      folder.bed(
        `half${half}`,
        someSamples(large, (j) => j % 2 === half),
      ),
    )
    const merged = await laterRounds(
      [await count("h0", halves[0]), await count("h1", halves[1])],
      halves.map((data) => [data]),
    )
    expect(merged).toEqual(await trained({ data: [folder.bed("large", large)] }))
  })

  it("add up tables whose levels and classes differ", async () => {
    const rows = cohort.ids.map((id, j) => [
      id,
      j < 250 ? "ab"[j % 2] : "bc"[j % 2],
      j < 250 ? "xy"[(j % 3) % 2] : "xyz"[j % 5 ? j % 3 : 0],
    ])
    const table = (name, own) => folder.csv(name, [["id", "colour", "kind"], ...own])
    const options = { target: "kind", classic: true }
    await merge([
      await count("t0", table("t0.csv", rows.slice(0, 250)), options),
      await count("t1", table("t1.csv", rows.slice(250)), options),
    ])
    expect(folder.bytes("merged")).toEqual(await trained({ ...options, data: [table("both.csv", rows)] }))
  })

  it("are refused when they code the outcome differently", async () => {
    const words = southern.ids.map((id, j) => [id, southern.phenotypes[j] === 2 ? "yes" : "no"])
    const pheno = folder.csv("words.csv", [["id", "status"], ...words])
    await expect(merge([(await counts())[0], await count("words", south, { pheno })])).rejects.toThrow(
      /name their classes differently/,
    )
  })

  it("must all answer, with the data that they counted", async () => {
    const [plan, next] = [path("plan2"), path("plan3")]
    await merge(await counts(), { next: plan })
    const first = await count("first", north, { plan })
    await expect(merge([first], { plan, next })).rejects.toThrow(/1 of its 2 sites are missing/)
    await expect(merge([first, first], { plan, next })).rejects.toThrow(/repeats/)
    const partial = folder.bed(
      "partial",
      withVariants(southern, (v) => (v.chromosome === "1" ? v : undefined)),
    )
    await expect(merge([first, await count("second", partial, { plan })], { plan, next })).rejects.toThrow(
      /do not fit the first round's counts/,
    )
    await expect(count("third", bed, { plan })).rejects.toThrow(/not made from these subjects/)
  })
})
