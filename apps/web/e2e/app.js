import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { fileURLToPath } from "node:url"
import { chromium } from "playwright-core"

const bin = fileURLToPath(new URL("../../cli/bin.js", import.meta.url))

/** The built `cupel ui`, and the Chromium that is on the path. */
export const startApp = async () => {
  const server = spawn(process.execPath, [bin, "ui"], { stdio: ["ignore", "pipe", "inherit"] })
  const [line] = await once(server.stdout, "data")
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
  const browser = await chromium.launch({ executablePath })
  const stop = async () => {
    server.kill()
    await browser.close()
  }
  return { url: String(line).match(/http\S+/)[0], browser, stop }
}
