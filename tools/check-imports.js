// Checks that imports point one way between the packages, that only Node's own parts use `node:*`, and that
// no result depends on a function whose last bit is left to the JavaScript engine.
import { readdirSync, readFileSync } from "node:fs"
import { isBuiltin } from "node:module"
import { posix } from "node:path"
import ts from "typescript"

const PLAIN = ["numerics", "metrics", "diagnostics", "manb"]
const CONTRACTS = ["effect", "schema", "numerics", "plugin"]
const PARTS = [
  ...new Set([...PLAIN, ...CONTRACTS]),
  "likelihood",
  "combiners",
  "samplers",
  "tables",
  "genotypes",
  "report",
]

/** What each package may import, among Effect and the other packages. */
const ALLOWED = {
  "packages/numerics": [],
  "packages/metrics": ["numerics"],
  "packages/diagnostics": ["numerics"],
  "packages/manb": ["numerics"],
  "packages/schema": ["effect"],
  "packages/plugin": ["effect", "schema", "numerics", "metrics"],
  "packages/likelihood": CONTRACTS,
  "packages/combiners": [...CONTRACTS, "manb"],
  "packages/samplers": CONTRACTS,
  "packages/tables": ["effect", "schema"],
  "packages/genotypes": ["effect", "schema", "numerics", "tables"],
  "packages/report": ["effect", "schema", "numerics"],
  "packages/engine": [...PARTS, "engine"],
  "packages/testing": [...PARTS, "engine"],
  "apps/cli": [...PARTS, "engine"],
  "apps/web": [...PARTS, "engine"],
}
const ON_NODE = /^(packages\/engine\/src\/node|packages\/testing|apps\/cli)\//

const ONLY_SHOWS = /^(apps|packages\/(report|testing))\//
const UNPORTABLE =
  /Math\.(pow|exp|expm1|log\w*|a?sinh?|a?cosh?|a?tanh?|atan2|cbrt|hypot)\(|[\w)!\]](?<! 2) \*\* /

const faultOf = (folder, file, specifier) => {
  const target = specifier.startsWith(".") ? posix.join(file, "..", specifier) : undefined
  if (target && !target.startsWith(`${folder}/`)) return "reaches into another package"
  const needsNode = isBuiltin(specifier) || specifier === "@cupel/engine/node" || ON_NODE.test(target ?? "")
  if (needsNode && !ON_NODE.test(file)) return "does not exist in a browser"
  const name = specifier
    .match(/^(?:@cupel\/([^/]+)|(effect)(?:\/|$))/)
    ?.slice(1)
    .find(Boolean)
  return name && !ALLOWED[folder]?.includes(name)
    ? "points the wrong way (see docs/architecture.md)"
    : undefined
}

for (const folder of ["packages", "apps"].flatMap((top) =>
  readdirSync(top).map((name) => `${top}/${name}`),
)) {
  const sources = readdirSync(`${folder}/src`, { recursive: true }).filter((name) => /\.[jt]sx?$/.test(name))
  for (const file of sources.map((name) => `${folder}/src/${name.replaceAll("\\", "/")}`)) {
    const text = readFileSync(file, "utf8")
    const unportable = !ONLY_SHOWS.test(file) && text.match(UNPORTABLE)
    if (unportable) {
      console.error(`${file}: ${unportable[0]} differs between engines; use portable from @cupel/numerics`)
      process.exitCode = 1
    }
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const fault = faultOf(folder, file, fileName)
      if (!fault) continue
      console.error(`${file}: the import of ${fileName} ${fault}`)
      process.exitCode = 1
    }
  }
}
