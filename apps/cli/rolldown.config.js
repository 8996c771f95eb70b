import { defineConfig } from "rolldown"

export default defineConfig({
  // The engine looks for `worker.js` beside its own code, so every chunk goes into one flat folder.
  input: { main: "src/main.ts", worker: "../../packages/engine/src/node/worker.ts" },
  platform: "node",
  resolve: { conditionNames: ["cupel-source", "node", "import", "default"] },
  logLevel: "silent",
  output: { dir: "dist", cleanDir: true, comments: false },
})
