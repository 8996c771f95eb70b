import { readFileSync } from "node:fs"
import { unzipSync } from "fflate"
import { expect, test } from "vitest"
import { cupel, scratch } from "../../cli/test/cupel.ts"
import { downloaded, expectUsable, press, useApp } from "./app.ts"
import { madeFileset } from "./fileset.js"

const { path, write } = scratch()
const { visit } = useApp()

test("a PLINK fileset is cross-validated as on the command line, and its model predicts there", async () => {
  const [bed, bim, fam] = Object.entries(madeFileset(400, 2000)).map(([name, bytes]) => write(name, bytes))
  const page = await visit()
  await press(page, "Predict from genotypes")
  await page.getByLabel("Choose genotype files").setInputFiles([bed, bim])
  await page.getByLabel("Folds").fill("1")
  await press(page, "Cross-validate")
  expect(await page.getByLabel("Folds").getAttribute("aria-invalid")).toBe("true")
  await page.getByLabel("Folds").fill("4")
  await press(page, "Cross-validate")
  expect(await page.getByRole("alert").textContent()).toContain("made.fam")
  await expectUsable(page)

  await page.getByLabel("Choose genotype files").setInputFiles(fam)
  await press(page, "Cross-validate")
  expect(await page.locator(".answer").textContent()).toContain("MANB has an AUC of")
  const strongest = await page.locator("[data-table=strongest-features] tbody th").allTextContents()
  expect(strongest.slice(0, 3).sort()).toEqual(["rs0", "rs1", "rs2"])
  await expectUsable(page)

  const results = unzipSync(await downloaded(page, "All results"))
  expect(cupel("manb", "cv", bed, "--folds", "4", "--out", path("cv")).status).toBe(0)
  expect(Buffer.from(results["predictions.csv"]).equals(readFileSync(path("cv", "predictions.csv")))).toBe(
    true,
  )
  expect(String(Buffer.from(results["report.html"]))).toContain("cupel manb cv made.bed --folds 4 --seed 1")
  const model = write("model.manb", await downloaded(page, "Model"))
  expect(cupel("manb", "predict", model, bed, "--out", path("risks.csv")).status).toBe(0)
})
