import type { TableOptions } from "@cupel/schema"
import { useState } from "react"
import { Field, Select } from "../shared/controls.tsx"

const ENCODINGS = [
  ["", "UTF-8"],
  ["windows-1252", "Western (windows-1252)"],
  ["utf-16le", "UTF-16"],
  ["shift_jis", "Japanese (shift_jis)"],
  ["gb18030", "Chinese (gb18030)"],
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
  const [{ sheet, encoding, decimal }, setChosen] = useState(options)
  const choose = (key: keyof TableOptions, value: string) =>
    setChosen((chosen) => ({ ...chosen, [key]: value || undefined }))
  return (
    <details open={failed}>
      <summary>How to read the file</summary>
      <div className="fields">
        <Field label="Sheet of a workbook">
          <input value={sheet ?? ""} onChange={({ target }) => choose("sheet", target.value)} />
        </Field>
        <Field label="Encoding of text">
          <Select
            value={encoding ?? ""}
            options={ENCODINGS}
            onChange={(value) => choose("encoding", value)}
          />
        </Field>
        <Field label="Decimal mark">
          <Select
            value={decimal ?? ""}
            options={[
              ["", "As the file shows"],
              [".", "Point"],
              [",", "Comma"],
            ]}
            onChange={(value) => choose("decimal", value)}
          />
        </Field>
        <button type="button" onClick={() => onRead({ ...options, sheet, encoding, decimal })}>
          Read it again
        </button>
      </div>
    </details>
  )
}
