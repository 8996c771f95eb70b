import type { ManbCrossValidation } from "@cupel/schema"
import { listed, plural } from "@cupel/schema/words"
import { reportPage } from "../document.ts"
import { table, text } from "../parts/blocks.ts"
import { withReferences } from "../parts/references.ts"
import { crossValidationSections } from "./sections.ts"
import { crossValidationSentence, methodsParagraph, subjectsOf } from "./words.ts"

/** The report of `cupel manb cv`: one self-contained HTML page. */
export const crossValidationReport = (result: ManbCrossValidation): string => {
  const times = table("times", "How long each stage took.", result.times, [
    ["Stage", (row) => row.stage],
    ["Seconds", (row) => row.seconds, { digits: 2 }],
  ])
  const run = `The run read ${listed(result.data)}, with ${result.folds} folds and seed ${result.seed}${result.classic ? ", as classic MANB" : ""}.`
  return reportPage({
    title: "Cross-validation of MANB",
    subtitle: `${plural(subjectsOf(result), "subject")} · ${plural(result.features, "feature")} · ${result.folds} folds`,
    lead: [{ kind: "answer", text: crossValidationSentence(result) }],
    sections: [
      ...crossValidationSections(result),
      { title: "Methods", blocks: withReferences(methodsParagraph(result)) },
      { title: "Reproduction", blocks: [...text(run), ...times] },
    ],
  })
}
