import type { ManbCrossValidation } from "@cupel/schema"
import { plural, shellWord } from "@cupel/schema/words"
import { reportPage } from "../document.ts"
import { type Block, table, text } from "../parts/blocks.ts"
import { withReferences } from "../parts/references.ts"
import { crossValidationSections } from "./sections.ts"
import { crossValidationSentence, methodsParagraph, subjectsOf } from "./words.ts"

/** The report of `cupel manb cv`: one self-contained HTML page. */
export const crossValidationReport = (result: ManbCrossValidation): string => {
  const times = table("times", "How long each stage took.", result.times, [
    ["Stage", (row) => row.stage],
    ["Seconds", (row) => row.seconds, { digits: 2 }],
  ])
  const { productVersion, data, flags, seed } = result
  const command = ["cupel manb cv", ...data.map(shellWord), ...flags, `--seed ${seed} --out results`].join(
    " ",
  )
  const run: Array<Block> = [
    ...text(`With cupel ${productVersion}, in a folder that holds the same files, run:`),
    { kind: "code", text: command },
  ]
  return reportPage({
    title: "Cross-validation of MANB",
    subtitle: `${plural(subjectsOf(result), "subject")} · ${plural(result.features, "feature")} · ${result.folds} folds · cupel ${productVersion}`,
    lead: [{ kind: "answer", text: crossValidationSentence(result) }],
    sections: [
      ...crossValidationSections(result),
      { title: "Methods", blocks: withReferences(methodsParagraph(result)) },
      { title: "Reproduction", blocks: [...run, ...times] },
    ],
  })
}
