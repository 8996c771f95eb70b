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

/** Runs one step of reading, and blames the file for what it throws. */
const orRefuse = <A>(file: string, remedy: string, step: () => A): A => {
  try {
    return step()
  } catch (thrown) {
    throw inputError({ file, cause: `${(thrown as Error).message.split("\n")[0]}.`, remedy })
  }
}

/** Parses YAML, and so JSON too. `lineOf` finds the line of a key such as `tests[0].sensitivity`. */
export const parseYaml = (bytes: Uint8Array, file: string) => {
  const text = orRefuse(file, "Save it as UTF-8.", () =>
    new TextDecoder("utf-8", { fatal: true }).decode(bytes),
  )
  const lineCounter = new LineCounter()
  const document = orRefuse(file, "Correct it.", () =>
    parseDocument(tidy(text), { merge: true, lineCounter, prettyErrors: false }),
  )
  const [fault] = document.errors
  if (fault)
    throw inputError({
      file,
      row: lineCounter.linePos(fault.pos[0]).line,
      key: "YAML",
      cause: `${fault.message.split("\n")[0]}.`,
      remedy: "Indent with spaces, give each key once, and put text that holds a colon in quotation marks.",
    })
  const lineOf = (key: string) => {
    const offset = offsetOf(document.contents, key)
    return offset === undefined ? undefined : lineCounter.linePos(offset).line
  }
  // Through JSON, so that an alias which contains itself is refused here.
  const value: unknown = orRefuse(file, "Correct it.", () =>
    JSON.parse(JSON.stringify(document.toJS() ?? null)),
  )
  return { value, lineOf }
}
