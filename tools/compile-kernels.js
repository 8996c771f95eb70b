// Compiles each `assembly/NAME.ts` of the current package to `src/generated/NAME.ts`, which exports the
// WebAssembly as base64 so that no bundler or host has to find a second file.
// Sub-folders of `assembly` hold code that kernels share.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs"
import asc from "assemblyscript/asc"

const flags =
  "-O3 --noAssert --runtime stub --enable simd --importMemory --use abort= --disableWarning 112 --outFile kernel.wasm"

mkdirSync("src/generated", { recursive: true })
for (const file of readdirSync("assembly").filter((name) => name.endsWith(".ts"))) {
  const { error } = await asc.main([`assembly/${file}`, ...flags.split(" ")], {
    stderr: process.stderr,
    writeFile: (_, bytes) =>
      writeFileSync(
        `src/generated/${file}`,
        `export const wasm: string = "${Buffer.from(bytes).toString("base64")}"\n`,
      ),
  })
  if (error) throw error
}
