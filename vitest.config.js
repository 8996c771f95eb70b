import { defineConfig } from "vitest/config"

const fromSource = { resolve: { conditions: ["cupel-source"] } }
const project = (name, include, testTimeout) => ({
  ...fromSource,
  ssr: fromSource,
  test: {
    name,
    include,
    testTimeout,
    hookTimeout: testTimeout,
    isolate: false,
    fileParallelism: name !== "packaging",
  },
})

export default defineConfig({
  test: {
    projects: [
      project("unit", ["{packages,apps,examples}/*/test/**/*.test.{ts,js}"], 120_000),
      // Reads public data sets and reference values from the folder that CUPEL_SHARED names.
      project("reference", ["reference/**/*.test.ts"], 300_000),
      project("browser", ["apps/web/e2e/**/*.test.ts"], 300_000),
      // Runs the examples in the manual and the READMEs. This and the next need `pnpm build` first.
      project("docs", ["docs/.vitepress/test/*.test.ts"], 300_000),
      project("packaging", ["packaging/**/*.test.ts"], 600_000),
    ],
  },
})
