import type { Evaluation } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import { reportPage } from "../document.ts"
import { folded } from "../parts/blocks.ts"
import { reproductionBlocks } from "../parts/provenance.ts"
import { withReferences } from "../parts/references.ts"
import { accuracyBlocks, thresholdTables } from "./accuracy.ts"
import { cohortBlocks, subjectTable } from "./cohort.ts"
import { convergenceBlocks } from "./convergence.ts"
import { calibrationBlocks, decisionFigure, rocBlocks } from "./curves.ts"
import { errorRateBlocks } from "./error-rates.ts"
import { findingBlocks, headline } from "./headline.ts"
import { methodsParagraph } from "./methods.ts"
import { rankingBlocks } from "./ranking.ts"
import { robustnessBlocks } from "./robustness.ts"
import { strataBlocks } from "./strata.ts"
import { uniformBlocks } from "./uniform.ts"
import { weightBlocks } from "./weights.ts"

export interface ReportOptions {
  /** Adds a table with each subject's id and risk. Without it, the report says nothing of any one subject. */
  readonly subjects?: boolean | undefined
}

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
