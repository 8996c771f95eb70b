import { defineConfig } from "vitest/config"

const fromSource = { resolve: { conditions: ["cupel-source"] } }
const project = (name, include, testTimeout) => ({
  ...fromSource,
  ssr: fromSource,
  test: { name, include, testTimeout, hookTimeout: testTimeout, isolate: false },
})

export default defineConfig({
  test: {
    projects: [
      project("unit", ["{packages,apps}/*/test/**/*.test.ts"], 120_000),
      // Reads public data sets and reference values from the folder that CUPEL_SHARED names.
      project("reference", ["reference/**/*.test.ts"], 300_000),
      project("browser", ["apps/web/e2e/**/*.test.ts"], 300_000),
      project("packaging", ["packaging/**/*.test.ts"], 600_000),
    ],
  },
})
