import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs"
import { defineConfig } from "rolldown"

/** What `cupel ui` serves. Turbo builds it first; bundling by hand without it leaves the other commands whole. */
const site = {
  name: "site",
  writeBundle: () => {
    if (existsSync("../web/dist")) cpSync("../web/dist", "dist/site", { recursive: true })
  },
}

const noticeOf = (folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"))
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
  return `## ${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`
}

/** The libraries in the bundle ask that their licences go with it. */
const licences = {
  name: "licences",
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap(
      (id) => id.match(/.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? [],
    )
    const source = [...new Set(folders)].map(noticeOf).sort().join("\n")
    this.emitFile({ type: "asset", fileName: "licences.md", source })
  },
}

export default defineConfig({
  // The engine looks for `worker.js` beside its own code, so every chunk goes into one flat folder.
  input: { main: "src/main.ts", worker: "../../packages/engine/src/node/worker.ts" },
  platform: "node",
  resolve: { conditionNames: ["cupel-source", "node", "import", "default"] },
  logLevel: "silent",
  plugins: [site, licences],
  output: { dir: "dist", cleanDir: true, comments: false },
})
