// Bundles what every report carries, its script and its styles, into `src/generated/page.ts`. Figures are
// drawn by the reader's browser, so writing a report loads no plotting code and needs no DOM.
import { createHash } from "node:crypto"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { build } from "rolldown"

const banner = `/*! Observable Plot and D3 (ISC licence; Observable, Inc. and Mike Bostock). Papa Parse (MIT licence; Matthew Holt). */`
const { output } = await build({
  input: "src/page/main.ts",
  write: false,
  logLevel: "silent",
  output: { format: "iife", minify: true, comments: false, postBanner: banner },
})
const script = output[0].code
const constants = {
  script,
  scriptHash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  styles: readFileSync("src/page/report.css", "utf8"),
}

mkdirSync("src/generated", { recursive: true })
writeFileSync(
  "src/generated/page.ts",
  Object.entries(constants)
    .map(([name, text]) => `export const ${name}: string = ${JSON.stringify(text)}\n`)
    .join(""),
)
