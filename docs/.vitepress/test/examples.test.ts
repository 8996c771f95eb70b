import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { blocksOf, occurs, root, runPage } from "./examples.ts"

const pages = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard", "*.md"], {
  cwd: root,
  encoding: "utf8",
})
  .trim()
  .split("\n")
  .filter((page) => /^docs\/|README\.md$/.test(page))
  .filter((page) => blocksOf(readFileSync(join(root, page), "utf8")).some(({ runs }) => runs))

test.each(pages.map((page) => [page]))("%s", runPage)

test("expected output may drift a little, and no more", () => {
  expect(occurs("auc  0.812 (0.79 to 0.83)", "x\nauc 0.815 (0.80 to 0.83)\n")).toBe(true)
  expect(occurs("auc 0.812", "auc 0.612")).toBe(false)
  expect(occurs("3 subjects", "4 subjects")).toBe(false)
  expect(occurs("a leads", "b leads")).toBe(false)
})
