import { portable, sum } from "@cupel/numerics"
import type { Parameter, Target } from "@cupel/plugin"
import { Cells } from "./cells.ts"
import { LinkTable } from "./link-table.ts"
import { type Layout, layoutOf, type Model } from "./model.ts"
import { addNumericGradient } from "./nudge.ts"
import { Risks } from "./risks.ts"
import { loadRows, type Rows } from "./rows.ts"

const samePosition = (a: Float64Array, b: Float64Array): boolean => {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}

/** The model's likelihood, with every subject's class summed out. */
export class Likelihood implements Target {
  readonly parameters: Target["parameters"]
  readonly simplex: Target["simplex"]
  readonly size: number
  readonly cost: number
  /** @internal */
  readonly rows: Rows

  private readonly structure: Model["structure"]
  private readonly layout: Layout
  private readonly cells: Cells
  private readonly risks: Risks
  private readonly linkParameters: ReadonlyArray<Parameter>
  private readonly table: LinkTable | undefined
  private readonly cellWeights: Float64Array
  /** What each cell's likelihood was divided by, to keep many tests' product within single precision. */
  private readonly cellScales: Float64Array
  private readonly chanceAdjoints: Float64Array
  private readonly totalWeight: number
  private readonly weighted: boolean
  /** The last exact evaluation, and the last answer of `meanRisk`. */
  private readonly evaluated: { position: Float64Array; meanRisk: number }
  private readonly answered: { position: Float64Array; meanRisk: number }

  constructor(model: Model) {
    const { structure, design } = model
    this.structure = structure
    this.layout = layoutOf(model)
    this.parameters = this.layout.parameters
    this.simplex = this.layout.simplex
    this.size = this.layout.size
    this.cells = new Cells(model, this.layout)
    this.rows = loadRows(design, this.cells.groups, model.weight, true)
    this.risks = new Risks(model, this.layout, this.rows)
    this.linkParameters = structure.parameters ?? []
    const link = "link" in structure ? structure.link : undefined
    this.table = typeof link === "function" ? new LinkTable(link, !!this.simplex, this.rows.count) : undefined
    this.cost =
      this.rows.count * (design.length + (typeof link === "string" ? 20 : 500)) + 200 * this.cells.count
    this.cellWeights = new Float64Array(this.cells.count)
    for (let j = 0; j < model.size; j++) this.cellWeights[this.cells.groups.of[j]!]! += model.weight?.[j] ?? 1
    this.weighted = model.weight !== undefined
    this.totalWeight = sum(this.cellWeights)
    this.cellScales = new Float64Array(this.cells.count)
    this.chanceAdjoints = new Float64Array(2 * this.cells.count)
    this.evaluated = { position: new Float64Array(this.size).fill(Number.NaN), meanRisk: Number.NaN }
    this.answered = { position: this.evaluated.position.slice(), meanRisk: Number.NaN }
  }

  logLikelihood(position: Float64Array): number {
    const { kernels, at, arrays, count } = this.rows
    const scale = this.load(position, arrays.doubleEnds)
    this.risks.computeLinks()
    const value = kernels.weighDouble(
      at.doubleValues,
      at.doubleWeights,
      this.weighted,
      at.cellOf,
      at.doubleEnds,
      at.mass,
      count,
    )
    const [low, high] = this.risks.range()
    this.evaluated.position.set(position)
    this.evaluated.meanRisk = low + ((high - low) * arrays.mass[0]!) / this.totalWeight
    // The kernel's logarithm does not pass NaN on, but the mean does.
    return Number.isNaN(this.evaluated.meanRisk + scale) ? Number.NaN : value + scale
  }

  /** The mean of the subjects' risks. It is free when a sampler has just moved to, or stayed at, the position. */
  meanRisk(position: Float64Array): number {
    if (!samePosition(position, this.answered.position)) {
      if (!samePosition(position, this.evaluated.position)) this.logLikelihood(position)
      this.answered.position.set(position)
      this.answered.meanRisk = this.evaluated.meanRisk
    }
    return this.answered.meanRisk
  }

  approximate(position: Float64Array, gradient: Float64Array): number {
    const { structure } = this
    const { arrays } = this.rows
    const scale = this.load(position, arrays.singleEnds)
    gradient.fill(0)
    arrays.endAdjoints.fill(0)
    arrays.columnSums.fill(0)
    const value =
      "risk" in structure
        ? this.passOpaque(gradient)
        : this.table
          ? this.passTabulated(this.table, gradient)
          : this.passInKernels(structure.link === "logistic")
    this.addCellGradient(gradient)
    return value + scale
  }

  /** Sets each cell's likelihood at the link's two ends, and returns the log of what they were divided by. */
  private load(position: Float64Array, ends: Float32Array | Float64Array): number {
    this.cells.update(position)
    this.risks.load(position)
    const { chances, count } = this.cells
    const [low, high] = this.risks.range()
    let logScale = 0
    for (let cell = 0; cell < count; cell++) {
      const unaffected = chances[2 * cell]!
      const affected = chances[2 * cell + 1]!
      const scale = unaffected + affected > 1e-6 ? 1 : unaffected + affected + 1e-300
      if (scale !== 1) logScale += this.cellWeights[cell]! * portable.log(scale)
      this.cellScales[cell] = scale
      ends[2 * cell] = (unaffected * (1 - low) + affected * low) / scale
      ends[2 * cell + 1] = (unaffected * (1 - high) + affected * high) / scale
    }
    return logScale
  }

  private weigh(): number {
    const { kernels, at, count } = this.rows
    return kernels.weighSingle(
      at.singleValues,
      at.singleWeights,
      this.weighted,
      at.cellOf,
      at.singleEnds,
      at.endAdjoints,
      count,
    )
  }

  private passInKernels(logistic: boolean): number {
    const { kernels, at, width, count } = this.rows
    return kernels.passSingle(
      at.singleDesign,
      width,
      at.terms,
      at.singleTerms,
      this.risks.active,
      this.risks.offset,
      logistic,
      at.columnSums,
      at.singleValues,
      at.singleWeights,
      this.weighted,
      at.cellOf,
      at.singleEnds,
      at.endAdjoints,
      count,
    )
  }

  private passTabulated(table: LinkTable, gradient: Float64Array): number {
    const { kernels, at, arrays, width, count } = this.rows
    const { active, offset, linkValues } = this.risks
    kernels.poolSingle(
      at.singleDesign,
      width,
      at.terms,
      at.singleTerms,
      active,
      offset,
      at.singleValues,
      0,
      count,
    )
    table.apply(arrays.singleValues, linkValues)
    const value = this.weigh()
    table.pullBack(arrays.singleValues)
    kernels.project(at.singleDesign, width, at.singleValues, at.columnSums, 0, count)
    this.addLinkGradient(() => table.weighed(linkValues), gradient)
    return value
  }

  private passOpaque(gradient: Float64Array): number {
    const { singleValues, doubleValues } = this.rows.arrays
    this.risks.computeLinks()
    singleValues.set(doubleValues)
    const value = this.weigh()
    this.addLinkGradient(() => {
      this.risks.computeLinks()
      return doubleValues.reduce((total, risk, row) => total + risk * singleValues[row]!, 0)
    }, gradient)
    return value
  }

  private addLinkGradient(f: () => number, gradient: Float64Array): void {
    addNumericGradient(f, this.risks.linkValues, this.linkParameters, gradient.subarray(this.layout.linkAt))
  }

  /** Carries the kernels' derivatives back to the weights, the range, the subtype shares and the assay. */
  private addCellGradient(gradient: Float64Array): void {
    const { endAdjoints, columnSums } = this.rows.arrays
    const { width } = this.rows
    const { weightsAt } = this.layout
    const lanes = (m: number) =>
      columnSums[4 * m]! + columnSums[4 * m + 1]! + columnSums[4 * m + 2]! + columnSums[4 * m + 3]!
    for (let m = 0; m < width && weightsAt < this.size; m++) {
      gradient[weightsAt + m] = lanes(m)
      if (this.simplex?.selectable) gradient[weightsAt + width + m] = lanes(width) - lanes(m)
    }
    const { chances, count } = this.cells
    const [low, high] = this.risks.range()
    let byLow = 0
    let byHigh = 0
    for (let cell = 0; cell < count; cell++) {
      const atZero = endAdjoints[2 * cell]! / this.cellScales[cell]!
      const atOne = endAdjoints[2 * cell + 1]! / this.cellScales[cell]!
      const rise = chances[2 * cell + 1]! - chances[2 * cell]!
      byLow += atZero * rise
      byHigh += atOne * rise
      this.chanceAdjoints[2 * cell] = atZero * (1 - low) + atOne * (1 - high)
      this.chanceAdjoints[2 * cell + 1] = atZero * low + atOne * high
    }
    this.cells.addGradient(this.chanceAdjoints, gradient)
    if (!("range" in this.structure)) return
    this.addLinkGradient(() => {
      const ends = this.risks.range()
      return byLow * ends[0] + byHigh * ends[1]
    }, gradient)
  }
}
