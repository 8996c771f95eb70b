import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { unzipSync } from "fflate"
import { expect, test } from "vitest"
import { parse } from "yaml"
import { cupel, scratch } from "../../cli/test/cupel.ts"
import { downloaded, expectUsable, HOSTILE, press, useApp } from "./app.ts"

const { path, write } = scratch()
const { app, visit } = useApp()

const rows = Array.from({ length: 400 }, (_, i) => [
  `p${i}`,
  (i + 0.5) / 400,
  ((i * 7) % 400) / 400,
  +((i * 37) % 400 < 0.7 * i),
])
const csv = (body) => [`id,${HOSTILE},__proto__,result`, ...body].join("\n")
const choose = (page, label, name, text) =>
  page
    .getByLabel(label, { exact: true })
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) })

const stateRates = async (page) => {
  await page.getByLabel("Sensitivity: number correct").fill("27")
  await page.getByLabel("Sensitivity: number tried").fill("45")
  await page.getByLabel("Specificity: what is known").selectOption("An exact value")
  await page.getByLabel("Specificity: percentage").fill("100")
}

test("the example runs by keyboard, can be explored, and gives the command line's numbers", async () => {
  const page = await visit()
  await expectUsable(page)
  await page.getByRole("button", { name: "Open the example" }).press("Enter")
  await page.getByRole("heading", { name: "Describe the study" }).waitFor()
  await expectUsable(page)
  await page.getByRole("button", { name: "Evaluate", exact: true }).press("Enter")
  expect(await page.locator(".answer").textContent()).toMatch(/^family_model .* picked test_trained/)
  expect(await page.locator(":focus").textContent()).toContain("Three risk scores")
  await expectUsable(page)

  const ranking = page.locator("[data-table=ranking] tbody")
  expect(await ranking.textContent()).toContain("3,000")
  await page.getByRole("combobox", { name: "Subjects" }).selectOption("clinic=referral")
  await expect.poll(() => ranking.textContent()).not.toContain("3,000")
  await page.getByLabel("Treat at a risk of").press("ArrowRight")
  await page.getByText("a risk of 11% or more").waitFor()

  await page.getByLabel("Suppose sensitivity[result] is").press("End")
  await page.getByText("The best score would be test_trained").waitFor()
  await expect
    .poll(() => page.locator("[data-chart=swept-ranking] .chart").textContent())
    .toMatch(/^test_trained/)

  const study = write("study.yaml", await downloaded(page, "Study file"))
  write("cohort.csv", await downloaded(page, "Table"))
  const results = unzipSync(await downloaded(page, "All results"))
  expect(cupel("evaluate", study, "--out", path("out")).status).toBe(0)
  expect(cupel("plan", path("out"), "--budget", "200", "--out", path("out", "plan.csv")).status).toBe(0)
  results["plan.csv"] = await downloaded(page, "Verification plan")
  for (const name of ["plan.csv", "metrics.csv", "parameters.csv", "subjects.csv"])
    expect(Buffer.from(results[name]).equals(readFileSync(path("out", name))), name).toBe(true)
})

test("a problem appears beside its cause, nothing entered is lost, and names stay text", async () => {
  const page = await visit()
  await choose(page, "Choose files", "mine.csv", csv(rows.with(2, ["p2", "oops", 0.5, 0])))
  await page.getByLabel(`Role of ${HOSTILE}`).selectOption("Risk score")
  await press(page, "Evaluate")
  const sensitivity = page.locator(".rate", { hasText: "Sensitivity" })
  expect(await sensitivity.getByRole("alert").textContent()).toContain("not filled in")
  await expectUsable(page)

  await stateRates(page)
  // The 2.5% and 97.5% points of Beta(27.5, 18.5), from R's qbeta.
  expect(await sensitivity.textContent()).toContain("45.4% to 73.3%")
  await press(page, "Evaluate")
  const beside = page.locator(".column", { hasText: HOSTILE }).getByRole("alert")
  expect(await beside.textContent()).toMatch(/row 4.*oops/)

  await choose(page, "Choose other files", "empty.csv", "")
  await page.getByRole("alert").filter({ hasText: "empty.csv" }).waitFor()
  await choose(page, "Choose other files", "mended.csv", csv(rows))
  await page.getByText("mended.csv").waitFor()
  expect(await page.getByLabel("Sensitivity: number tried").inputValue()).toBe("45")
  await press(page, "Evaluate")
  expect(await page.locator(".answer").textContent()).toContain(HOSTILE)
  expect(await page.locator("main img").count()).toBe(0)

  const plan = String(await downloaded(page, "Verification plan"))
  const filled = plan.replace(/^p(\d+),[^,]*,1,/gm, (line, i) => line + +((i * 37) % 400 < i))
  await press(page, "Edit the study")
  await choose(page, "Add a filled-in verification plan", "plan.csv", filled)
  await press(page, "Evaluate")
  expect(String(await downloaded(page, "Full report"))).toContain("inverse probability weighting")
})

test("exclusions, orders, combinations, subtypes and the assay model are edited in the form", async () => {
  const page = await visit()
  const files = ["paper.yaml", "cohort.csv"].map((name) =>
    fileURLToPath(new URL(`../../../examples/carriers/${name}`, import.meta.url)),
  )
  await page.getByLabel("Choose files", { exact: true }).setInputFiles(files)
  const pick = (label, value) => page.getByLabel(label, { exact: true }).selectOption(value)
  await pick("Exclusion 1, condition 1: column", "centre")
  await press(page, "Evaluate")
  expect(await page.locator("fieldset").getByRole("alert").textContent()).toContain("centre has no value")
  await pick("Exclusion 1, condition 1: is or is not", "is not")
  await pick("Exclusion 1, condition 1: values, item 1", "C01")
  await pick("Exclusion 1, condition 1: values, item 2", "C02")
  await pick("Exclusion 1, condition 2: column", "gene2_result")
  await pick("Exclusion 1, condition 2: values, item 1", "empty")
  await pick("gene1_result, order 1, item 2", "(Remove)")
  await pick("gene1_result, order 4, item 1", "sequencing")
  await pick("gene1_result, order 4, item 2", "aso")
  await pick("Combination 1, item 1", "breast")
  await pick("Combination 1, item 2", "ovarian")
  await pick("Columns that predict the subtype, item 2", "female")
  await pick("What single_gene predicts", "gene1")
  await page.getByLabel("How the tests err").selectOption("varying")
  await pick("Sensitivity varies with, item 1", "referred")
  await expectUsable(page)

  await press(page, "Evaluate")
  await page.locator("fieldset", { hasText: "rise in sensitivity" }).getByRole("alert").waitFor()
  for (const item of [2, 1]) await pick(`gene1_result, order 4, item ${item}`, "(Remove)")
  const study = parse(String(await downloaded(page, "Save the study file")))
  expect(study).toMatchObject({
    exclude: [
      {
        all: [
          { column: "centre", isNot: ["C01", "C02"] },
          { column: "gene2_result", is: [null] },
        ],
      },
    ],
    strata: ["high_risk", "ashkenazi", ["breast", "ovarian"]],
    subtypeCovariates: ["ashkenazi", "female"],
    assay: { name: "varying", sensitivity: ["referred"] },
  })
  expect(study.scores).toContainEqual({ column: "single_gene", predicts: "gene1" })
  expect(study.tests[0].order.map(String)).toEqual(["sscp,sequencing", "csge,founder", "aso,sequencing"])
})

test("a results column with its own words is explained in the form, and a rule sets subjects aside", async () => {
  const page = await visit()
  const words = rows.map((row, i) => [
    ...row.slice(0, 3),
    i % 10 === 0 ? "unsure" : ["clear", "seen"][row[3]],
  ])
  await choose(page, "Choose files", "words.csv", `a,b,c,d\n${csv(words)}`)
  await page.getByText("How to read the file").click()
  await page.getByLabel("Header row").fill("2")
  await press(page, "Read it again")
  await page.getByLabel("Role of result").selectOption("Test result")
  for (const [meaning, value] of [
    ["positive", "seen"],
    ["negative", "clear"],
    ["not tested", "unsure"],
  ])
    await page.getByLabel(`values that mean ${meaning}, item 1`).selectOption(value)
  await stateRates(page)
  await page.getByLabel("Exclusion 1, condition 1: column").selectOption("result")
  await page.getByLabel("Exclusion 1, condition 1: values, item 1").selectOption("unsure")
  await press(page, "Evaluate")
  await page.getByText("360 subjects (40 set aside)").waitFor()
})

test("a run can be cancelled, and another then finishes", async () => {
  const page = await visit()
  const study = (draws) =>
    `data: data/mine.csv\nscores: [__proto__]\ntests: [{result: result, sensitivity: 0.7, specificity: 1}]\nsampler: {draws: ${draws}}`
  await choose(page, "Choose files", "long.yaml", study(1_000_000))
  expect(await page.getByRole("alert").textContent()).toContain("mine.csv")
  await choose(page, "Choose files", "mine.csv", csv(rows))
  await press(page, "Evaluate")
  await page
    .getByRole("status")
    .filter({ hasText: /sampling/i })
    .waitFor()
  await press(page, "Cancel")
  await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0)
  await choose(page, "Choose other files", "short.yaml", study(500))
  await page.getByRole("button", { name: "Cancel" }).waitFor({ state: "hidden" })
  await press(page, "Evaluate")
  expect(await page.locator(".answer").textContent()).toContain("__proto__")
})

test("a dropped Excel workbook asks which sheet, then opens", async () => {
  const page = await visit()
  const bytes = [
    ...readFileSync(
      fileURLToPath(new URL("../../../packages/tables/test/fixtures/two-sheets.xlsx", import.meta.url)),
    ),
  ]
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([Uint8Array.from(content)], "book.xlsx"))
    return transfer
  }, bytes)
  await page.getByText("Drop a CSV or Excel file here").dispatchEvent("drop", { dataTransfer })
  expect(await page.getByRole("alert").textContent()).toContain('"Notes", "Cohort"')
  await page.getByLabel("Sheet of a workbook").fill("Cohort")
  await press(page, "Read it again")
  await page.getByText("book.xlsx · 3 rows").waitFor()
  expect(await page.locator(".column").count()).toBeGreaterThan(1)
})

test("the policy stops the page and its workers from connecting, even to the app's own server", async () => {
  const { url, browser } = app
  const page = await browser.newPage()
  await page.goto(url)
  await press(page, "Open the example")
  await page.getByRole("heading", { name: "Describe the study" }).waitFor()
  await expect.poll(() => page.workers().length).toBeGreaterThan(0)
  const attempt = (address) =>
    fetch(address).then(
      () => "sent",
      () => "refused",
    )
  for (const place of [page, ...page.workers()]) expect(await place.evaluate(attempt, url)).toBe("refused")
  await page.close()
})
