import { script, scriptHash, styles } from "./generated/page.ts"
import type { Block, Section } from "./parts/blocks.ts"
import { html, Markup } from "./parts/markup.ts"
import { blockMarkup, type Numbering } from "./parts/render.ts"

export interface Report {
  readonly title: string
  readonly subtitle: string
  /** What comes before the contents: the answer. */
  readonly lead: ReadonlyArray<Block>
  readonly sections: ReadonlyArray<Section>
}

const POLICY = `default-src 'none'; script-src '${scriptHash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`

const anchor = (title: string): string => title.toLowerCase().replace(/\W+/g, "-")

/** One page that needs no other file, and whose policy forbids it to ask for any. */
export const reportPage = ({ title, subtitle, lead, sections }: Report): string => {
  const used = new Map<string, number>()
  const numbering: Numbering = (prefix) => prefix + used.set(prefix, (used.get(prefix) ?? 0) + 1).get(prefix)
  const markup = (blocks: ReadonlyArray<Block>) => blocks.map((block) => blockMarkup(block, numbering))
  const filled = sections.filter(({ blocks }) => blocks.length > 0)
  // Firefox ignores `break-after: avoid`, so a heading shares a box with its first block, to print beside it.
  const section = ({ title, blocks }: Section) =>
    html`<section id="${anchor(title)}"><div class="opening"><h2>${title}</h2>${markup(blocks.slice(0, 1))}</div>${markup(blocks.slice(1))}</section>\n`
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(styles)}</style>
</head>
<body class="report">
<header><h1>${title}</h1><p class="subtitle">${subtitle}</p>${markup(lead)}</header>
<nav aria-label="Contents"><ul>${filled.map((s) => html`<li><a href="#${anchor(s.title)}">${s.title}</a></li>`)}</ul></nav>
<main>
<noscript><p>The figures are drawn by a script inside this file. Open it in a browser to see them.</p></noscript>
${filled.map(section)}</main>
<script>${new Markup(script)}</script>
</body>
</html>
`.source
}
