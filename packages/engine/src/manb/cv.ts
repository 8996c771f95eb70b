import { classicModel, featureCount } from "@cupel/manb"
import { type Content, Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, type ManbCrossValidation } from "@cupel/schema"
import { writeCsv } from "@cupel/tables"
import * as Effect from "effect/Effect"
import { shellWord } from "../shell-word.ts"
import { productVersion } from "../version.ts"
import { ownFeatures } from "./catalog.ts"
import { measuresOf, metricsCsv, plottedArcs } from "./cv-measures.ts"
import { checkClasses, classSizes } from "./data/outcome.ts"
import { type ManbTrainingData, openTraining } from "./data/subjects.ts"
import type { ManbMethod } from "./fit.ts"
import { countFolds, predictOutOfFold } from "./out-of-fold.ts"
import { classColumns } from "./predict.ts"

export interface CrossValidateManbOptions extends ManbTrainingData, ManbMethod {
  /** 5 by default. */
  readonly folds?: number | undefined
  /** The folder to write the files to. */
  readonly out?: string | undefined
}

const FILES = ["predictions.csv", "metrics.csv", "report.html"] as const
const DECIDING = [
  "folds",
  "classic",
  "expected",
  "pheno",
  "target",
  "coding",
  "id",
  "covar",
  "covariates",
  "ignore",
  "cluster",
  "allChromosomes",
  "sheet",
  "encoding",
  "decimal",
  "delimiter",
  "headerRow",
] as const
const FOLDER = { command: "manb cv" }

export interface CrossValidatedManb {
  readonly result: ManbCrossValidation
  readonly files: Readonly<Record<(typeof FILES)[number], Content>>
}

/** The report may be passed on, so it names no folders. */
const fileName = (path: string): string => path.replace(/^.*[\\/]/, "")

/** The flags that decide the result, quoted for a shell. */
const flagsOf = (options: CrossValidateManbOptions): Array<string> =>
  DECIDING.flatMap((key) => {
    const flag = `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`
    const value = options[key]
    if (value === undefined || typeof value === "boolean") return value ? flag : []
    return `${flag} ${shellWord(key === "pheno" || key === "covar" ? fileName(String(value)) : String(value))}`
  })

/** Cross-validates MANB beside naive Bayes. Whatever is chosen or tuned is chosen within the training folds. */
export const crossValidateManb = (
  options: CrossValidateManbOptions,
): Effect.Effect<CrossValidatedManb, CupelError, Host> =>
  Effect.gen(function* () {
    const { folds = 5, seed = 1, classic = false, out } = options
    if (out !== undefined) yield* (yield* Files).checkFolder(out, FILES, FOLDER)
    const started = performance.now()
    const subjects = yield* openTraining(options)
    const { classes, labels, ids } = subjects
    const sizes = classSizes(subjects)
    yield* attempt(() => checkClasses(classes, sizes, options.pheno ?? options.data[0]))
    const counted = yield* countFolds(subjects, folds, options)
    const counting = (performance.now() - started) / 1000
    const { manb, naiveBayes, guesses, expected, seconds } = yield* predictOutOfFold(
      subjects,
      counted,
      options,
      true,
    )

    const known = Int32Array.from(labels.keys()).filter((j) => labels[j]! >= 0)
    const measure = measuresOf(subjects, known)
    const result: ManbCrossValidation = {
      productVersion,
      data: options.data.map(fileName),
      flags: flagsOf({ ...options, folds }),
      seed,
      folds,
      classic,
      features: featureCount(counted.counts.features),
      classes: classes.map((name, c) => ({ name, n: sizes[c]! })),
      models: [
        measure.model("manb", classic ? "Classic MANB" : "MANB", manb),
        measure.model("naive_bayes", "Naive Bayes", naiveBayes),
      ],
      guessingLogLoss: measure.logLoss(guesses),
      aucDifferences: measure.differences(manb, naiveBayes),
      arcs: plottedArcs(
        ownFeatures(subjects).catalog,
        classicModel(counted.counts, Math.max(1, expected)).arcLogOdds,
      ),
      times: [
        { stage: "Reading and counting, all folds", seconds: counting },
        { stage: "Training MANB, per fold", seconds: seconds.manb / folds },
        { stage: "Training naive Bayes, per fold", seconds: seconds.naiveBayes / folds },
        { stage: "Predicting with both, per fold", seconds: seconds.predicting / folds },
      ],
      notes: [
        ...subjects.notes,
        options.cluster === undefined
          ? "Subjects were dealt to folds one by one. If some are related, keep them together with --cluster."
          : `Subjects with the same "${options.cluster}" share a fold. The intervals treat subjects as independent.`,
      ],
    }
    const ofKnown = ([name, values]: readonly [string, Float64Array]) =>
      [name, Float64Array.from(known, (j) => values[j]!)] as const
    const predictions = writeCsv([
      ["id", Array.from(known, (j) => ids[j])],
      ...classColumns(classes, manb).map(ofKnown),
      ["class", Array.from(known, (j) => classes[labels[j]!])],
      ["fold", known.map((j) => (counted.cell[j]! % folds) + 1)],
      ...classColumns(classes, naiveBayes, "naive_bayes_").map(ofKnown),
    ])
    const { crossValidationReport } = yield* Effect.promise(() => import("@cupel/report"))
    const files = {
      "predictions.csv": [...predictions],
      "metrics.csv": [...metricsCsv(result)],
      "report.html": crossValidationReport(result),
    }
    if (out !== undefined) yield* (yield* Files).writeFolder(out, files, FOLDER)
    return { result, files }
  })
