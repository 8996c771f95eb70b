import { type InitOptions, init } from "@cupel/engine"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"

export const runInit = (table: string, flags: CommonFlags & InitOptions): Promise<void> => {
  const { out, sheet, encoding, decimal, delimiter, headerRow } = flags
  return execute(flags, init(table, { out, sheet, encoding, decimal, delimiter, headerRow }), {
    text: ({ study, subjects }) =>
      out === undefined
        ? study.trimEnd()
        : `Drafted ${out}, for ${subjects} subjects. Complete the lines marked FILL IN, then run:\n  cupel evaluate ${out} --out results`,
    json: (draft) => draft,
  })
}
