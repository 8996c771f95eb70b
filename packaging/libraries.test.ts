import { readdirSync, readFileSync, realpathSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { rolldown } from "rolldown"
import { beforeAll, expect, test } from "vitest"
import { install, outside, root, run } from "./project.ts"

const folder = outside()
const read = (...path) => readFileSync(join(...path), "utf8")
const tool = (name) => join(root, "packaging/node_modules/.bin", name)
const names = readdirSync(join(root, "packages"))
const { packageManager, version } = JSON.parse(read(root, "package.json"))
const tarballs = folder("tarballs")
const tarball = (name) => join(tarballs, `cupel-${name}-${version}.tgz`)

/** The tarballs that installing these packages needs, since none is in a registry. */
const closure = (wanted) => {
  const needs = (name) =>
    Object.keys(JSON.parse(read(root, "packages", name, "package.json")).dependencies ?? {})
  const all = new Set(wanted)
  for (const name of all)
    for (const need of needs(name)) if (need.startsWith("@cupel/")) all.add(need.slice("@cupel/".length))
  return [...all].map(tarball)
}

const app = folder("app", { "package.json": { type: "module" } })

beforeAll(async () => {
  await run(
    root,
    "npx",
    "-y",
    packageManager,
    "--filter=./packages/*",
    "--filter=@cupel/cli",
    "pack",
    "--pack-destination",
    tarballs,
  )
  const plugin = folder("plugin", {
    "package.json": {
      name: "cupel-beta-pool",
      version: "1.0.0",
      type: "module",
      exports: { import: "./index.js" },
    },
    "index.js": `${read(root, "examples/beta-pool/index.js")}
import { appendFileSync } from "node:fs"
import { threadId } from "node:worker_threads"
appendFileSync("threads.log", threadId + "\\n")`,
  })
  await install(plugin, ...closure(["combiners"]))
  await install(app, ...closure(names), tarball("cli"), plugin)
})

test.each(names)("@cupel/%s has a README and the licence, and passes publint", async (name) => {
  expect(readdirSync(join(app, "node_modules/@cupel", name))).toEqual(
    expect.arrayContaining(["README.md", "LICENSE"]),
  )
  expect(await run(tarballs, tool("publint"), "--strict", tarball(name))).toContain("All good")
})

test.each(names)("@cupel/%s has types that resolve", async (name) => {
  // A style sheet has no types to resolve.
  const flags = ["--exclude-entrypoints", "report.css", "--profile", "esm-only", "--no-definitely-typed"]
  expect(await run(tarballs, tool("attw"), ...flags, tarball(name))).toMatch(/bundler/)
})

test("an outside combiner with its own Effect runs on two threads, from the command and from code", async () => {
  const effectOf = (project) => realpathSync(join(project, "node_modules/effect"))
  expect(effectOf(join(app, "node_modules/cupel-beta-pool"))).not.toBe(effectOf(app))
  const study = (combiner) => ({
    data: "cohort.csv",
    scores: ["mendel", "table"],
    tests: [{ result: "gene1_result", sensitivity: { correct: 70, of: 100 }, specificity: 1 }],
    combiner: { name: "beta-pool", ...combiner },
    plugins: ["cupel-beta-pool"],
  })
  folder("app", {
    "cohort.csv": read(root, "examples/carriers/cohort.csv").split("\n").slice(0, 500).join("\n"),
    "study.json": study({ spread: 0.3 }),
    "bad-option.json": study({ spread: "wide" }),
    "script.js": `import { evaluate } from "@cupel/engine/node"
await evaluate("study.json", { threads: 2, out: "from-code" })`,
  })
  const cupel = (...args) => run(app, join(app, "node_modules/.bin/cupel"), ...args)

  await cupel("evaluate", "study.json", "--threads", "2", "--out", "two")
  expect(read(app, "threads.log").trim().split("\n").sort()).toEqual(["0", "1", "2"])
  expect(read(app, "two/parameters.csv")).toMatch(/^alpha,/m)

  await cupel("evaluate", "study.json", "--threads", "1", "--out", "one")
  await run(app, process.execPath, "script.js")
  for (const other of ["one", "from-code"])
    expect(read(app, other, "metrics.csv")).toBe(read(app, "two/metrics.csv"))

  await expect(cupel("evaluate", "bad-option.json", "--out", "bad")).rejects.toThrow(
    /combiner\.spread: "wide" does not fit/,
  )
})

test("the packed libraries type-check in an empty project", async () => {
  folder("app", {
    "tsconfig.json": {
      compilerOptions: { strict: true, noEmit: true, module: "nodenext", lib: ["esnext", "dom"], types: [] },
    },
    "check.ts": `${names.map((name) => `export * as ${name} from "@cupel/${name}"`).join("\n")}
import { evaluate } from "@cupel/engine/node"
import { auc } from "@cupel/metrics"
export const area: number = auc([0.1, 0.9], [0, 1])
// @ts-expect-error
export const wrong: string = (await evaluate("study.json", { threads: 2 })).cohort.subjects`,
  })
  expect(await run(app, join(root, "node_modules/.bin/tsc"))).toBe("")
})

test("metrics, diagnostics and manb install without Effect, and their examples run in a browser", async () => {
  const plain = ["metrics", "diagnostics", "manb"]
  const project = folder("plain", { "package.json": { type: "module" } })
  await install(project, ...closure(plain))
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
    "@cupel",
  ])
  for (const name of plain) {
    folder("plain", {
      "example.js": read(project, "node_modules/@cupel", name, "README.md").match(/```js\n(.*?)```/s)[1],
    })
    const printed = "console.log = (...values) => (globalThis.printed ??= []).push(values)"
    const bundle = await rolldown({ input: join(project, "example.js"), platform: "browser" })
    const { code } = (await bundle.generate({ banner: printed })).output[0]
    folder("plain", {
      "bundle.js": `${code}\nprocess.stdout.write(btoa(encodeURI(JSON.stringify(printed))))`,
      "page.html": `<meta charset="utf-8"><body><script type="module">${code}\ndocument.body.textContent = btoa(encodeURI(JSON.stringify(printed)))</script>`,
    })
    const flags = [
      "--headless",
      "--no-sandbox",
      "--disable-background-networking",
      `--user-data-dir=${folder("profile")}`,
      "--dump-dom",
    ]
    const page = await run(
      project,
      process.env.CHROMIUM ?? "chromium",
      ...flags,
      pathToFileURL(join(project, "page.html")).href,
    )
    expect(page).toContain(`<body>${await run(project, process.execPath, "bundle.js")}</body>`)
  }
})
