// Simulated traits for PLINK 1 filesets, and how well probabilities predict them.
import { closeSync, openSync, readFileSync, readSync } from "node:fs"

export const rowsOf = (path, separator = /\s+/) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(separator))

const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random())

const standardised = (values) => {
  const mean = values.reduce((a, b) => a + b) / values.length
  const sd = Math.sqrt(values.reduce((total, x) => total + (x - mean) * (x - mean), 0) / values.length)
  return values.map((x) => (sd > 0 ? (x - mean) / sd : 0))
}

/** Each sample's true risk, when `causal` random variants move the log odds with standard deviation `spread`. */
export const plantRisks = (prefix, { causal, spread, intercept = 0 }) => {
  const [samples, variants] = ["fam", "bim"].map((ending) => rowsOf(`${prefix}.${ending}`).length)
  const row = new Uint8Array(Math.ceil(samples / 4))
  const bed = openSync(`${prefix}.bed`)
  const liability = new Float64Array(samples)
  const copies = [2, 1, 1, 0]
  for (let i = 0; i < causal; i++) {
    readSync(bed, row, 0, row.length, 3 + row.length * Math.floor(Math.random() * variants))
    const dosages = standardised(liability.map((_, j) => copies[(row[j >> 2] >> (2 * (j & 3))) & 3]))
    const effect = normal()
    for (let j = 0; j < samples; j++) liability[j] += effect * dosages[j]
  }
  closeSync(bed)
  return Array.from(standardised(liability), (x) => 1 / (1 + Math.exp(-intercept - spread * x)))
}

/** The log loss to be expected on fresh outcomes of these subjects. */
export const expectedLogLoss = (risks, predicted, subjects = [...risks.keys()]) =>
  subjects.reduce((total, j) => {
    const p = Math.min(1 - 1e-12, Math.max(1e-12, predicted(j)))
    return total - risks[j] * Math.log(p) - (1 - risks[j]) * Math.log(1 - p)
  }, 0) / subjects.length

/** The last column of a file of predictions. */
export const readRisks = (path) =>
  rowsOf(path, ",")
    .slice(1)
    .map((row) => Number(row.at(-1)))
