import { usualChromosome, variantAt } from "@cupel/genotypes"
import { scoredClasses } from "@cupel/manb"
import { aucDifference, aucInterval, hosmerLemeshow, logLoss, tally, thinnedRocCurve } from "@cupel/metrics"
import { compareText, expit } from "@cupel/numerics"
import type { ManbArc, ManbCrossValidation, ManbModelResult } from "@cupel/schema"
import { writeCsv } from "@cupel/tables"
import { largest } from "./arrays.ts"
import { type Catalog, featureName } from "./catalog.ts"
import type { Outcome } from "./data/outcome.ts"

/** Measures of out-of-fold probabilities, on the subjects whose class is `known`. */
export const measuresOf = ({ classes, labels }: Outcome, known: Int32Array) => {
  const ofKnown = (value: (subject: number) => number): Float64Array => {
    const values = new Float64Array(known.length)
    for (let i = 0; i < known.length; i++) values[i] = value(known[i]!)
    return values
  }
  const column = (risks: Float64Array, c: (subject: number) => number) =>
    ofKnown((j) => risks[j * classes.length + c(j)]!)
  const against = (c: number) => ofKnown((j) => (labels[j] === c ? 1 : 0))
  const loss = (risks: Float64Array) =>
    logLoss(
      column(risks, (j) => labels[j]!),
      new Float64Array(known.length).fill(1),
    )
  const scored = scoredClasses(classes.length)
  return {
    logLoss: loss,
    model: (model: string, label: string, risks: Float64Array): ManbModelResult => ({
      model,
      label,
      logLoss: loss(risks),
      classes: scored.map((c) => {
        const [scores, statuses] = [column(risks, () => c), against(c)]
        const levels = tally(scores, statuses)
        const { estimate, lower, upper } = aucInterval(scores, statuses)
        const { statistic, degrees, pValue, bins } = hosmerLemeshow(levels)
        return {
          class: classes[c]!,
          auc: { estimate, lower, upper },
          hosmerLemeshow: { statistic, degrees, pValue },
          roc: thinnedRocCurve(levels, 200).map(({ falsePositiveRate, truePositiveRate }) => ({
            falsePositiveRate,
            truePositiveRate,
          })),
          calibration: bins.map(({ meanScore, observed, n }) => ({ predicted: meanScore, observed, n })),
        }
      }),
    }),
    differences: (risks: Float64Array, versus: Float64Array): ManbCrossValidation["aucDifferences"] =>
      scored.map((c) => {
        const { estimate, lower, upper, pValue } = aucDifference(
          column(risks, () => c),
          column(versus, () => c),
          against(c),
        )
        return { class: classes[c]!, estimate, lower, upper, pValue }
      }),
  }
}

const STRONGEST_ARCS = 2000
const OTHER_ARCS = 3000

/** The strongest arcs and an even sample of the rest, in the order of the genome. */
export const plottedArcs = (catalog: Catalog, logOdds: Float32Array): Array<ManbArc> => {
  const shown = new Set(largest(logOdds, STRONGEST_ARCS))
  const step = logOdds.length <= STRONGEST_ARCS + OTHER_ARCS ? 1 : Math.ceil(logOdds.length / OTHER_ARCS)
  for (let feature = 0; feature < logOdds.length; feature += step) shown.add(feature)
  const arcs = Array.from(shown, (feature): ManbArc => {
    const variant = feature < catalog.variants.size ? variantAt(catalog.variants, feature) : undefined
    return {
      feature: featureName(catalog, feature),
      chromosome: variant && usualChromosome(variant.chromosome),
      position: variant?.position ?? feature - catalog.variants.size + 1,
      probability: expit(logOdds[feature]!),
      log10Odds: logOdds[feature]! / Math.LN10,
    }
  })
  const key = ({ chromosome = "~" }: ManbArc) =>
    /^\d+$/.test(chromosome) ? chromosome.padStart(4, "0") : chromosome
  return arcs.sort((a, b) => compareText(key(a), key(b)) || a.position - b.position)
}

interface Row {
  readonly model: string
  readonly metric: string
  readonly estimate: number
  readonly class?: string
  readonly lower?: number
  readonly upper?: number
  readonly pValue?: number
}

export const metricsCsv = ({
  models,
  aucDifferences,
  guessingLogLoss,
}: ManbCrossValidation): Iterable<string> => {
  const rows: Array<Row> = [
    ...models.flatMap(({ model, logLoss, classes }) => [
      ...classes.flatMap(({ class: name, auc, hosmerLemeshow: { statistic, pValue } }) => [
        { model, class: name, metric: "auc", ...auc },
        { model, class: name, metric: "hosmer_lemeshow", estimate: statistic, pValue },
      ]),
      { model, metric: "log_loss", estimate: logLoss },
    ]),
    { model: "guessing", metric: "log_loss", estimate: guessingLogLoss },
    ...aucDifferences.map((difference) => ({
      model: "manb",
      metric: "auc_minus_naive_bayes",
      ...difference,
    })),
  ]
  const keys = ["model", "class", "metric", "estimate", "lower", "upper", "pValue"] as const
  return writeCsv(
    keys.map((key) => [key === "pValue" ? "p_value" : key, rows.map((row) => row[key])] as const),
  )
}
