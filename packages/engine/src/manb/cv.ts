import { classicModel, featureCount } from "@cupel/manb"
import { type Content, Files, type Host } from "@cupel/plugin"
import { attempt, type CupelError, type ManbCrossValidation } from "@cupel/schema"
import { shellWord } from "@cupel/schema/words"
import * as Effect from "effect/Effect"
import { productVersion } from "../version.ts"
import { placesWhere } from "./arrays.ts"
import { ownFeatures } from "./catalog.ts"
import { measuresOf, metricsCsv, plottedArcs } from "./cv-measures.ts"
import { checkClasses, classSizes } from "./data/outcome.ts"
import { type ManbTrainingData, openTraining } from "./data/subjects.ts"
import type { ManbMethod } from "./fit.ts"
import { longCsv } from "./long-csv.ts"
import { countFolds, predictOutOfFold } from "./out-of-fold.ts"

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

    const known = placesWhere(labels.length, (j) => labels[j]! >= 0)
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
    const { cell } = counted
    const named = (prefix: string) => classes.map((name) => prefix + name)
    const risksOf = (risks: Float64Array, j: number) => classes.map((_, c) => risks[j * classes.length + c])
    const predictions = longCsv(
      ["id", ...named("p_"), "class", "fold", ...named("naive_bayes_")],
      known,
      (j) => [
        ids[j],
        ...risksOf(manb, j),
        classes[labels[j]!],
        (cell[j]! % folds) + 1,
        ...risksOf(naiveBayes, j),
      ],
    )
    const { crossValidationReport } = yield* Effect.promise(() => import("@cupel/report"))
    const files = {
      "predictions.csv": predictions,
      "metrics.csv": [...metricsCsv(result)],
      "report.html": crossValidationReport(result),
    }
    if (out !== undefined) yield* (yield* Files).writeFolder(out, files, FOLDER)
    return { result, files }
  })
