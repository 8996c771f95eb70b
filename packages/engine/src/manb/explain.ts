import { copiesAt, rowBytes, variantAt } from "@cupel/genotypes"
import { featureCount, levelStarts } from "@cupel/manb"
import { Workers } from "@cupel/plugin"
import * as Effect from "effect/Effect"
import { largest, placesWhere } from "./arrays.ts"
import { type Catalog, featureName, type Located } from "./catalog.ts"
import { batchOf } from "./data/batches.ts"
import type { Subjects } from "./data/subjects.ts"
import { readJob } from "./jobs.ts"
import { longCsv } from "./long-csv.ts"
import { foundVariants } from "./passes.ts"
import type { ManbModel } from "./stored/model.ts"

/** Only this many features, those with the largest weights, are candidates. */
const CANDIDATES = 2000
const ROWS_AT_ONCE = 64 << 20

const levelNames = ({ variants, columns }: Catalog, feature: number): ReadonlyArray<string> => {
  if (feature >= variants.size) return columns[feature - variants.size]!.labels
  const { allele, other } = variantAt(variants, feature)
  return [`${other}/${other}`, `${allele}/${other}`, `${allele}/${allele}`]
}

/** Keeps, for each subject, the `top` contributions that are furthest from 0. */
const leaderboard = (subjects: number, top: number) => {
  const [features, levels] = [new Int32Array(subjects * top).fill(-1), new Int32Array(subjects * top)]
  const values = new Float64Array(subjects * top)
  const offer = (subject: number, feature: number, level: number, value: number): void => {
    let at = (subject + 1) * top - 1
    if (Math.abs(value) <= Math.abs(values[at]!)) return
    for (; at > subject * top && Math.abs(value) > Math.abs(values[at - 1]!); at--) {
      features[at] = features[at - 1]!
      levels[at] = levels[at - 1]!
      values[at] = values[at - 1]!
    }
    features[at] = feature
    levels[at] = level
    values[at] = value
  }
  return { features, levels, values, offer }
}

/**
 * The features that moved each subject's log odds most, as CSV. With two classes these are the log odds of the
 * second; with more, those of the subject's likeliest class against the average of the others.
 */
export const explain = Effect.fnUntraced(function* (
  { catalog, model }: ManbModel,
  subjects: Subjects,
  located: Located,
  risks: Float64Array,
  top: number,
) {
  const { ids, genotypes } = subjects
  const classes = catalog.classes.length
  const starts = levelStarts(model.features)
  const weightOf = (level: number, c: number) => (c === 0 ? 0 : model.weights[level * (classes - 1) + c - 1]!)
  const about = Int32Array.from(ids, (_, j) =>
    classes === 2 ? 1 : largest(risks.subarray(j * classes, (j + 1) * classes), 1)[0]!,
  )
  const board = leaderboard(ids.length, top)
  const offerAll = (feature: number, levelOf: (subject: number) => number): void => {
    const against = Float64Array.from(
      { length: (starts[feature + 1]! - starts[feature]!) * classes },
      (_, at) => {
        const level = starts[feature]! + Math.floor(at / classes)
        const others = catalog.classes.reduce(
          (total, _, c) => (c === at % classes ? total : total + weightOf(level, c)),
          0,
        )
        return weightOf(level, at % classes) - others / (classes - 1)
      },
    )
    for (let j = 0; j < ids.length; j++) {
      const level = levelOf(j)
      if (level >= 0) board.offer(j, feature, level, against[level * classes + about[j]!]!)
    }
  }
  const reach = new Float64Array(featureCount(model.features))
  for (let feature = 0; feature < reach.length; feature++)
    for (let at = starts[feature]! * (classes - 1); at < starts[feature + 1]! * (classes - 1); at++)
      reach[feature] = Math.max(reach[feature]!, Math.abs(model.weights[at]!))
  const candidates = new Set(largest(reach, CANDIDATES))
  for (const [i, column] of located.columns.entries())
    if (column) offerAll(located.rows.length + i, (j) => column.codes[j]!)
  if (genotypes) {
    const chosen = foundVariants(located).filter((feature) => candidates.has(feature))
    const stride = rowBytes(ids.length)
    const step = Math.ceil(ROWS_AT_ONCE / stride)
    const runs = Array.from({ length: Math.ceil(chosen.length / step) }, (_, i) =>
      chosen.subarray(i * step, (i + 1) * step),
    )
    const team = yield* (yield* Workers).start(readJob, genotypes.filesets, { inline: true })
    const batches = runs.map((run) =>
      batchOf(
        genotypes.pieces,
        run.map((feature) => located.rows[feature]!),
      ),
    )
    yield* team.forEach("calls", batches, (calls, i) => {
      for (const [place, feature] of runs[i]!.entries()) {
        const row = calls.subarray(place * stride)
        const levels = located.swapped[feature] ? [2, 1, 0] : [0, 1, 2]
        offerAll(feature, (j) => levels[copiesAt(row, j)] ?? -1)
      }
    })
  }
  // Few features are named, each many times.
  const named = new Map<number, readonly [name: string, levels: ReadonlyArray<string>]>()
  const filled = placesWhere(board.features.length, (at) => board.features[at]! >= 0)
  return longCsv(["id", "class", "rank", "feature", "value", "log_odds"], filled, (at) => {
    const [j, feature] = [Math.floor(at / top), board.features[at]!]
    if (!named.has(feature)) named.set(feature, [featureName(catalog, feature), levelNames(catalog, feature)])
    const [name, levels] = named.get(feature)!
    return [
      ids[j],
      catalog.classes[about[j]!],
      (at % top) + 1,
      name,
      levels[board.levels[at]!],
      board.values[at],
    ]
  })
}, Effect.scoped)
