import type { CohortSummary, Evaluation, Subjects } from "@cupel/schema"
import { count, plural } from "@cupel/schema/words"
import { reportPage } from "../document.ts"
import { type Block, type ColumnOf, folded, table, text, WHOLE } from "../parts/blocks.ts"
import { reproductionBlocks } from "../parts/provenance.ts"
import { withReferences } from "../parts/references.ts"
import { calibrationBlocks, decisionFigure, rocBlocks } from "./curves.ts"
import { findingBlocks, headline } from "./headline.ts"
import { methodsParagraph } from "./methods.ts"
import { convergenceBlocks, errorRateBlocks, weightBlocks } from "./parameters.ts"
import { accuracyBlocks, rankingBlocks, strataBlocks, thresholdTables } from "./ranking.ts"
import { robustnessBlocks } from "./robustness.ts"
import { uniformBlocks } from "./uniform.ts"

export interface ReportOptions {
  /** Adds a table with each subject's id and risk. Without it, the report says nothing of any one subject. */
  readonly subjects?: boolean | undefined
}

const cohortBlocks = ({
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

const subjectTable = ({ ids, risk, posterior, subtypes }: Subjects): Array<Block> =>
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

/** The report of `cupel evaluate`: one self-contained HTML page. */
export const evaluationReport = (evaluation: Evaluation, options: ReportOptions = {}): string => {
  const { assessment, cohort, fit, provenance } = evaluation
  const { title, thresholds = [], tests } = provenance.study
  const subjects = options.subjects ? folded("Each subject", subjectTable(evaluation.subjects)) : []
  const decisions = [...decisionFigure(assessment, thresholds), ...thresholdTables(assessment, thresholds)]
  return reportPage({
    title:
      title ??
      (cohort.scores.length > 0
        ? "Risk scores judged against the true status"
        : "Prevalence and test accuracy"),
    subtitle: `${plural(cohort.subjects, "subject")} · ${plural(cohort.scores.length, "score")} · ${plural(tests.length, "test")} · cupel ${provenance.productVersion}`,
    lead: headline(evaluation),
    sections: [
      { title: "Findings", blocks: findingBlocks(evaluation) },
      { title: "Ranking", blocks: rankingBlocks(assessment) },
      { title: "Accuracy", blocks: accuracyBlocks(evaluation) },
      { title: "Calibration", blocks: calibrationBlocks(assessment) },
      { title: "ROC curves", blocks: rocBlocks(assessment) },
      { title: "Decision curves", blocks: decisions },
      { title: "Strata", blocks: strataBlocks(assessment) },
      { title: "Error rates", blocks: errorRateBlocks(fit) },
      {
        title: "Weights",
        blocks: cohort.scores.length + cohort.covariates.length > 0 ? weightBlocks(evaluation) : [],
      },
      { title: "Robustness", blocks: robustnessBlocks(evaluation) },
      { title: "Uniform priors", blocks: uniformBlocks(evaluation) },
      { title: "Convergence", blocks: convergenceBlocks(fit) },
      { title: "Cohort", blocks: [...cohortBlocks(cohort), ...subjects] },
      { title: "Methods", blocks: withReferences(methodsParagraph(evaluation)) },
      {
        title: "Reproduction",
        blocks: reproductionBlocks(
          provenance,
          "evaluate",
          ...(evaluation.uniform ? ["--uniform-priors"] : []),
        ),
      },
    ],
  })
}
