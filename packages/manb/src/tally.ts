import type { Grouping } from "./counts.ts"
import { heldOutFolds } from "./folds.ts"
import { scoredClasses } from "./terms.ts"

/** Scores are rounded to this many steps per unit of log odds. */
export const STEPS_PER_UNIT = 128

/** How many subjects of each class had each rounded out-of-fold score. Tallies add up across sites. */
export interface Tally {
  /** For each bin, its scores in steps. Bins are in rising order. */
  readonly steps: Int32Array
  /** For each bin, the subjects of each class. */
  readonly subjects: Float64Array
}

const binner = (scores: number, classes: number) => {
  const bins = new Map<number | string, { steps: Array<number>; subjects: Array<number> }>()
  return {
    add: (steps: Int32Array, c: number, subjects: number): void => {
      const key = scores === 1 ? steps[0]! : steps.join()
      let bin = bins.get(key)
      if (!bin) {
        bin = { steps: [...steps], subjects: new Array<number>(classes).fill(0) }
        bins.set(key, bin)
      }
      bin.subjects[c]! += subjects
    },
    tally: (): Tally => {
      const sorted = [...bins.values()].sort((a, b) =>
        a.steps.reduce((order, x, s) => order || x - b.steps[s]!, 0),
      )
      return {
        steps: Int32Array.from(sorted.flatMap(({ steps }) => steps)),
        subjects: Float64Array.from(sorted.flatMap(({ subjects }) => subjects)),
      }
    },
  }
}

/** The third stage of the default model. `sums` holds each subject's sums of a draft's `foldWeights`. */
export const tallyScores = (sums: Float64Array, { classes, folds, groups }: Grouping): Tally => {
  const scores = scoredClasses(classes).length
  const bins = binner(scores, classes)
  const steps = new Int32Array(scores)
  const heldOut = heldOutFolds(folds)
  for (let j = 0; j < groups.length; j++) {
    if (groups[j]! < 0 || groups[j]! >= heldOut * classes) continue
    const from = (j * heldOut + Math.floor(groups[j]! / classes)) * scores
    for (let s = 0; s < scores; s++) steps[s] = Math.round(sums[from + s]! * STEPS_PER_UNIT)
    bins.add(steps, groups[j]! % classes, 1)
  }
  return bins.tally()
}

export const addTallies = (tallies: ReadonlyArray<Tally>, classes: number): Tally => {
  const scores = scoredClasses(classes).length
  const bins = binner(scores, classes)
  for (const { steps, subjects } of tallies)
    for (const [at, size] of subjects.entries()) {
      const bin = Math.floor(at / classes)
      bins.add(steps.subarray(bin * scores, (bin + 1) * scores), at % classes, size)
    }
  return bins.tally()
}
