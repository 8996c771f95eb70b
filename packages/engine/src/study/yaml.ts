import { inputError } from "@cupel/schema"
import { isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml"

/** The offset of the deepest part of `key` that the document has. */
const offsetOf = (root: unknown, key: string): number | undefined => {
  let node = root
  let offset: number | undefined
  for (const step of key.match(/[^.[\]]+/g) ?? []) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined
    node = isSeq(node) ? node.items[Number(step)] : pair?.value
    offset = ((pair?.key ?? node) as Node | undefined)?.range?.[0] ?? offset
  }
  return offset
}

/** Text pasted from a web page has no-break spaces where YAML needs plain ones. */
const tidy = (text: string): string =>
  text.replace(/\r\n?/g, "\n").replace(/(?<=^|[:,-])[ \u00a0]+/gm, (spaces) => " ".repeat(spaces.length))

/** Parses YAML, and so JSON too. `lineOf` finds the line of a key such as `tests[0].sensitivity`. */
export const parseYaml = (bytes: Uint8Array, file: string) => {
  const unreadable = (cause: string, row?: number) =>
    ({
      file,
      row,
      key: row ? "YAML" : undefined,
      cause,
      remedy: "Correct the study file, and save it as UTF-8.",
    }) as const
  const lineCounter = new LineCounter()
  try {
    const text = tidy(new TextDecoder("utf-8", { fatal: true }).decode(bytes))
    const document = parseDocument(text, { merge: true, lineCounter, prettyErrors: false })
    const lineOf = (key: string) => {
      const offset = offsetOf(document.contents, key)
      return offset === undefined ? undefined : lineCounter.linePos(offset).line
    }
    const [fault] = document.errors
    // Through JSON, so that an alias which contains itself is refused here.
    if (!fault) return { value: JSON.parse(JSON.stringify(document.toJS() ?? null)) as unknown, lineOf }
    throw Object.assign(fault, { line: lineCounter.linePos(fault.pos[0]).line })
  } catch (thrown) {
    const { message, line } = thrown as Error & { line?: number }
    throw inputError(unreadable(`${message.split("\n")[0]}.`, line))
  }
}
