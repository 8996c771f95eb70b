import type { Layout, Model } from "./model.ts"
import type { Rows } from "./rows.ts"

const UNIT_RANGE = [0, 1] as const

/** Runs a combiner's structure over the rows, in double precision. */
export class Risks {
  /** θ, at the position of the last `load`. */
  readonly linkValues: Float64Array
  /** The number of columns whose weight is not 0. Their numbers and weights are in the kernels' memory. */
  active = 0
  /** What is added to every row's Xw: a term that is in as 1 − x adds its weight here. */
  offset = 0

  private readonly structure: Model["structure"]
  /** Kept only for an opaque risk, since the kernels have a copy of their own. */
  private readonly design: Model["design"]
  private readonly layout: Layout
  private readonly rows: Rows

  constructor(model: Model, layout: Layout, rows: Rows) {
    this.structure = model.structure
    this.design = "risk" in model.structure ? model.design : []
    this.layout = layout
    this.rows = rows
    this.linkValues = new Float64Array(layout.weightsAt - layout.linkAt)
  }

  load(position: Float64Array): void {
    const { linkAt, weightsAt, simplex, size } = this.layout
    const { arrays, width } = this.rows
    for (let i = linkAt; i < weightsAt; i++) this.linkValues[i - linkAt] = position[i]!
    this.active = 0
    this.offset = 0
    for (let m = 0; m < width && weightsAt < size; m++) {
      const complement = simplex?.selectable ? position[weightsAt + width + m]! : 0
      const weight = position[weightsAt + m]! - complement
      this.offset += complement
      if (weight === 0) continue
      arrays.terms[this.active] = m
      arrays.singleTerms[this.active] = weight
      arrays.doubleTerms[this.active++] = weight
    }
  }

  /** The risks to which the link's 0 and 1 are mapped. */
  range(): readonly [number, number] {
    const { structure } = this
    return "link" in structure && structure.range ? structure.range(this.linkValues) : UNIT_RANGE
  }

  /** Sets `doubleValues` to the link's value in each row. */
  computeLinks(): void {
    const { structure, design } = this
    const { kernels, at, arrays, count, width, subjectOf } = this.rows
    const values = arrays.doubleValues
    if ("risk" in structure) {
      const row = new Float64Array(width)
      for (let r = 0; r < count; r++) {
        for (let m = 0; m < width; m++) row[m] = design[m]![subjectOf[r]!]!
        values[r] = structure.risk(row, this.linkValues)
      }
      return
    }
    kernels.poolDouble(
      at.doubleDesign,
      width,
      at.terms,
      at.doubleTerms,
      this.active,
      this.offset,
      at.doubleValues,
      0,
      count,
    )
    const { link } = structure
    if (link === "logistic") kernels.expitDouble(at.doubleValues, count)
    else if (link !== "identity") {
      // Rounding can carry a mixture of values in [0, 1] just outside it.
      const [least, most] = this.layout.simplex ? UNIT_RANGE : [-Infinity, Infinity]
      for (let r = 0; r < count; r++)
        values[r] = link(Math.min(most, Math.max(least, values[r]!)), this.linkValues)
    }
  }
}
