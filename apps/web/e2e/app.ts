import { readFileSync } from "node:fs"
import axeCore from "axe-core"
import { beforeAll, expect, onTestFinished } from "vitest"
import { startApp } from "./app.js"

export const HOSTILE = "<img src=x onerror=alert(1)>"

/**
 * Starts the app for a test file. `visit` opens a page whose test fails on any console error, dialog or
 * request to somewhere else.
 */
export const useApp = () => {
  const app = {}
  // In a hook, since a file whose tests are all filtered out runs none, and would leave its server running.
  beforeAll(async () => Object.assign(app, await startApp()).stop)
  const visit = async (address = app.url) => {
    const context = await app.browser.newContext()
    const page = await context.newPage()
    page.setDefaultTimeout(60_000)
    const complaints = []
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()))
    page.on("pageerror", (error) => complaints.push(String(error)))
    page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss())
    context.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(address) || complaints.push(request.url()),
    )
    onTestFinished(async () => {
      await context.close()
      expect(complaints).toEqual([])
    })
    await page.goto(address)
    return page
  }
  return { app, visit }
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click()

export const downloaded = async (page, name) => {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)])
  return readFileSync(await download.path())
}

export const figuresDrawn = (page) =>
  page.waitForFunction(() =>
    [...document.querySelectorAll(".chart")].every((chart) => !chart.checkVisibility() || chart.firstChild),
  )

/** No axe findings, and no sideways scrolling on a phone. */
export const expectUsable = async (page) => {
  await figuresDrawn(page)
  await page.evaluate(axeCore.source)
  // A figure is one image with a label, so axe has nothing to say of its many marks.
  const { violations } = await page.evaluate(() =>
    axe.run({ exclude: ".chart > svg" }, { preload: false, resultTypes: ["violations"] }),
  )
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
  const size = page.viewportSize()
  await page.setViewportSize({ width: 360, height: 700 })
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
  await page.setViewportSize(size)
}
