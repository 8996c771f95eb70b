import { isHaploidInSome, packVariants, type ScoringFile, usualChromosome } from "@cupel/genotypes"
import { attempt, inputError } from "@cupel/schema"
import { plural } from "@cupel/schema/words"
import * as Effect from "effect/Effect"
import { locate } from "./catalog.ts"
import type { Subjects } from "./data/subjects.ts"
import { checkOverlap, type OverlapOptions } from "./overlap.ts"
import { countFeatures, foundVariants, sumVariantWeights } from "./passes.ts"

export interface PolygenicOptions extends OverlapOptions {
  /** Score X, Y and MT too, where one copy of an allele then counts as two. */
  readonly allChromosomes?: boolean | undefined
}

/** Each subject's sum of a scoring file's weights. A missing call gets the variant's mean weight, as in plink2. */
export const polygenicScores = Effect.fnUntraced(function* (
  scoring: ScoringFile,
  subjects: Subjects,
  file: string,
  options: PolygenicOptions,
) {
  const kept = [...scoring.variants.keys()].filter(
    (i) => options.allChromosomes || !isHaploidInSome(usualChromosome(scoring.variants[i]!.chromosome)),
  )
  if (kept.length === 0)
    return yield* inputError({
      cause: "Every variant of the scoring file is on X, Y or MT.",
      remedy: "Add --all-chromosomes, which counts one copy as two.",
    })
  const names = {
    variants: packVariants(kept.map((i) => scoring.variants[i]!)),
    columns: [],
    build: scoring.build,
  }
  const weights = Float64Array.from(kept.flatMap((i) => [...scoring.weights.subarray(3 * i, 3 * i + 3)]))
  const spans = Float64Array.from(
    kept,
    (_, i) =>
      Math.abs(weights[3 * i + 1]! - weights[3 * i]!) + Math.abs(weights[3 * i + 2]! - weights[3 * i + 1]!),
  )
  const found = locate(names, subjects, options)
  const overlap = yield* attempt(() => checkOverlap(names, spans, found, subjects, file, options))
  const chosen = foundVariants(found)
  const everyone = { classes: 1, folds: 1, groups: new Int32Array(subjects.ids.length) }
  const { cells } = yield* countFeatures(
    subjects.genotypes,
    chosen.map((i) => found.rows[i]!),
    [],
    everyone,
  )
  // A missing call adds nothing to a sum, so each variant's weights are centred and the means added back.
  let means = 0
  for (const [place, i] of chosen.entries()) {
    const sizes = [0, 1, 2].map((copies) => cells[3 * place + (found.swapped[i] ? 2 - copies : copies)]!)
    const called = sizes[0]! + sizes[1]! + sizes[2]!
    const mean =
      sizes.reduce((total, size, copies) => total + size * weights[3 * i + copies]!, 0) / Math.max(1, called)
    for (let copies = 0; copies < 3; copies++) weights[3 * i + copies]! -= mean
    means += mean
  }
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
