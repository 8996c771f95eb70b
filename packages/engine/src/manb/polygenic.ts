import { isHaploidInSome, packVariants, type ScoringFile, usualChromosome } from "@cupel/genotypes"
import { attempt, inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import * as Effect from "effect/Effect"
import { placesWhere, valuesAt } from "./arrays.ts"
import { locate } from "./catalog.ts"
import type { Subjects } from "./data/subjects.ts"
import { checkOverlap, type OverlapOptions } from "./overlap.ts"
import { countFeatures, foundVariants, sumVariantWeights } from "./passes.ts"

export interface PolygenicOptions extends OverlapOptions {
  /** Score X, Y and MT too, where one copy of an allele then counts as two. */
  readonly allChromosomes?: boolean | undefined
}

/**
 * A missing call adds nothing to a sum, so the `chosen` variants' weights are centred on their means among the
 * called samples, whose counts are in `cells`. Gives the sum of the means, which is to be added back.
 */
const centreWeights = (
  weights: Float64Array,
  chosen: Int32Array,
  swapped: Uint8Array,
  cells: ArrayLike<number>,
) => {
  let means = 0
  for (let place = 0; place < chosen.length; place++) {
    const i = chosen[place]!
    let called = 0
    let total = 0
    for (let copies = 0; copies < 3; copies++) {
      const size = cells[3 * place + (swapped[i] ? 2 - copies : copies)]!
      called += size
      total += size * weights[3 * i + copies]!
    }
    const mean = total / Math.max(1, called)
    for (let copies = 0; copies < 3; copies++) weights[3 * i + copies]! -= mean
    means += mean
  }
  return means
}

/** Each subject's sum of a scoring file's weights. A missing call gets the variant's mean weight, as in plink2. */
export const polygenicScores = Effect.fnUntraced(function* (
  scoring: ScoringFile,
  subjects: Subjects,
  file: string,
  options: PolygenicOptions,
) {
  const spellings = new Set(scoring.variants.map(({ chromosome }) => chromosome))
  const leftOut = new Set(
    [...spellings].filter((name) => !options.allChromosomes && isHaploidInSome(usualChromosome(name))),
  )
  const kept = placesWhere(scoring.variants.length, (i) => !leftOut.has(scoring.variants[i]!.chromosome))
  if (kept.length === 0)
    return yield* inputError({
      cause: "Every variant of the scoring file is on X, Y or MT.",
      remedy: "Add --all-chromosomes, which counts one copy as two.",
    })
  const names = {
    variants: packVariants(Array.from(kept, (i) => scoring.variants[i]!)),
    columns: [],
    build: scoring.build,
  }
  const weights = new Float64Array(3 * kept.length)
  for (let at = 0; at < weights.length; at++)
    weights[at] = scoring.weights[3 * kept[Math.floor(at / 3)]! + (at % 3)]!
  const spans = new Float64Array(kept.length).map(
    (_, i) =>
      Math.abs(weights[3 * i + 1]! - weights[3 * i]!) + Math.abs(weights[3 * i + 2]! - weights[3 * i + 1]!),
  )
  const found = locate(names, subjects, options)
  const overlap = yield* attempt(() => checkOverlap(names, spans, found, subjects, file, options))
  const chosen = foundVariants(found)
  const everyone = { classes: 1, folds: 1, groups: new Int32Array(subjects.ids.length) }
  const { cells } = yield* countFeatures(subjects.genotypes, valuesAt(found.rows, chosen), [], everyone)
  const means = centreWeights(weights, chosen, found.swapped, cells)
  const scores = (yield* sumVariantWeights(subjects, found, weights, 1, chosen)).map((total) => total + means)
  const sexed = scoring.variants.length - kept.length
  const notes = [
    ...scoring.skipped.map(
      ({ reason, rows }) => `Skipped ${plural(rows, "row")} of the scoring file: ${reason}.`,
    ),
    ...(sexed > 0
      ? [
          `Left out ${plural(sexed, "variant")} on X, Y or MT. With --all-chromosomes, one copy counts as two.`,
        ]
      : []),
  ]
  return { scores, names, found, overlap: { ...overlap, notes: [...notes, ...overlap.notes] } }
})
