// The carriers study at any size, with the paper's 21 columns, two genes and five protocols.
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { inRepository } from "./harness.js"

const SENSITIVITY = { sscp: 0.63, csge: 0.6, sequencing: 0.92, aso: 0.7, founder: 0.9 }
const BATCH = 10_000

/**
 * Writes `flexible.yaml` and its cohort into `folder`. Each subject copies a random one of the example, with
 * the odds of each score shaken, and gets a fresh status and fresh results.
 */
export const enlargeCarriers = (subjects, folder) => {
  const [header, ...examples] = readFileSync(inRepository("examples/carriers/cohort.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","))
  const at = (name) => header.indexOf(name)
  const subject = (id) => {
    const row = examples[Math.floor(Math.random() * examples.length)].with(at("id"), `S${id}`)
    for (let m = at("mendel"); m <= at("regression_b"); m++) {
      const raised = row[m] * (0.8 + 0.45 * Math.random())
      row[m] = (raised / (raised + 1 - row[m])).toFixed(6)
    }
    const gene = Math.random() < 0.05 + 0.75 * row[at("mendel")] && (Math.random() < 0.7 ? "gene1" : "gene2")
    for (const tested of ["gene1", "gene2"]) {
      const protocol = row[at(`${tested}_assay`)]
      if (protocol) row[at(`${tested}_result`)] = +(gene === tested && Math.random() < SENSITIVITY[protocol])
    }
    return `${row}\n`
  }
  mkdirSync(folder, { recursive: true })
  copyFileSync(inRepository("examples/carriers/flexible.yaml"), join(folder, "flexible.yaml"))
  writeFileSync(join(folder, "cohort.csv"), `${header}\n`)
  for (let first = 0; first < subjects; first += BATCH) {
    const rows = Array.from({ length: Math.min(BATCH, subjects - first) }, (_, j) => subject(first + j))
    appendFileSync(join(folder, "cohort.csv"), rows.join(""))
  }
}
