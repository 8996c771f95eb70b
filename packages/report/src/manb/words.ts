import type { ManbCrossValidation } from "@cupel/schema"
import { count, decimal, listed, plural, span } from "@cupel/schema/words"

export const subjectsOf = ({ classes }: ManbCrossValidation): number =>
  classes.reduce((total, { n }) => total + n, 0)

/** How well MANB predicts, beside naive Bayes and guessing. */
export const crossValidationSentence = ({ models, guessingLogLoss }: ManbCrossValidation): string => {
  const [manb, naive] = [models[0]!, models[1]!]
  const losses = `${decimal(manb.logLoss)}, against ${decimal(naive.logLoss)} for naive Bayes and ${decimal(guessingLogLoss)} for guessing`
  const warning = manb.logLoss < guessingLogLoss ? "" : " Its probabilities are no better than guessing."
  if (manb.classes.length > 1) return `Out of fold, MANB's log loss is ${losses}.${warning}`
  const { auc } = manb.classes[0]!
  return `Out of fold, MANB has an AUC of ${decimal(auc.estimate)} (95% interval ${span(auc)}) and a log loss of ${losses}.${warning}`
}

export const methodsParagraph = (result: ManbCrossValidation): string =>
  [
    `We predicted the class of ${plural(subjectsOf(result), "subject")} (${listed(result.classes.map(({ name, n }) => `${count(n)} ${name}`))})`,
    `from ${plural(result.features, "feature")} by model-averaged naive Bayes (MANB; Dash and Cooper 2002; Wei et al. 2011),`,
    "which averages over whether each feature depends on the class.",
    result.classic
      ? "Every feature counted as separate evidence, and the probabilities were not recalibrated."
      : "So that linked features did not count as separate evidence, the average was taken by Gibbs sampling given their measured correlations, and the probabilities were recalibrated out of fold.",
    `Performance was estimated by stratified ${result.folds}-fold cross-validation with seed ${result.seed}, with all tuning inside the training folds.`,
    "MANB was compared with plain naive Bayes by log loss and by the area under the ROC curve, with DeLong's intervals and paired test (DeLong et al. 1988).",
    "Calibration was assessed by the Hosmer-Lemeshow statistic (Hosmer and Lemeshow 2000).",
    `The analysis used cupel ${result.productVersion}.`,
  ].join(" ")
