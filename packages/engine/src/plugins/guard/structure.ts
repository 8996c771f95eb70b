import type { Link, OpaqueRisk, Parameter, PooledRisk, RiskStructure, Shrinkage } from "@cupel/plugin"
import { asProbability, checkParameters, isInside, isPlausible, withValues } from "./parameters.ts"
import { isObject, shown, type Watch } from "./watch.ts"

/** A log odds beyond this comes only from a diverging sampler. */
const FARTHEST_POOL = 40

/** Wraps a function that gives a risk. It runs for every subject in every draw, so the usual path is short. */
const guardRisk =
  <Input>(
    watch: Watch,
    method: string,
    parameters: ReadonlyArray<Parameter>,
    risk: (input: Input, values: Float64Array) => number,
    isUsual: (input: Input) => boolean,
  ) =>
  (input: Input, values: Float64Array): number => {
    let result: unknown
    try {
      result = risk(input, values)
    } catch (thrown) {
      if (isUsual(input) && isPlausible(parameters, values)) throw watch.blame(method, thrown)
      return Number.NaN
    }
    const chance = asProbability(result)
    if (chance >= 0 || !isUsual(input) || !isPlausible(parameters, values)) return chance
    throw watch.fault(
      `returned ${shown(result)} from ${method}, instead of a risk from 0 to 1. It was given ${input}${withValues(parameters, values)}.`,
    )
  }

const guardOpaque = (watch: Watch, structure: OpaqueRisk): OpaqueRisk => {
  watch.methods(structure, ["risk"])
  const parameters = checkParameters(watch, "the structure's parameters", structure.parameters)
  return {
    parameters,
    risk: guardRisk(watch, "risk", parameters, structure.risk.bind(structure), () => true),
  }
}

const guardRange = (watch: Watch, structure: PooledRisk, parameters: ReadonlyArray<Parameter>) => {
  const end = (which: number) =>
    guardRisk(
      watch,
      "range",
      parameters,
      (_: string, values) => structure.range!(values)[which]!,
      () => true,
    )
  const [low, high] = [end(0), end(1)]
  return (values: Float64Array) => [low("the low end", values), high("the high end", values)] as const
}

const isRun = (run: Shrinkage, terms: number): boolean =>
  isObject(run) &&
  [run.first, run.count].every((place) => Number.isInteger(place) && place >= 0) &&
  run.first + run.count <= terms &&
  [run.strength, run.scale].every((value) => value > 0 && value < Infinity)

const guardPooled = (watch: Watch, structure: PooledRisk, strict: boolean): PooledRisk => {
  const { weights, link } = structure
  watch.methods(structure, [], ["range", "reported"])
  const parameters = checkParameters(watch, "the structure's parameters", structure.parameters ?? [])
  watch.require(
    ["real", "simplex", "selectable"].includes(weights?.kind),
    'needs weights whose kind is "real", "simplex" or "selectable".',
  )
  const real = weights.kind === "real"
  if (real) {
    checkParameters(watch, "the weights' terms", [...parameters, ...watch.list("terms", weights.terms)])
    watch.require(
      watch.list("shrinkage", weights.shrinkage ?? []).every((run) => isRun(run, weights.terms.length)),
      "needs each shrinkage to have a first and a count that lie among its terms, and a strength and a scale above 0.",
    )
  } else {
    const columns = watch.list("the weights' columns", weights.columns)
    const named = new Set(columns.filter((name) => typeof name === "string")).size
    watch.require(named > 0 && named === columns.length, "needs a distinct name for each of its columns.")
  }
  watch.require(
    typeof link === "function" || link === "logistic" || link === "identity",
    `has the link ${shown(link)}, instead of "identity", "logistic" or a function.`,
  )
  watch.require(
    !real || link !== "identity" || (weights.terms.length === 1 && "beta" in weights.terms[0]!.prior),
    'has real weights and the link "identity", so its risk can leave [0, 1].',
  )
  watch.require(real || !structure.reported, "has `reported`, which is only for real weights.")
  const isUsual = (pooled: number) => strict || (real ? Math.abs(pooled) <= FARTHEST_POOL : isInside(pooled))
  const reported = (values: Float64Array) =>
    watch.numbers(
      "reported",
      watch.call("reported", () => structure.reported!(values)),
      values.length,
    )
  return {
    weights,
    parameters,
    link:
      typeof link === "string"
        ? link
        : (guardRisk(watch, "link", parameters, link.bind(structure), isUsual) as Link),
    ...(structure.range && { range: guardRange(watch, structure, parameters) }),
    ...(structure.reported && { reported }),
  }
}

/** A `strict` link is held to its contract at any Xw. */
export const guardStructure = (watch: Watch, structure: RiskStructure, strict = false): RiskStructure => {
  watch.require(isObject(structure), `returned ${shown(structure)} from structure.`)
  return "risk" in structure ? guardOpaque(watch, structure) : guardPooled(watch, structure, strict)
}
