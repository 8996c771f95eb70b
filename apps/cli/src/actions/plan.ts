import { basename } from "node:path"
import { type Plan, plan } from "@cupel/engine"
import { count } from "@cupel/schema/words"
import { execute } from "../execute.ts"
import type { CommonFlags } from "../flags.ts"
import { wrapped } from "../text.ts"

const planText = ({ counts: { subjects, selected, earlier, expectedCases } }: Plan, out: string): string =>
  [
    wrapped(
      `Chose ${count(selected)} of ${count(subjects)} subjects to verify` +
        (earlier > 0 ? `, besides the ${count(earlier)} who already are. ` : ". ") +
        `The model expects about ${count(expectedCases)} of them to have the condition.`,
    ),
    "",
    `1. In ${out}, fill in the column "verified" wherever "selected" is 1: write 1 (affected), 0 (not)`,
    "   or unavailable. Keep every row. Show those who verify only the ids.",
    `2. Keep the file beside the study, and ${earlier > 0 ? 'replace its "verified" entry with this (the plan holds the earlier statuses)' : "add this line to the study"}:`,
    `     verified: { plan: ${JSON.stringify(basename(out))} }`,
    "3. Run cupel evaluate again.",
  ].join("\n")

export const planAction = (
  folder: string,
  flags: CommonFlags & { budget: number; out: string },
): Promise<void> =>
  execute(flags, plan(folder, flags), {
    text: (made) => planText(made, flags.out),
    json: ({ counts }) => ({ ...counts, out: flags.out }),
  })
