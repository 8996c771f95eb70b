import { type ExportManbOptions, exportManb, type PredictManbOptions, predictManb } from "@cupel/engine"
import { plural } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"

export const runPredict = (
  model: string,
  data: Array<string>,
  flags: CommonFlags & PredictManbOptions,
): Promise<void> => {
  const written = [flags.out, flags.explain, flags.matches].filter(Boolean).join(", ")
  return execute(flags, predictManb({ ...flags, model, data }), {
    text: ({ ids, notes }) =>
      [...notes, `Scored ${plural(ids.length, "subject")}. Wrote ${written}.`].join("\n"),
    json: ({ ids, overlap, notes }) => ({ subjects: ids.length, ...overlap, notes }),
  })
}

export const runExport = (model: string, flags: CommonFlags & ExportManbOptions): Promise<void> =>
  execute(flags, exportManb({ ...flags, model }), {
    text: ({ variants, notes }) =>
      [`Wrote ${plural(variants, "variant")} to ${flags.out}.`, ...notes].join("\n"),
    json: (exported) => exported,
  })
