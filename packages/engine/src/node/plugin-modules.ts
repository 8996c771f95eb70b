import { existsSync, readFileSync, realpathSync, statSync } from "node:fs"
import { dirname, isAbsolute, join, resolve } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import type { ModuleFinder } from "../plugins/modules.ts"

const urlOf = (path: string): string => pathToFileURL(realpathSync(path)).href

/** Resolves as an `import` in the file `from` would. Node itself can do that only for the calling module. */
const findPackage = async (name: string, from: string): Promise<string> => {
  const url = (await import("import-meta-resolve")).resolve(name, pathToFileURL(from).href)
  if (!url.startsWith("file:")) throw new Error("A plugin must be a file or an installed package.")
  if (existsSync(new URL(url))) return url
  throw new Error(`Its module, ${fileURLToPath(url)}, does not exist. The package may need to be built.`)
}

const findInFolder = (folder: string): Promise<string> | string => {
  const manifest = join(folder, "package.json")
  const { name, exports, main } = existsSync(manifest)
    ? JSON.parse(readFileSync(manifest, "utf8"))
    : ({} as never)
  // A package with `exports` can import itself by name.
  if (name && exports) return findPackage(name, manifest)
  const entry = join(folder, main ?? "index.js")
  if (existsSync(entry)) return urlOf(entry)
  throw new Error(`${folder} is a folder with no index.js. Name the plugin's file.`)
}

export const nodeModules: ModuleFinder = {
  find: async (specifier, from) => {
    const folder = dirname(resolve(from))
    const path = resolve(folder, specifier)
    const found = statSync(path, { throwIfNoEntry: false })
    if (found?.isFile()) return urlOf(path)
    if (specifier.startsWith(".") || isAbsolute(specifier)) {
      if (found) return findInFolder(path)
      throw new Error(`There is no file ${path}. Correct the path.`)
    }
    return findPackage(specifier, resolve(from)).catch(({ code, message }) => {
      if (found) return findInFolder(path)
      throw new Error(
        code === "ERR_MODULE_NOT_FOUND"
          ? `Install that package in ${folder} or a folder above it, or give a path that starts with ./`
          : message,
      )
    })
  },
  pathOf: fileURLToPath,
  // A worker that imported the program's own script would run the whole program again.
  canShare: (url) => {
    const script = process.argv[1]
    return url.startsWith("file:") && !(script && existsSync(script) && urlOf(script) === url)
  },
}
