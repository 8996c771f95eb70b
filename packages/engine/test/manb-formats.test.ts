// The committed samples of MANB's stored formats open, and damaged copies of them are used or refused but never crash.
// A few hundred damaged copies are tried with the other tests. For a long run on one format:
//   CUPEL_FUZZ_SECONDS=600 CUPEL_FUZZ_SEED=2 pnpm exec vitest run packages/engine/test/manb-formats -t "damaged model"
import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { stream } from "@cupel/numerics"
import { InputError } from "@cupel/schema"
import { expect, it } from "vitest"
import { countManb, exportManb, mergeManb, predictManb } from "../src/index.ts"
import { genotypeFolder, runHere } from "./made-genotypes.ts"

const SECONDS = Number(process.env.CUPEL_FUZZ_SECONDS ?? 0)
const SEED = Number(process.env.CUPEL_FUZZ_SEED ?? 1)
const QUICK_CASES = 60
const MOST_MILLISECONDS = 20_000
const MOST_KILOBYTES = 1_000_000

const folder = genotypeFolder()
const sample = (name) => fileURLToPath(new URL(`./fixtures/manb-v1/${name}`, import.meta.url))
const data = { data: [sample("cohort.bed")], covar: sample("covariates.csv") }
// Nothing that is written is looked at, except the answer to a plan.
const out = "/dev/null"

const answerPlan = async (plan, round) => {
  await runHere(countManb({ ...data, plan, out: folder.path("answer") }))
  return runHere(
    mergeManb({ inputs: [folder.path("answer")], plan, ...(round === 2 ? { next: out } : { out }) }),
  )
}

const predictWith = async (model) => {
  const { columns } = await runHere(
    predictManb({ ...data, model, minOverlap: 0, explain: folder.path("why.csv") }),
  )
  expect(columns.every(([, risks]) => risks.every((risk) => risk >= 0 && risk <= 1))).toBe(true)
  return columns
}

const USES = {
  model: async (model) => {
    await predictWith(model)
    for (const format of ["pgs", "plink2"]) await runHere(exportManb({ model, out, format }))
  },
  counts: async (path, rng) => {
    const inputs = rng?.integer(2) ? [sample("other-site.counts"), path] : [path]
    await runHere(mergeManb({ inputs, classic: true, out }))
    await runHere(mergeManb({ inputs, next: out }))
  },
  "round2.plan": (plan) => answerPlan(plan, 2),
  "round3.plan": (plan) => answerPlan(plan, 3),
  "round2.reply": (path) => runHere(mergeManb({ inputs: [path], plan: sample("round2.plan"), next: out })),
  "round3.reply": (path) => runHere(mergeManb({ inputs: [path], plan: sample("round3.plan"), out })),
  scores: (path) => runHere(mergeManb({ inputs: [path], out })),
}
const NAMES = Object.keys(USES)

it("predicts from the sample model what the release that wrote it did", async () => {
  const [, [, risks]] = await predictWith(sample("model"))
  const rows = readFileSync(sample("risks.csv"), "utf8").trim().split("\n").slice(1)
  for (const [j, row] of rows.entries()) expect(risks[j]).toBeCloseTo(Number(row.split(",")[2]), 12)
})

it.each(NAMES)("opens the sample %s, and refuses it when newer or cut short", async (name) => {
  await USES[name](sample(name))
  const bytes = readFileSync(sample(name))
  const newer = Buffer.from(bytes.toString("latin1").replace('"version":1', '"version":2'), "latin1")
  await expect(USES[name](folder.write("newer", newer))).rejects.toThrow(
    /version 2 of the cupel-manb-\w+ format.*Update cupel/,
  )
  await expect(USES[name](folder.write("short", bytes.subarray(0, -9)))).rejects.toThrow(/cut short/)
})

const TYPES = { u8: Uint8Array, i32: Int32Array, u32: Uint32Array, f32: Float32Array, f64: Float64Array }
const NUMBERS = [
  0,
  1,
  2,
  3,
  -1,
  10,
  32,
  0.5,
  5000,
  2 ** 31 - 1,
  2 ** 32 - 1,
  1e11,
  -1e11,
  1e308,
  5e-324,
  Number.NaN,
  Infinity,
]
const VALUES = [
  ...NUMBERS,
  "",
  "NA",
  "__proto__",
  "case",
  "genotype",
  "ordered",
  "category",
  "f64",
  "u8",
  true,
  null,
  [],
  {},
]

const padded = (bytes) => Buffer.concat([bytes], 8 * Math.ceil(bytes.length / 8))

/** A file's header and arrays, read by the format's description. */
const takeApart = (bytes) => {
  const header = JSON.parse(bytes.subarray(0, bytes.indexOf(10)))
  let offset = padded(bytes.subarray(0, bytes.indexOf(10) + 1)).length
  const arrays = header.arrays.map(([, type, length]) => {
    const own = new TYPES[type](Uint8Array.from(bytes.subarray(offset)).buffer, 0, length).slice()
    offset += 8 * Math.ceil(own.byteLength / 8)
    return own
  })
  return { header, arrays }
}

const damageJson = (parent, rng) => {
  const keys = Object.keys(parent)
  const key = keys[rng.integer(keys.length)]
  const child = parent[key]
  if (child && typeof child === "object" && Object.keys(child).length > 0 && rng.integer(6))
    return damageJson(child, rng)
  if (Array.isArray(parent) && rng.integer(2))
    parent.splice(key, 1, ...(rng.integer(2) ? [child, child] : []))
  else
    parent[key] =
      typeof child === "number" && rng.integer(2)
        ? child + rng.integer(3) - 1
        : structuredClone(VALUES[rng.integer(VALUES.length)])
}

/** The digest is made good again, or nearly every case would stop at it. */
const damage = (original, rng) => {
  const { header, arrays } = takeApart(original)
  const listed = [...header.arrays]
  for (let hits = 1 + rng.integer(3); hits > 0; hits--) {
    const i = rng.integer(arrays.length)
    const from = rng.integer(arrays[i].length)
    const kind = rng.integer(8)
    if (kind < 3) damageJson(header, rng)
    else if (kind < 7)
      arrays[i].fill(NUMBERS[rng.integer(NUMBERS.length)], from, from + (kind < 6 ? 1 : rng.integer(200)))
    else {
      arrays[i] = arrays[i].slice(0, from)
      listed[i][2] = from
    }
  }
  const body = Buffer.concat(
    [Buffer.from(`${JSON.stringify(header)}\n`), ...arrays.map(({ buffer }) => Buffer.from(buffer))].map(
      padded,
    ),
  )
  if (rng.integer(8) === 0) body[rng.integer(body.length)] ^= 1 << rng.integer(8)
  return Buffer.concat([body, createHash("sha256").update(body).digest()])
}

it.each(NAMES)("survives a damaged %s", { timeout: 120_000 + 1000 * SECONDS }, async (name) => {
  const original = readFileSync(sample(name))
  const end = Date.now() + 1000 * SECONDS
  let [cases, refused] = [0, 0]
  for (; cases < QUICK_CASES || Date.now() < end; cases++) {
    const rng = stream(SEED, name, cases)
    const started = Date.now()
    await USES[name](folder.write("damaged", damage(original, rng)), rng).catch((cause) => {
      if (!(cause instanceof InputError)) throw new Error(`Case ${cases} crashed.`, { cause })
      refused++
    })
    if (
      SECONDS &&
      (Date.now() - started > MOST_MILLISECONDS || process.resourceUsage().maxRSS > MOST_KILOBYTES)
    )
      throw new Error(`Case ${cases} took too much time or memory.`)
  }
  expect(refused).toBeGreaterThan(0)
  expect(refused).toBeLessThan(cases)
  if (SECONDS)
    console.log(`${name}: ${cases} cases, ${refused} refused, ${process.resourceUsage().maxRSS} kB at most`)
})
