import { Cells } from "./cells.ts"
import type { Likelihood } from "./likelihood.ts"
import { layoutOf, type Model } from "./model.ts"
import { Risks } from "./risks.ts"
import { loadRows } from "./rows.ts"

/**
 * For one position, sets `risk[j]` to subject j's combined score, and `affected[(k − 1) × subjects + j]` to the
 * probability of class k ≥ 1 given the results. `likelihood[j]`, when given, gets the results' probability.
 */
export type Classifier = (
  position: Float64Array,
  risk: Float64Array,
  affected: Float64Array,
  likelihood?: Float64Array,
) => void

/**
 * Bayes' rule for every subject of a model. Given a `likelihood` with the same design, it shares that one's copy
 * of it.
 */
export const makeClassifier = (model: Model, likelihood?: Likelihood): Classifier => {
  const layout = layoutOf(model)
  const cells = new Cells(model, layout)
  const rows = likelihood?.rows ?? loadRows(model.design, cells.groups, undefined, false)
  const risks = new Risks(model, layout, rows)
  const { size } = model
  const subtypes = layout.classes - 1
  return (position, risk, affected, totals) => {
    cells.update(position)
    risks.load(position)
    risks.computeLinks()
    const [low, high] = risks.range()
    const { chances, parts, groups } = cells
    const links = rows.arrays.doubleValues
    for (let j = 0; j < size; j++) {
      const cell = groups.of[j]!
      // A mixture of values in [0, 1] can round to just outside it.
      const chance = Math.min(1, Math.max(0, low + (high - low) * links[rows.rowOf[j]!]!))
      const total = (1 - chance) * chances[2 * cell]! + chance * chances[2 * cell + 1]!
      risk[j] = chance
      if (totals) totals[j] = total
      for (let k = 0; k < subtypes; k++)
        affected[k * size + j] = (chance * parts[cell * subtypes + k]!) / total
    }
  }
}
