import { layoutOf, type Model } from "./model.ts"

/** How positions are shown to the user. */
export interface Reporting {
  readonly names: ReadonlyArray<string>
  values(position: Float64Array, out: Float64Array): void
}

/** Names every value of a position, undoes the combiner's scaling, and adds an indicator for each selectable term. */
export const reportingOf = (model: Model): Reporting => {
  const { structure } = model
  const { parameters, weightsAt, size } = layoutOf(model)
  const pooled = "weights" in structure ? structure : undefined
  const columns = pooled && pooled.weights.kind !== "real" ? pooled.weights.columns : []
  const selectable = pooled?.weights.kind === "selectable"
  const terms = selectable ? [...columns, ...columns.map((column) => `1-${column}`)] : columns
  const indicators = selectable ? terms : []
  return {
    names: [
      ...parameters.map(({ name }) => name),
      ...terms.map((term) => `weight[${term}]`),
      ...indicators.map((term) => `included[${term}]`),
    ],
    values: (position, out) => {
      out.set(position)
      if (pooled?.reported) out.set(pooled.reported(position.slice(weightsAt)), weightsAt)
      for (let t = 0; t < indicators.length; t++) out[size + t] = position[weightsAt + t]! > 0 ? 1 : 0
    },
  }
}
