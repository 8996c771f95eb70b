// Writes a simulated cohort to the current folder: PLINK filesets `cohort`, its two sites `north` and `south`,
// and `new`, with `clinic.csv`. Variants come in linked runs of five, and age and six variants move the risk.
import { writeFileSync } from "node:fs"

const [PEOPLE, VARIANTS] = [3200, 6000]
const EFFECTS = new Map([
  [402, 0.9],
  [1511, -0.7],
  [2718, 0.6],
  [3300, 0.6],
  [4669, -0.5],
  [5772, 0.5],
])

let state = 1
const uniform = () => {
  state = (state * 48271) % 2147483647
  return state / 2147483647
}

const ages = Array.from({ length: PEOPLE }, () => 40 + Math.floor(35 * uniform()))
const logOdds = ages.map((age) => 0.04 * (age - 57) - 0.5)
const calls = []
for (let i = 0, frequency; i < VARIANTS; i++) {
  if (i % 5 === 0) frequency = 0.15 + 0.35 * uniform()
  const fresh = () => (uniform() < frequency) + (uniform() < frequency)
  calls.push(Uint8Array.from(ages, (_, j) => (i % 5 > 0 && uniform() < 0.9 ? calls[i - 1][j] : fresh())))
  for (let j = 0; EFFECTS.has(i) && j < PEOPLE; j++)
    logOdds[j] += EFFECTS.get(i) * (calls[i][j] - 2 * frequency)
}
const affected = logOdds.map((x) => uniform() < 1 / (1 + Math.exp(-x)))

const writeRows = (name, rows, separator) =>
  writeFileSync(name, rows.map((row) => `${row.join(separator)}\n`).join(""))

const writeFileset = (name, from, to) => {
  const stride = Math.ceil((to - from) / 4)
  const bed = new Uint8Array(3 + stride * VARIANTS)
  bed.set([0x6c, 0x1b, 1])
  for (const [i, row] of calls.entries())
    for (let j = 0; j < to - from; j++)
      bed[3 + i * stride + (j >> 2)] |= [3, 2, 0][row[from + j]] << (2 * (j & 3))
  writeFileSync(`${name}.bed`, bed)
  writeRows(
    `${name}.bim`,
    calls.map((_, i) => [1 + Math.floor(i / 1000), `snp${i}`, 0, 5000 * (1 + (i % 1000)), "A", "G"]),
    "\t",
  )
  writeRows(
    `${name}.fam`,
    affected.slice(from, to).map((ill, j) => [0, `p${from + j}`, 0, 0, 0, ill ? 2 : 1]),
    " ",
  )
}

writeFileset("cohort", 0, 3000)
writeFileset("north", 0, 1200)
writeFileset("south", 1200, 3000)
writeFileset("new", 3000, PEOPLE)
// The clinic's test finds 90% of cases, and wrongly flags 2% of the others.
const rows = ages.map((age, j) => [`p${j}`, age, +(uniform() < (affected[j] ? 0.9 : 0.02))])
writeRows("clinic.csv", [["id", "age", "test"], ...rows], ",")
