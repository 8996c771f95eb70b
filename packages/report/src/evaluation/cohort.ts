import type { CohortSummary, Subjects } from "@cupel/schema"
import { count, plural } from "@cupel/schema/words"
import { type Block, type ColumnOf, table, text, WHOLE } from "../parts/blocks.ts"

export const cohortBlocks = ({
  flow,
  subjects,
  tested,
  positive,
  verified,
  scores,
  covariates,
}: CohortSummary): Array<Block> => [
  ...text(
    `Of ${plural(subjects, "subject")}, ${count(tested)} were tested, ${count(positive)} had a positive result, and`,
    `${verified > 0 ? count(verified) : "none"} had their true status verified.`,
  ),
  ...table("flow", "Who was set aside.", flow.length > 1 ? flow : [], [
    ["Step", (row) => row.step],
    ["Excluded", (row) => row.excluded, WHOLE],
    ["Remaining", (row) => row.remaining, WHOLE],
  ]),
  ...table(
    "missing",
    "Columns with empty cells, or with scores so near 0 or 1 that they were moved in before taking a logit or a log. These subjects were kept.",
    [...scores, ...covariates.map((row) => ({ ...row, clipped: 0 }))].filter(
      (row) => row.missing + row.clipped > 0,
    ),
    [
      ["Column", (row) => row.name],
      ["Empty", (row) => row.missing, WHOLE],
      ["Moved in", (row) => row.clipped, WHOLE],
    ],
  ),
]

export const subjectTable = ({ ids, risk, posterior, subtypes }: Subjects): Array<Block> =>
  table(
    "subjects",
    "Each subject's combined score, and the probability of the condition given their results too.",
    [...ids.keys()],
    [
      ["Subject", (i) => ids[i]],
      ["Risk", (i) => risk[i]],
      ["Posterior", (i) => posterior[i]],
      ...subtypes.map((subtype): ColumnOf<number> => [subtype.name, (i) => subtype.posterior[i]]),
    ],
  )
