import { type PooledRisk, priorCentre, type RiskCombiner } from "@cupel/plugin"
import type { Column, Predictors } from "@cupel/schema"
import { guardStructure } from "./structure.ts"
import type { Watch } from "./watch.ts"

const copies = <C extends Column>(columns: ReadonlyArray<C>): Array<C> =>
  columns.map((column) => ({ ...column, values: column.values.slice() }))

/** The scores that are judged later must be safe from a plugin that sorts or scales them in place. */
const copied = <P extends Predictors>(subjects: P): P => ({
  ...subjects,
  scores: copies(subjects.scores),
  covariates: copies(subjects.covariates),
})

/** A pool of columns that are all 0, or all 1, is at that end whatever its weights, so the link must cope. */
const probeEnds = ({ link, parameters = [] }: PooledRisk, columns: ReadonlyArray<Float64Array>): void => {
  if (typeof link !== "function") return
  const centre = Float64Array.from(parameters, ({ prior }) => priorCentre(prior))
  for (const end of [0, 1]) {
    if (columns[0]!.some((_, j) => columns.every((column) => column[j] === end))) link(end, centre)
  }
}

export const guardCombiner = (
  watch: Watch,
  combiner: RiskCombiner,
): Omit<RiskCombiner, "name" | "description"> => {
  watch.methods(combiner, ["prepare", "design", "structure"])
  const structureOf = (state: unknown, strict: boolean) =>
    guardStructure(
      watch,
      watch.call("structure", () => combiner.structure(state)),
      strict,
    )
  return {
    prepare: (training, options) =>
      watch.json(
        "prepare",
        watch.call("prepare", () => combiner.prepare(copied(training), options)),
      ),
    structure: (state) => structureOf(state, false),
    design: (state, { size, scores, covariates }, training) => {
      const subjects = copied({ size, scores, covariates })
      const given = watch.call("design", () => combiner.design(state, subjects, training && copied(training)))
      const structure = structureOf(state, true)
      const weights = "weights" in structure ? structure.weights : undefined
      const mixed = weights !== undefined && weights.kind !== "real"
      const rule = mixed
        ? ([(x: number) => x >= 0 && x <= 1, "a number from 0 to 1, as a simplex needs"] as const)
        : ([Number.isFinite, "a finite number; fillGaps takes care of missing scores"] as const)
      const columns = watch
        .list("the design", given)
        .map((column, m) => watch.numbers(`column ${m} of the design`, column, size, rule))
      const wanted = weights
        ? (weights.kind === "real" ? weights.terms : weights.columns).length
        : columns.length
      watch.require(
        columns.length === wanted,
        `gave a design of ${columns.length} columns for ${wanted} weights.`,
      )
      if (mixed) probeEnds(structure as PooledRisk, columns)
      return columns
    },
  }
}
