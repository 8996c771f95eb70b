import { type InitOptions, init } from "@cupel/engine"
import { plural, shellWord } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"

const nextSteps = (out: string, subjects: number): string =>
  `Drafted ${out}, for ${plural(subjects, "subject")}. Complete the lines marked FILL IN, then run:\n  cupel evaluate ${shellWord(out)} --out results`

export const initAction = (table: string, flags: CommonFlags & InitOptions): Promise<void> =>
  execute(flags, init(table, flags), {
    text: ({ study, subjects }) =>
      flags.out === undefined ? study.trimEnd() : nextSteps(flags.out, subjects),
    json: (draft) => draft,
  })
