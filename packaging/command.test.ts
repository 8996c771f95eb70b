import { spawn } from "node:child_process"
import { once } from "node:events"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { install, outside, root, run } from "./project.ts"

const folder = outside()

const expectWorking = async (prefix) => {
  const cupel = join(prefix, "bin/cupel")
  const work = folder("work")
  expect(await run(work, cupel, "demo", "--threads", "2", "--out", join(prefix, "demo"))).toContain(
    "prevalence",
  )
  expect(readdirSync(join(prefix, "demo"))).toContain("report.html")

  expect(readFileSync(join(prefix, "lib/node_modules/cupel/apps/cli/dist/licences.md"), "utf8")).toContain(
    "## effect",
  )

  const server = spawn(cupel, ["ui", "--port", "0"], { cwd: work, stdio: ["ignore", "pipe", "inherit"] })
  try {
    const [address] = String(await once(server.stdout, "data")).match(/http:\/\/\S+/)
    const script = (await (await fetch(address)).text()).match(/<script[^>]* src="([^"]+)"/)[1]
    expect((await fetch(new URL(script, address))).headers.get("content-type")).toContain("javascript")
  } finally {
    server.kill()
  }
}

test("npm pack at the root gives a working cupel", async () => {
  const prefix = folder("packed")
  const [{ filename }] = JSON.parse(await run(root, "npm", "pack", "--json", "--pack-destination", prefix))
  await install(prefix, "--global", "--prefix", prefix, `./${filename}`)
  await expectWorking(prefix)
})

// This installs the last commit, not the working tree.
test("the git URL gives a working cupel", async () => {
  const prefix = folder("cloned")
  await install(prefix, "--global", "--install-links", "--prefix", prefix, `git+${pathToFileURL(root)}`)
  await expectWorking(prefix)
})
