import type { AssayModel, Parameter, RiskStructure } from "@cupel/plugin"
import type { Column } from "@cupel/schema"
import { subtypeParameters } from "./subtypes.ts"

/**
 * The latent status model, bound to its subjects. Subject j's likelihood is
 * `(1 − π) a₀ + π Σₖ ρₖ aₖ`, for risk π, subtype shares ρ and result probabilities a.
 *
 * @see Iversen, Parmigiani and Chen (2007), equation 1.
 */
export interface Model {
  readonly size: number
  readonly assay: AssayModel
  readonly assayState: unknown
  /** The columns that the assay model decoded. */
  readonly results: ReadonlyArray<Float64Array>
  readonly structure: RiskStructure
  readonly design: ReadonlyArray<Float64Array>
  readonly subtypes: ReadonlyArray<string>
  /** The covariates of the subtype split, with no gaps and no intercept. */
  readonly subtypeDesign: ReadonlyArray<Column>
  /** As in `Verification.status`. */
  readonly verified?: Int8Array | undefined
  /** The power to which each subject's likelihood is raised; 1 by default. */
  readonly weight?: Float64Array | undefined
}

/** Where each part of the model sits in a position. */
export interface Layout {
  /** Everything but the weights of a simplex. */
  readonly parameters: ReadonlyArray<Parameter>
  readonly simplex?: { readonly columns: number; readonly selectable: boolean } | undefined
  /** The assay model's parameters start at 0, and end here. */
  readonly subtypesAt: number
  readonly linkAt: number
  readonly weightsAt: number
  readonly size: number
  readonly classes: number
}

export const layoutOf = (model: Model): Layout => {
  const assay = model.assay.parameters(model.assayState)
  const subtypes = subtypeParameters(model.subtypes, model.subtypeDesign)
  const link = model.structure.parameters ?? []
  const weights = "weights" in model.structure ? model.structure.weights : undefined
  const simplex =
    weights && weights.kind !== "real"
      ? { columns: weights.columns.length, selectable: weights.kind === "selectable" }
      : undefined
  const parameters = [...assay, ...subtypes, ...link, ...(weights?.kind === "real" ? weights.terms : [])]
  return {
    parameters,
    simplex,
    subtypesAt: assay.length,
    linkAt: assay.length + subtypes.length,
    weightsAt: assay.length + subtypes.length + link.length,
    size: parameters.length + (simplex ? simplex.columns * (simplex.selectable ? 2 : 1) : 0),
    classes: 1 + Math.max(1, model.subtypes.length),
  }
}
