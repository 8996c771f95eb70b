import { dot, rowsOf } from "@cupel/numerics"
import { AFFECTED, UNVERIFIED } from "@cupel/schema"
import { type Groups, groupRows, groupSubjects } from "./groups.ts"
import type { Layout, Model } from "./model.ts"
import { addNumericGradient } from "./nudge.ts"
import { subtypeGradient, subtypeShares } from "./subtypes.ts"

/**
 * Subjects who share a pattern of results, subtype covariates and verified status share everything but their
 * risk. This holds that common part once for each such cell.
 */
export class Cells {
  readonly groups: Groups
  readonly count: number
  /** For each cell: the probability of its results if unaffected, then if affected. */
  readonly chances: Float64Array
  /** For each cell and subtype: that subtype's part of the second. */
  readonly parts: Float64Array

  private readonly model: Pick<Model, "assay" | "assayState">
  private readonly layout: Layout
  private readonly assayValues: Float64Array
  private readonly coefficients: Float64Array
  private readonly patterns: ReadonlyArray<Float64Array>
  private readonly covariates: ReadonlyArray<Float64Array>
  /** For each cell, where its pattern's probabilities and its covariates' shares start. */
  private readonly patternAt: Int32Array
  private readonly sharesAt: Int32Array
  /** For each cell and class: 0 if the verified status rules the class out, else 1. */
  private readonly allowed: Float64Array
  private readonly probabilities: Table
  private readonly shares: Table

  constructor(model: Model, layout: Layout) {
    const { size, results, verified } = model
    const { classes } = layout
    const covariates = model.subtypeDesign.map(({ values }) => values)
    const byResults = groupSubjects(results, size)
    const byCovariates = groupSubjects(covariates, size)
    this.model = { assay: model.assay, assayState: model.assayState }
    this.layout = layout
    this.groups = groupSubjects([byResults.of, byCovariates.of, ...(verified ? [verified] : [])], size)
    this.count = this.groups.first.length
    this.chances = new Float64Array(2 * this.count)
    this.parts = new Float64Array((classes - 1) * this.count)
    this.assayValues = new Float64Array(layout.subtypesAt)
    this.coefficients = new Float64Array(layout.linkAt - layout.subtypesAt)
    this.patterns = groupRows(results, byResults)
    this.covariates = groupRows(covariates, byCovariates)
    this.patternAt = Int32Array.from(this.groups.first, (j) => byResults.of[j]! * classes)
    this.sharesAt = Int32Array.from(this.groups.first, (j) => byCovariates.of[j]! * (classes - 1))
    this.allowed = new Float64Array(this.count * classes).map((_, at) => {
      const status = verified?.[this.groups.first[Math.floor(at / classes)]!] ?? UNVERIFIED
      return Number(
        status === UNVERIFIED || status === at % classes || (status === AFFECTED && at % classes > 0),
      )
    })
    this.probabilities = table(this.patterns.length, classes)
    this.shares = table(this.covariates.length, classes - 1)
  }

  /** Sets {@link Cells.chances} and {@link Cells.parts} for a position. */
  update(position: Float64Array): void {
    const { assayValues, coefficients, patterns, covariates, allowed, parts, chances } = this
    const { assay, assayState } = this.model
    const { classes, subtypesAt } = this.layout
    for (let i = 0; i < subtypesAt; i++) assayValues[i] = position[i]!
    for (let i = 0; i < coefficients.length; i++) coefficients[i] = position[subtypesAt + i]!
    for (let p = 0; p < patterns.length; p++) {
      assay.probabilities(assayState, assayValues, patterns[p]!, this.probabilities.rows[p]!)
    }
    for (let s = 0; s < covariates.length; s++)
      subtypeShares(coefficients, covariates[s]!, this.shares.rows[s]!)
    const probabilities = this.probabilities.values
    const shares = this.shares.values
    for (let cell = 0; cell < this.count; cell++) {
      const p = this.patternAt[cell]!
      const s = this.sharesAt[cell]! - 1
      let affected = 0
      for (let k = 1; k < classes; k++) {
        const part = allowed[cell * classes + k]! * shares[s + k]! * probabilities[p + k]!
        parts[cell * (classes - 1) + k - 1] = part
        affected += part
      }
      chances[2 * cell] = allowed[cell * classes]! * probabilities[p]!
      chances[2 * cell + 1] = affected
    }
  }

  /** Adds the gradient of `adjoint` · `chances`, at the position of the last update, to `gradient`. */
  addGradient(adjoint: Float64Array, gradient: Float64Array): void {
    const { probabilities, shares, allowed, covariates } = this
    const { classes, subtypesAt, linkAt } = this.layout
    probabilities.adjoint.fill(0)
    shares.adjoint.fill(0)
    for (let cell = 0; cell < this.count; cell++) {
      const p = this.patternAt[cell]!
      const s = this.sharesAt[cell]! - 1
      probabilities.adjoint[p]! += allowed[cell * classes]! * adjoint[2 * cell]!
      for (let k = 1; k < classes; k++) {
        const slope = allowed[cell * classes + k]! * adjoint[2 * cell + 1]!
        probabilities.adjoint[p + k]! += slope * shares.values[s + k]!
        shares.adjoint[s + k]! += slope * probabilities.values[p + k]!
      }
    }
    if (subtypesAt > 0) this.addAssayGradient(gradient)
    if (linkAt === subtypesAt) return
    const part = gradient.subarray(subtypesAt, linkAt)
    for (let s = 0; s < covariates.length; s++) {
      subtypeGradient(covariates[s]!, shares.rows[s]!, shares.adjointRows[s]!, part)
    }
  }

  private addAssayGradient(gradient: Float64Array): void {
    const { assayValues, patterns, probabilities } = this
    const { assay, assayState } = this.model
    if (assay.gradient) {
      for (let p = 0; p < patterns.length; p++) {
        assay.gradient(assayState, assayValues, patterns[p]!, probabilities.adjointRows[p]!, gradient)
      }
      return
    }
    const weighed = (): number => {
      for (let p = 0; p < patterns.length; p++) {
        assay.probabilities(assayState, assayValues, patterns[p]!, probabilities.rows[p]!)
      }
      return dot(probabilities.values, probabilities.adjoint)
    }
    addNumericGradient(weighed, assayValues, this.layout.parameters, gradient)
  }
}

/** A matrix and its adjoint, each both flat and by rows. */
const table = (count: number, width: number) => {
  const values = new Float64Array(count * width)
  const adjoint = new Float64Array(count * width)
  return { values, adjoint, rows: rowsOf(values, width), adjointRows: rowsOf(adjoint, width) }
}
type Table = ReturnType<typeof table>
