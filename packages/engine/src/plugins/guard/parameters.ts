import { portable } from "@cupel/numerics"
import { type Parameter, priorCentre } from "@cupel/plugin"
import { isObject, shown, type Watch } from "./watch.ts"

/** For each prior, which of its numbers must be positive. */
const PRIORS: Readonly<Record<string, ReadonlyArray<boolean>>> = {
  beta: [true, true],
  logNormal: [false, true],
  normal: [false, true],
  studentT: [true, false, true],
}
const PRIOR_FORMS =
  "{ beta: [a, b] }, { logNormal: [meanLog, sdLog] }, { normal: [mean, sd] } or { studentT: [degrees, location, scale] }"

const isPrior = (prior: unknown): boolean => {
  const entries = isObject(prior) ? Object.entries(prior) : []
  const [kind, numbers] = entries[0] ?? [""]
  const positive = Object.hasOwn(PRIORS, kind) ? PRIORS[kind] : undefined
  if (entries.length !== 1 || !Array.isArray(numbers) || numbers.length !== positive?.length) return false
  return numbers.every((value, i) => Number.isFinite(value) && (value > 0 || !positive[i]))
}

/** Parameters that are above nothing are struck off, round after round. A circle never is. */
const hasCircle = (parameters: ReadonlyArray<Parameter>): boolean => {
  const names = new Set(parameters.map(({ name }) => name))
  const held = parameters.filter(({ above = [] }) => above.some(({ name }) => names.has(name)))
  return held.length > 0 && (held.length === parameters.length || hasCircle(held))
}

export const checkParameters = (watch: Watch, what: string, given: ReadonlyArray<Parameter> | undefined) => {
  const parameters = watch.list(what, given)
  const names = parameters.map((parameter) => parameter?.name)
  for (const [i, name] of names.entries()) {
    watch.require(name && typeof name === "string", `gave ${shown(name)} as a name in ${what}.`)
    watch.require(names.indexOf(name) === i, `has two parameters named "${name}".`)
    const { prior, within, above = [] } = parameters[i]!
    watch.require(isPrior(prior), `gave "${name}" no proper prior. Write ${PRIOR_FORMS}.`)
    const [low, high] = within ?? [0, 1]
    watch.require(low >= 0 && low < high && high <= 1, `gave "${name}" a range that is not within [0, 1].`)
    watch.require(
      "beta" in prior || (!within && above.length === 0),
      `constrains "${name}", which has no beta prior.`,
    )
    for (const other of watch.list(`"above" of "${name}"`, above)) {
      const known = "beta" in (parameters[names.indexOf(other?.name)]?.prior ?? {})
      watch.require(known, `puts "${name}" above ${shown(other?.name)}, which is not a beta parameter.`)
    }
  }
  watch.require(!hasCircle(parameters), "has parameters that are above each other in a circle.")
  return parameters
}

/** How many prior standard deviations from the centre still count as plausible. */
const REACH = 5
/** Past these, a vague prior leads to where sound formulas overflow. */
const [FARTHEST, FARTHEST_LOG, NEAREST_END] = [20, 5, 1e-9]

export const isInside = (probability: number): boolean =>
  probability > NEAREST_END && probability < 1 - NEAREST_END

const isPlausibleValue = ({ prior }: Parameter, value: number): boolean => {
  if ("beta" in prior) return isInside(value)
  if ("logNormal" in prior) {
    const [meanLog, sdLog] = prior.logNormal
    return Math.abs(portable.log(value) - meanLog) <= Math.min(REACH * sdLog, FARTHEST_LOG)
  }
  const scale = "normal" in prior ? prior.normal[1] : prior.studentT[2]
  return Math.abs(value - priorCentre(prior)) <= Math.min(REACH * scale, FARTHEST)
}

/**
 * Whether a plugin must cope with these values. A diverging sampler also tries absurd ones, at which sound
 * formulas overflow. A failure there is no fault: it only makes the sampler refuse the point.
 */
export const isPlausible = (parameters: ReadonlyArray<Parameter>, values: Float64Array): boolean =>
  parameters.every((parameter, i) => isPlausibleValue(parameter, values[i]!))

/** Such as `, with alpha = 1.20, beta = 0.301`. */
export const withValues = (parameters: ReadonlyArray<Parameter>, values: Float64Array): string =>
  parameters.length === 0
    ? ""
    : `, with ${parameters.map(({ name }, i) => `${name} = ${values[i]!.toPrecision(3)}`).join(", ")}`

/** A probability, with rounding error forgiven; otherwise NaN. */
export const asProbability = (value: unknown): number =>
  typeof value === "number" && value >= -1e-9 && value <= 1 + 1e-9
    ? Math.min(1, Math.max(0, value))
    : Number.NaN
