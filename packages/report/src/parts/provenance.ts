import type { Provenance } from "@cupel/schema"
import { type Block, folded, table, text } from "./blocks.ts"

/** What is needed to run a study again, with the command that made this report. */
export const reproductionBlocks = (
  { productVersion, study, inputs, seed }: Provenance,
  command: string,
  ...flags: ReadonlyArray<string>
): Array<Block> => [
  ...text(
    `With cupel ${productVersion}, save the study below as study.json in the folder of the original, and run:`,
  ),
  {
    kind: "code",
    text: ["cupel", command, "study.json", ...flags, `--seed ${seed} --out results`].join(" "),
  },
  ...table("inputs", "The files that were read.", inputs, [
    ["File", (input) => input.file],
    ["SHA-256", (input) => input.sha256],
  ]),
  ...folded("The study", [{ kind: "code", text: studyJson(study) }]),
]

/** JSON with a line for each key of the study. */
const studyJson = (study: object): string => {
  const entries = Object.entries(study).filter(([, value]) => value !== undefined)
  const lines = entries.map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value, null, 1).replace(/\n */g, " ")}`,
  )
  return `{\n${lines.join(",\n")}\n}`
}
