import { spawnSync } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { afterAll } from "vitest"

export const bin = fileURLToPath(new URL("../bin.js", import.meta.url))

/** Runs the built command as a user would. */
export const cupel = (...args) => spawnSync(process.execPath, [bin, ...args], { encoding: "utf8" })

/** A folder that is removed after the test file. Call it at the top of the file. */
export const scratch = () => {
  const folder = mkdtempSync(join(tmpdir(), "cupel-"))
  afterAll(() => rmSync(folder, { recursive: true, force: true }))
  const path = (...parts) => join(folder, ...parts)
  const write = (name, content) => {
    writeFileSync(path(name), content)
    return path(name)
  }
  return { path, write }
}
