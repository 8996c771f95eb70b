import { existsSync, readdirSync, readFileSync } from "node:fs"
import { posix } from "node:path"
import { fileURLToPath } from "node:url"
import { defineConfig } from "vitepress"

const docs = fileURLToPath(new URL("..", import.meta.url))

/** Under the heading "How to", "How do I write a plugin?" is "Write a plugin". */
const titleOf = (page) =>
  readFileSync(docs + page, "utf8")
    .match(/^# (.+)$/m)?.[1]
    .replaceAll("`", "")
    .replace(/^How do I (.)(.*)\?$/, (_, first, rest) => first.toUpperCase() + rest) ?? page

/** The pages of a folder by title, with `first` ahead of the rest. */
const pagesIn = (folder, first = []) =>
  (existsSync(docs + folder) ? readdirSync(docs + folder) : [])
    .filter((name) => name.endsWith(".md") && name !== "index.md")
    .map((name) => name.slice(0, -".md".length))
    .map((name) => ({
      text: titleOf(posix.join(folder, `${name}.md`)),
      link: posix.join("/", folder, name),
      place: [...first, name].indexOf(name),
    }))
    .sort((a, b) => a.place - b.place || a.text.localeCompare(b.text))

const sections = [
  { text: "Tutorials", items: pagesIn("tutorials", ["evaluate"]) },
  {
    text: "How to",
    items: pagesIn("how-to", ["draft-a-study", "edit-a-study", "web-app", "verify-subjects", "plan-a-study"]),
  },
  { text: "Methods", items: pagesIn("methods", ["model"]) },
  { text: "Reference", items: pagesIn("reference", ["study-file", "output-folder"]) },
  { text: "Project", items: pagesIn("") },
].filter(({ items }) => items.length > 0)

const api = readdirSync(`${docs}api/@cupel`).map((name) => ({
  text: `@cupel/${name.replace(/\.md$/, "")}`,
  link: `/api/@cupel/${name.endsWith(".md") ? name : `${name}/`}`,
}))

/** Shows the name of a block that the reader is to save as a file. */
const captionFiles = (markdown) => {
  const { fence } = markdown.renderer.rules
  markdown.renderer.rules.fence = (tokens, index, ...rest) => {
    const file = tokens[index].info.match(/ file=(\S+)/)?.[1]
    const caption = file ? `<p><code>${markdown.utils.escapeHtml(file)}</code></p>` : ""
    return caption + fence(tokens, index, ...rest)
  }
}

/** A link to a file of the repository that is not part of the site is shown as plain text. */
const unlinkRepository = (markdown) =>
  markdown.core.ruler.push("unlink-repository", ({ tokens, env }) => {
    for (const children of tokens.map((token) => token.children ?? [])) {
      for (const [i, token] of children.entries()) {
        const href = token.type === "link_open" ? token.attrGet("href") : ""
        if (!posix.join(env.relativePath ?? "", "..", href).startsWith("../")) continue
        const close = children.slice(i).find(({ type }) => type === "link_close")
        for (const end of [token, close]) Object.assign(end, { type: "text", content: "" })
      }
    }
  })

export default defineConfig({
  title: "cupel",
  description: "Which risk score is really best, when the test you check it against makes mistakes",
  base: process.env.CUPEL_DOCS_BASE ?? "/",
  // Room for lines of code and output of 100 characters.
  head: [
    [
      "style",
      {},
      ":root { --vp-layout-max-width: 1560px } .VPDoc .content-container { max-width: 900px !important }",
    ],
  ],
  markdown: { config: (markdown) => markdown.use(captionFiles).use(unlinkRepository) },
  themeConfig: {
    nav: [
      ...sections.map(({ text, items }) => ({ text, link: items[0].link })),
      { text: "API", link: "/api/" },
    ],
    sidebar: { "/": sections, "/api/": [{ text: "Packages", link: "/api/", items: api }] },
    outline: [2, 3],
    search: { provider: "local" },
  },
})
