// The web app beside the command line, on the paper-sized study and on a cross-validation of MANB.
// The browser's time runs from choosing the files in a fresh page until the answer is drawn. Its longest pause
// is the longest that the page could not respond. Needs chromium on the path.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { startApp } from "../apps/web/e2e/app.js"
import { madeFileset } from "../apps/web/e2e/fileset.js"
import { cupel, inRepository, median, scratch, table } from "./harness.js"

const RUNS = 3

const study = ["paper.yaml", "cohort.csv"].map((name) => inRepository(`examples/carriers/${name}`))
const fileset = Object.entries(madeFileset(1411, 312_318)).map(([name, bytes]) => {
  writeFileSync(join(scratch, name), bytes)
  return join(scratch, name)
})

const jobs = [
  {
    name: "evaluate, 3,342 subjects",
    tab: "Evaluate scores",
    start: "Evaluate",
    command: ["evaluate"],
    files: study,
  },
  {
    name: "manb cv, 1,411 × 312,318",
    tab: "Predict from genotypes",
    start: "Cross-validate",
    command: ["manb", "cv"],
    files: fileset,
  },
]

const { url, browser, stop } = await startApp()

const inBrowser = async ({ tab, start, files }) => {
  const page = await browser.newPage()
  page.setDefaultTimeout(300_000)
  await page.goto(url)
  await page.click(`button:text-is("${tab}")`)
  await page.evaluate(() => {
    window.pauses = [0]
    new PerformanceObserver((list) =>
      window.pauses.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" })
  })
  const began = performance.now()
  await page.setInputFiles("input[type=file]:visible", files)
  await page.click(`button:text-is("${start}")`)
  await page.waitForSelector(".answer")
  const seconds = (performance.now() - began) / 1000
  await page.waitForTimeout(1000)
  const pause = Math.max(...(await page.evaluate(() => window.pauses)))
  await page.close()
  return { seconds, pause }
}

try {
  const row = table(
    "Job",
    "Command line (s)",
    `Chromium ${browser.version()} (s)`,
    "Ratio",
    "Longest pause (ms)",
  )
  for (const [i, job] of jobs.entries()) {
    const runs = []
    while (runs.length < RUNS) {
      const { seconds } = await cupel(...job.command, job.files[0], "--out", join(scratch, `out-${i}`))
      runs.push({ native: seconds, ...(await inBrowser(job)) })
    }
    const [native, web, pause] = ["native", "seconds", "pause"].map((key) =>
      median(runs.map((run) => run[key])),
    )
    row(job.name, native.toFixed(2), web.toFixed(2), (web / native).toFixed(2), pause)
  }
} finally {
  await stop()
}
