import { type Predicted, type PredictOptions, predict } from "@cupel/engine"
import { count, plural } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { wrapped } from "../text.ts"

const summary = ({ ids, risk, posterior, notes }: Predicted, out: string) => ({
  subjects: ids.length,
  predicted: risk.filter((value) => !Number.isNaN(value)).length,
  posterior: posterior !== undefined,
  notes,
  out,
})

export const predictAction = (
  folder: string,
  table: string,
  flags: CommonFlags & PredictOptions & { out: string },
): Promise<void> =>
  execute(flags, predict(folder, table, flags), {
    text: (result) => {
      const { subjects, predicted, posterior, notes, out } = summary(result, flags.out)
      const what = posterior ? "risk and posterior probability" : "risk"
      const lead = `The ${what} of ${count(predicted)} of ${plural(subjects, "subject")} ${posterior ? "are" : "is"} in ${out}.`
      return [lead, ...notes.map((note) => wrapped(note, "  "))].join("\n")
    },
    json: (result) => summary(result, flags.out),
  })
