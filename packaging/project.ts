import { execFile } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"
import { afterAll } from "vitest"

export const root = fileURLToPath(new URL("../", import.meta.url))

/** A user's shell has none of the settings that a package manager gives to its scripts. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(p?npm_(config_(user_agent|prefix)|execpath|command|lifecycle)|NODE_PATH)/i.test(name),
  ),
)

/** Runs a program in a folder, and gives what it printed. */
export const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 }).then(
    ({ stdout }) => stdout,
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  )

export const install = (cwd, ...packages) =>
  run(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages)

/** Gives a function that makes folders of files outside the repository. They are removed after the test file. */
export const outside = () => {
  const top = mkdtempSync(join(tmpdir(), "cupel-packaging-"))
  afterAll(() => rmSync(top, { recursive: true, force: true }))
  return (name, files = {}) => {
    mkdirSync(join(top, name), { recursive: true })
    for (const [file, content] of Object.entries(files))
      writeFileSync(join(top, name, file), typeof content === "string" ? content : JSON.stringify(content))
    return join(top, name)
  }
}
