import { cpSync, existsSync } from "node:fs"
import { defineConfig } from "rolldown"

/** What `cupel ui` serves. Turbo builds it first; bundling by hand without it leaves the other commands whole. */
const site = {
  name: "site",
  writeBundle: () => {
    if (existsSync("../web/dist")) cpSync("../web/dist", "dist/site", { recursive: true })
  },
}

export default defineConfig({
  // The engine looks for `worker.js` beside its own code, so every chunk goes into one flat folder.
  input: { main: "src/main.ts", worker: "../../packages/engine/src/node/worker.ts" },
  platform: "node",
  resolve: { conditionNames: ["cupel-source", "node", "import", "default"] },
  logLevel: "silent",
  plugins: [site],
  output: { dir: "dist", cleanDir: true, comments: false },
})
