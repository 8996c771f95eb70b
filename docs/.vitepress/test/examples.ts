// Runs the examples on a Markdown page. CONTRIBUTING.md describes the marks.
import { execFile } from "node:child_process"
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"
import MarkdownIt from "markdown-it"

export const root = fileURLToPath(new URL("../../../", import.meta.url))

const interpreters = {
  js: [process.execPath, ".mjs"],
  sh: ["bash", ".sh", "-e", "-o", "pipefail"],
  r: ["Rscript", ".R"],
  python: ["python3", ".py"],
}

export const blocksOf = (markdown) =>
  new MarkdownIt()
    .parse(markdown, {})
    .filter(({ type }) => type === "fence")
    .map(({ info, content, map }) => {
      const [language, ...marks] = info.trim().split(/\s+/)
      const file = marks.find((mark) => mark.startsWith("file="))?.slice("file=".length)
      const runs = marks.includes("run") || (language === "js" && !file && !marks.includes("fragment"))
      return { language, content, file, runs, isOutput: marks.includes("output"), line: map[0] + 1 }
    })

const NUMBER = /-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?/g
const squeezed = (text) => text.replace(/\s+/g, " ").trim()
const parsed = (number) => Number(number.replaceAll(",", ""))

/** Whether the line occurs, but for spacing and for numbers that have drifted by Monte Carlo error. */
export const occurs = (line, printed) => {
  const numbers = line.match(NUMBER) ?? []
  const parts = squeezed(line)
    .split(NUMBER)
    .map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"))
  const isNear = (found, i) => {
    // Counts are exact, but a whole percentage is rounded.
    const decimals = numbers[i].match(/\.(\d+)$/)?.[1].length ?? (parts[i + 1].startsWith("%") ? 0 : Infinity)
    const lastPlace = 10 ** -decimals
    return Math.abs(parsed(found) - parsed(numbers[i])) <= 0.06 * Math.abs(parsed(numbers[i])) + 3 * lastPlace
  }
  const matches = squeezed(printed).matchAll(new RegExp(parts.join(`(${NUMBER.source})`), "g"))
  return [...matches].some((match) => match.slice(1).every(isNear))
}

const expectLines = (expected, printed, place) => {
  const missing = expected
    .split("\n")
    .filter((line) => !/^\s*(\.\.\.|…)?\s*$/.test(line) && !occurs(line, printed))
  if (missing.length > 0)
    throw new Error(`${place} expects\n${missing.join("\n")}\nbut the example printed\n${printed}`)
}

/** A folder like a user's: `cupel` is on the path, and the built packages are installed. */
const makeProject = () => {
  const top = mkdtempSync(join(tmpdir(), "cupel-docs-"))
  const folder = join(top, "project")
  mkdirSync(join(top, "bin"))
  symlinkSync(join(root, "apps/cli/bin.js"), join(top, "bin/cupel"))
  symlinkSync(join(root, "docs/node_modules"), join(top, "node_modules"))
  cpSync(join(root, "examples"), join(folder, "examples"), {
    recursive: true,
    filter: (path) => !path.endsWith("node_modules"),
  })
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }\n')
  const PATH = [join(top, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter)
  return { top, folder, env: { ...process.env, PATH, NO_COLOR: "1" } }
}

export const runPage = async (page) => {
  const { top, folder, env } = makeProject()
  let printed = ""
  try {
    for (const { language, content, file, runs, isOutput, line } of blocksOf(
      readFileSync(join(root, page), "utf8"),
    )) {
      const place = `${page}:${line}`
      if (isOutput) expectLines(content, printed, place)
      if (file) {
        mkdirSync(dirname(join(folder, file)), { recursive: true })
        writeFileSync(join(folder, file), content)
      }
      if (!runs) continue
      const [program, extension, ...flags] = interpreters[language]
      const script = join(folder, `example-${line}${extension}`)
      writeFileSync(script, content)
      const { stdout, stderr } = await promisify(execFile)(program, [...flags, script], {
        cwd: folder,
        env,
        maxBuffer: 1e8,
      }).catch((error) => {
        throw new Error(`${place} failed:\n${error.stdout}${error.stderr || error.message}`)
      })
      printed = stdout + stderr
      if (language === "js")
        expectLines(content.match(/(?:^\/\/.*\n)*$(?!\n|.)/m)[0].replace(/^\/\/ ?/gm, ""), printed, place)
    }
  } finally {
    rmSync(top, { recursive: true, force: true })
  }
}
