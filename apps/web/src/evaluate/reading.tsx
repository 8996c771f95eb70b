import type { TableOptions } from "@cupel/schema"
import { useState } from "react"
import { Field, NumberInput, Select } from "../shared/controls.tsx"

const ENCODINGS = [
  ["", "UTF-8"],
  ["windows-1252", "Western (windows-1252)"],
  ["utf-16le", "UTF-16"],
  ["shift_jis", "Japanese (shift_jis)"],
  ["gb18030", "Chinese (gb18030)"],
] as const

const DECIMALS = [
  ["", "As the file shows"],
  [".", "Point"],
  [",", "Comma"],
] as const
const DELIMITERS = [
  ["", "As the file shows"],
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
  [" ", "Spaces"],
] as const

/** What settles a file that could be read in more than one way. */
export const Reading = ({
  options,
  failed,
  onRead,
}: {
  options: TableOptions
  failed: boolean
  onRead(options: TableOptions): void
}) => {
  const [chosen, setChosen] = useState(options)
  const choose = (key: keyof TableOptions) => (value: string | number) =>
    setChosen({ ...chosen, [key]: value || undefined })
  return (
    <details open={failed}>
      <summary>How to read the file</summary>
      <div className="fields">
        <Field label="Sheet of a workbook">
          <input value={chosen.sheet ?? ""} onChange={({ target }) => choose("sheet")(target.value)} />
        </Field>
        <Field label="Encoding of text">
          <Select value={chosen.encoding ?? ""} options={ENCODINGS} onChange={choose("encoding")} />
        </Field>
        <Field label="Decimal mark">
          <Select value={chosen.decimal ?? ""} options={DECIMALS} onChange={choose("decimal")} />
        </Field>
        <Field label="Delimiter">
          <Select value={chosen.delimiter ?? ""} options={DELIMITERS} onChange={choose("delimiter")} />
        </Field>
        <Field label="Header row">
          <NumberInput
            placeholder="As the file shows"
            value={chosen.headerRow}
            onChange={choose("headerRow")}
          />
        </Field>
        <button type="button" onClick={() => onRead(chosen)}>
          Read it again
        </button>
      </div>
    </details>
  )
}
