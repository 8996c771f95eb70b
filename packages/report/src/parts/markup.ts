/** HTML that is known to be safe. */
export class Markup {
  readonly source: string

  constructor(source: string) {
    this.source = source
  }
}

type Piece = string | number | false | Markup | ReadonlyArray<Piece>

const written = (piece: Piece): string => {
  if (piece instanceof Markup) return piece.source
  if (typeof piece === "object") return piece.map(written).join("")
  return piece === false ? "" : String(piece).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)
}

/** A template that escapes every value that is not itself markup. */
export const html = (parts: TemplateStringsArray, ...pieces: ReadonlyArray<Piece>): Markup =>
  new Markup(parts.reduce((source, part, i) => source + written(pieces[i - 1]!) + part))

/** Data for the page's script. With no "<" left in it, nothing in it can close the element. */
export const embedded = (json: string): Markup =>
  new Markup(`<script type="application/json">${json.replaceAll("<", "\\u003c")}</script>`)
